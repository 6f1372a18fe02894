"""Screens in the shapes that discord.py takes."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from bot.delivery.discord_internals import UnstoredView
from bot.screens.screen import MAX_TEXT, Button, Form, Menu, Row, Screen

FORM_FIELD = "text"


def components(rows: Sequence[Row]) -> UnstoredView:
    return UnstoredView(
        [{"type": 1, "components": [_component(item) for item in row]} for row in rows]
    )


def for_sending(screen: Screen) -> dict[str, Any]:
    """Files can be read only once, so make a new payload for each try."""
    return {**_common(screen), "files": _files(screen)}


def for_editing(screen: Screen) -> dict[str, Any]:
    return {**_common(screen), "attachments": _files(screen)}


def modal(form: Form) -> discord.ui.Modal:
    box = discord.ui.Modal(title=form.title, custom_id=str(form.control))
    field = discord.ui.TextInput[Any](
        custom_id=FORM_FIELD, max_length=form.max_length, default=form.default
    )
    box.add_item(discord.ui.Label(text=form.label, description=form.help, component=field))
    box.stop()  # Keeps it out of discord.py's store: its answer is routed by id.
    return box


def _common(screen: Screen) -> dict[str, Any]:
    mentions = discord.AllowedMentions(
        everyone=False,
        replied_user=False,
        users=[discord.Object(user_id) for user_id in screen.ping_users] or False,
        roles=[discord.Object(role_id) for role_id in screen.ping_roles] or False,
    )
    return {
        "content": screen.text[:MAX_TEXT] or None,
        "embeds": list(screen.embeds),
        "view": components(screen.rows),
        "allowed_mentions": mentions,
    }


def _files(screen: Screen) -> list[discord.File]:
    return [
        discord.File(BytesIO(file.data), file.filename, description=file.alt)
        for file in screen.files
    ]


def _component(item: Button | Menu) -> dict[str, Any]:
    if isinstance(item, Button):
        return {
            "type": discord.ComponentType.button.value,
            "custom_id": str(item.control),
            "label": item.label,
            "style": item.style.value,
            "disabled": item.disabled,
        }
    return {
        "type": discord.ComponentType.string_select.value,
        "custom_id": str(item.control),
        "placeholder": item.placeholder,
        "options": [
            {"label": label, "value": value, "default": value == item.chosen}
            for value, label in item.options.items()
        ],
    }
