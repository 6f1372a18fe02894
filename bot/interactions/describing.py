"""Adding translations and install types to the commands that are sent to Discord.

Each command does this itself, since a host's tree may have its own translator and defaults.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands

from seabattle.language import ENGLISH, Language, Phrase, speaking
from seabattle.locales import find_language

from .commands import LabelledChoice

Tree = app_commands.CommandTree[Any]
Payload = dict[str, Any]


class Group(app_commands.Group):
    def to_dict(self, tree: Tree) -> Payload:
        payload = _with_installs(super().to_dict(tree), tree)
        _translate(payload, self)
        return payload

    async def get_translated_payload(self, tree: Tree, translator: object) -> Payload:
        return self.to_dict(tree)


class ContextMenu(app_commands.ContextMenu):
    def to_dict(self, tree: Tree) -> Payload:
        return _with_installs(super().to_dict(tree), tree)

    async def get_translated_payload(self, tree: Tree, translator: object) -> Payload:
        return self.to_dict(tree)


def _with_installs(payload: Payload, tree: Tree) -> Payload:
    """Let members install the players' commands to their accounts, if the application allows it."""
    application = tree.client.application
    is_for_players = payload.get("default_member_permissions") is None
    anywhere = bool(is_for_players and application and application.user_integration_config)
    installs = app_commands.AppInstallationType(guild=True, user=anywhere)
    chats = app_commands.AppCommandContext(private_channel=anywhere).to_array()
    return payload | {
        "integration_types": installs.to_array(),
        "contexts": sorted({*payload["contexts"], *(chats if anywhere else ())}),
    }


def _translate(payload: Payload, group: app_commands.Group) -> None:
    """Add translated descriptions and choices. Names stay English, so one manual serves all."""
    languages = {
        locale.value: language
        for locale in discord.Locale
        if (language := find_language(locale.value)) is not ENGLISH
    }
    _describe(payload, languages)
    for described, command in zip(payload["options"], group.commands, strict=True):
        assert isinstance(command, app_commands.Command)
        _describe(described, languages)
        for option, parameter in zip(described["options"], command.parameters, strict=True):
            _describe(option, languages)
            for listed, choice in zip(option.get("choices", ()), parameter.choices, strict=True):
                if isinstance(choice, LabelledChoice):
                    listed["name_localizations"] = _in_each_language(choice.label, languages)


def _describe(payload: Payload, languages: dict[str, Language]) -> None:
    text = partial(Phrase.translated, Phrase(payload["description"]))
    payload["description_localizations"] = _in_each_language(text, languages)


def _in_each_language(text: Callable[[], str], languages: dict[str, Language]) -> dict[str, str]:
    found = {}
    for locale, language in languages.items():
        with speaking(language):
            found[locale] = text()
    return found
