"""Screens in the shapes that discord.py takes."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from bot.screens.screen import MAX_TEXT, Button, Form, Menu, Row, Screen

FORM_FIELD = "text"


class Components(discord.ui.View):
    """Rows to send, which discord.py neither stores nor dispatches.

    Clicks are routed by their ids instead. Stored views leak, go dead on a restart, and
    unregister dynamic items for the whole bot when they time out.
    """

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": 1, "components": [_component(item) for item in row]} for row in self._rows]


def for_sending(screen: Screen) -> dict[str, Any]:
    """Files can be read only once, so make this anew for each try."""
    return {**_common(screen), "files": _files(screen)}


def for_editing(screen: Screen) -> dict[str, Any]:
    return {**_common(screen), "attachments": _files(screen)}


def modal(form: Form) -> discord.ui.Modal:
    box = discord.ui.Modal(title=form.title, custom_id=str(form.control))
    field = discord.ui.TextInput[Any](
        custom_id=FORM_FIELD, max_length=form.max_length, default=form.default
    )
    box.add_item(discord.ui.Label(text=form.label, description=form.help, component=field))
    box.stop()  # Keeps it out of the store, as with `Components`.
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
        "view": Components(screen.rows),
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
