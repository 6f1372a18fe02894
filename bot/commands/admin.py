"""`/seabattle-admin`. It is a command of its own because only those can require a permission."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.group import Commands, Interaction, Someone, choices
from bot.desk import Desk
from bot.handlers import admin
from seabattle.sessions.local_time import suggest_zones


class ChannelId(app_commands.Transformer[Any]):
    """A channel that takes messages. Unlike the built-in types, it need not be cached."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.public_thread, kinds.private_thread]

    async def transform(
        self, interaction: Interaction, value: app_commands.AppCommandChannel
    ) -> int:
        return value.id


class AdminCommands(Commands):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            desk,
            name="seabattle-admin",
            description="Manage Sea Battle in this server",
            default_permissions=discord.Permissions(manage_guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
        )

    @app_commands.command(description="Post the daily challenge to a channel each day")
    @app_commands.describe(
        channel="Where to post. At first, this channel",
        time="When, such as 9:00 or 9:30 PM. At first, 9:00",
        timezone="A zone or city, such as Berlin. It decides which date is today. At first, UTC",
        role="A role to ping with each post",
    )
    async def daily(
        self,
        interaction: Interaction,
        channel: app_commands.Transform[int, ChannelId] | None = None,
        time: str | None = None,
        timezone: str | None = None,
        role: discord.Role | None = None,
    ) -> None:
        await self.serve(interaction, lambda call: admin.daily(call, channel, time, timezone, role))

    @daily.autocomplete("timezone")
    async def _zones(self, _: Interaction, text: str) -> list[app_commands.Choice[str]]:
        return choices(suggest_zones(text))

    @app_commands.command(name="daily-off", description="Stop the daily post")
    async def daily_off(self, interaction: Interaction) -> None:
        await self.serve(interaction, admin.daily_off)

    @app_commands.command(description="Report missing permissions and the daily post's state")
    async def check(self, interaction: Interaction) -> None:
        await self.serve(interaction, admin.check)

    @app_commands.command(description="Void a stuck game, so that it counts for nobody")
    @app_commands.describe(player="One of its players. Not needed if this channel has one game")
    async def end(self, interaction: Interaction, player: Someone | None = None) -> None:
        await self.serve(interaction, lambda call: admin.end(call, player))
