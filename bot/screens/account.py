"""A member's settings, and their data."""

import json
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from discord import ButtonStyle

from bot.controls import Action, Control
from bot.screens.screen import Button, Screen, lines
from renderers import Picture
from seabattle.sessions.model import Preferences

MAX_UPLOAD = 8_000_000

_SETTINGS = {
    "text_mode": ("Text mode", "words in place of pictures, for screen readers"),
    "pings": ("Pings", "for challenges, reminders, and your turn in a daily-pace duel"),
    "listed": ("Leaderboards", "others can see your results and stats"),
}


def settings(user_id: int, preferences: Preferences) -> Screen:
    told, buttons = [], []
    for name, on in preferences._asdict().items():
        label, meaning = _SETTINGS[name]
        told.append(f"**{label}: {'on' if on else 'off'}** · {meaning}")
        # The id names the wanted state, so a repeated click does not switch it back.
        control = Control(Action.SETTING, user_id, int(not on), name.replace("_", "-"))
        buttons.append(Button(f"{label}: turn {'off' if on else 'on'}", control))
    return Screen(lines("**Your settings**, in every server", *told), [buttons])


def data(user_id: int, stored: dict[str, Any]) -> Screen:
    content, name = json.dumps(stored, default=str, indent=1).encode(), "seabattle-data.json"
    if len(content) > MAX_UPLOAD:
        with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
            archive.writestr(name, content)
        content, name = packed.getvalue(), "seabattle-data.zip"
    delete = Button("Delete my data", Control(Action.ERASE, user_id), ButtonStyle.danger)
    text = "This is all that Sea Battle stores on you, except fleets that you have yet to find."
    return Screen(text, [[delete]], [Picture(content, name, "Your Sea Battle data")])


def confirm_erase(user_id: int) -> Screen:
    text = lines(
        "**Delete all your Sea Battle data?** This can't be undone.",
        "Your solo games, dailies, stats, ratings and settings go. Duels under way are resigned, "
        "and past ones stay in your opponents' records without your name or id.",
        "-# If you have played today's daily, a scrambled mark stops a second go. "
        "It is deleted once that date has ended everywhere.",
    )
    yes = Button("Yes, delete", Control(Action.ERASE_YES, user_id), ButtonStyle.danger)
    return Screen(text, [[yes, Button("Keep it", Control(Action.ERASE_NO, user_id))]])
