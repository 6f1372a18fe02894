"""Translations of the commands, which Discord is given in advance for each of its languages."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from seabattle.language import ENGLISH, Phrase, speaking
from seabattle.locales import find_language

_DESCRIPTIONS = (
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
)


class CommandTranslator(app_commands.Translator):
    """Names of commands and options stay English, so that one manual serves everyone."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = find_language(locale.value)
        if language is ENGLISH:
            return None
        with speaking(language):
            if label := string.extras.get("label"):
                return str(label())
            is_description = context.location in _DESCRIPTIONS
            return Phrase(string.message).translated() if is_description else None
