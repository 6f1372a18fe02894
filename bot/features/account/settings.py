"""`/seabattle settings`."""

from bot.interactions.commands import command
from bot.interactions.request import Request
from bot.screens.controls import Action, Control, UnknownControl
from bot.screens.screen import Button, Screen, lines
from bot.screens.wording import dotted
from seabattle.community import preferences
from seabattle.language import _, marked, phrase
from seabattle.model import Preferences

_SWITCHES = {
    "text_mode": (phrase("Text mode"), phrase("words in place of pictures, for screen readers")),
    "pings": (
        phrase("Pings"),
        phrase("for challenges, reminders, and your turn in a daily-pace duel"),
    ),
    "listed": (phrase("Leaderboards"), phrase("others can see your results and stats")),
}


@command("settings", marked("Text mode, pings and leaderboards"))
async def settings_command(request: Request) -> None:
    await show_settings(request)


async def show_settings(request: Request) -> None:
    current = await preferences.of(request.context, request.member.id)
    await request.reply.private(_screen(request.member.id, current))


async def change_setting(request: Request, control: Control) -> None:
    request.require_owner(control)
    name = control.detail.replace("-", "_")
    if name not in _SWITCHES:
        raise UnknownControl
    changed = await preferences.change(
        request.context, request.member.id, name, bool(control.version)
    )
    await request.reply.panel(_screen(request.member.id, changed))


def _screen(user_id: int, chosen: Preferences) -> Screen:
    told, buttons = [], []
    for name, (label, meaning) in _SWITCHES.items():
        if on := getattr(chosen, name):
            state, change = (
                _("**{setting}: on**", setting=label),
                _("{setting}: turn off", setting=label),
            )
        else:
            state, change = (
                _("**{setting}: off**", setting=label),
                _("{setting}: turn on", setting=label),
            )
        told.append(dotted(state, meaning.translated()))
        # The id names the wanted state, so a repeated click does not switch it back.
        buttons.append(
            Button(change, Control(Action.SETTING, user_id, int(not on), name.replace("_", "-")))
        )
    return Screen(lines(_("**Your settings**, in every server"), *told), [buttons])
