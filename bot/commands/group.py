"""What both command groups share."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

import discord
from discord import app_commands

from bot.desk import Desk, Handler

Interaction = discord.Interaction[Any]
Someone = discord.Member | discord.User

MAX_CHOICES = 25


class Commands(app_commands.Group):
    def __init__(self, desk: Desk, **group: Any) -> None:
        super().__init__(**group)
        self.desk = desk

    async def serve(self, interaction: Interaction, handler: Handler) -> None:
        name = interaction.command.qualified_name if interaction.command else self.name
        await self.desk.serve(interaction, f"/{name}", handler)


def choices_of(kind: type[StrEnum]) -> list[app_commands.Choice[str]]:
    return choices(member.value for member in kind)


def choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=value, value=value) for value in values][:MAX_CHOICES]
