"""Screens in the shapes that discord.py takes."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import discord

from ..screens.screen import Button, Form, Link, Menu, Picker, Row, Screen, fitted
from .discord_internals import UnstoredView

_KINDS_OF_CHANNEL = (
    *(discord.ChannelType.text, discord.ChannelType.news),
    *(discord.ChannelType.forum, discord.ChannelType.voice),
)


def components(rows: Sequence[Row]) -> UnstoredView:
    return UnstoredView(
        [{"type": 1, "components": [_component(item) for item in row]} for row in rows]
    )


def for_sending(screen: Screen) -> dict[str, Any]:
    """The arguments for sending a screen. Files can be read only once, so call it for each try."""
    return {**_common(screen), "files": _files(screen)}


def for_editing(screen: Screen) -> dict[str, Any]:
    return {**_common(screen), "attachments": _files(screen)}


def modal(form: Form) -> discord.ui.Modal:
    box = discord.ui.Modal(title=form.title, custom_id=str(form.control))
    field = discord.ui.TextInput[Any](
        custom_id="text", max_length=form.max_length, default=form.default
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
        "content": fitted(screen.text) or None,
        "embeds": list(screen.embeds),
        "view": components(screen.rows),
        "allowed_mentions": mentions,
    }


def _files(screen: Screen) -> list[discord.File]:
    return [
        discord.File(BytesIO(file.data), file.filename, description=file.alt)
        for file in screen.files
    ]


def _component(item: Button | Link | Menu | Picker) -> dict[str, Any]:
    if isinstance(item, Button):
        return {
            "type": discord.ComponentType.button.value,
            "custom_id": str(item.control),
            "label": item.label,
            "style": item.style.value,
            "disabled": item.disabled,
        }
    if isinstance(item, Link):
        style = discord.ButtonStyle.link.value
        return {"type": discord.ComponentType.button.value, "style": style, **item._asdict()}
    if isinstance(item, Picker):
        return _picker(item)
    return {
        "type": discord.ComponentType.string_select.value,
        "custom_id": str(item.control),
        "placeholder": item.placeholder,
        "options": [
            {"label": label, "value": value, "default": value == item.chosen}
            | ({"description": item.notes[value]} if value in item.notes else {})
            for value, label in item.options.items()
        ],
    }


def _picker(picker: Picker) -> dict[str, Any]:
    common = {
        "custom_id": str(picker.control),
        "placeholder": picker.placeholder,
        "min_values": 0,
        "max_values": picker.most,
        "default_values": [{"id": str(one), "type": picker.of} for one in picker.chosen],
    }
    if picker.of != "channel":
        return {"type": discord.ComponentType[f"{picker.of}_select"].value, **common}
    kinds = [kind.value for kind in _KINDS_OF_CHANNEL]
    return {"type": discord.ComponentType.channel_select.value, "channel_types": kinds, **common}
