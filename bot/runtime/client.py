"""The standalone bot: a Discord client of its own that runs the game."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from seabattle.runtime.context import Context

from ..delivery.discord_internals import advised_shard_count
from ..delivery.permissions import install_link, invite_link
from ..features.commands import make_commands
from ..features.servers.welcome import welcome
from ..interactions.metrics import Metrics
from ..interactions.request import Request
from .registration import register
from .service import GameService
from .settings import Settings

log = logging.getLogger(__name__)


class SeaBattleBot(discord.AutoShardedClient, GameService):
    def __init__(
        self,
        settings: Settings,
        context: Context,
        metrics: Metrics | None = None,
        idle: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        """Set up the client. `idle` waits between ticks, and a simulated clock replaces it."""
        shards: dict[str, Any] = {
            "shard_count": settings.shard_count,
            "shard_ids": settings.shard_ids,
        }
        super().__init__(
            # Interactions need no intent. This one keeps channels and permissions cached.
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.5,
            **shards,
        )
        GameService.__init__(self, self, settings, context, metrics or Metrics())
        self.tree = app_commands.CommandTree(self)
        self.tree.error(self._on_command_error)
        for command in make_commands():
            self.tree.add_command(command)
        self._idle = idle

    async def setup_hook(self) -> None:
        if self.settings.gateway_url and not self.shard_count:
            self.shard_count = await advised_shard_count(self)
        log.info("Invite link: %s", invite_link(self.application_id or 0))
        if link := install_link(self.application):
            log.info("Link for members, to play anywhere: %s", link)
        await register(self.tree, self.app.context, self.settings.dev_guild_id)
        self.start_scheduler(self._idle)

    async def on_ready(self) -> None:
        await self.scheduler.tick()
        log.info("Ready as %s; servers: %d", self.user, len(self.guilds))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Also post the welcome, which the game does not do as an extension."""
        await super().on_guild_join(guild)
        await welcome(self.app, guild)

    async def _on_command_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError
    ) -> None:
        """Report a command that never reached its handler, as with another release's options."""

        async def fail(_: Request) -> None:
            raise error

        await self.dispatcher.serve(interaction, "command", fail)
