"""The Discord client: it connects, and hands each event to the part that deals with it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from bot.delivery.discord_internals import advised_shard_count
from bot.delivery.permissions import install_link, invite_link
from bot.features.commands import add_commands, allow_anywhere
from bot.features.presenters import present
from bot.features.routes import route
from bot.interactions.app import App
from bot.interactions.dispatcher import Dispatcher
from bot.interactions.metrics import Metrics
from bot.interactions.pacing import Throttle
from bot.interactions.request import Request
from bot.runtime.jobs import jobs_of
from bot.runtime.registration import register
from bot.runtime.scheduler import Scheduler
from bot.runtime.settings import Settings
from seabattle.community import privacy
from seabattle.model import Shards
from seabattle.sessions.context import Context

log = logging.getLogger(__name__)

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_FINISH_SECONDS = 4
"""For answers, and again for background jobs: together within the 10 s that Docker gives a stop."""


class SeaBattleBot(discord.AutoShardedClient):
    def __init__(
        self,
        settings: Settings,
        context: Context,
        metrics: Metrics | None = None,
        idle: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        """`idle` is how the scheduler waits between ticks, for a simulated clock to replace."""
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
        self.settings = settings
        self.app = App(self, context, metrics or Metrics(), present)
        throttle = Throttle(settings.clicks_per_minute)
        self.dispatcher = Dispatcher(self.app, throttle)
        jobs = jobs_of(self.app, settings)
        self.scheduler = Scheduler(self.app, jobs, throttle, self._connected_shards)
        self.tree = app_commands.CommandTree(
            self, allowed_installs=app_commands.AppInstallationType(guild=True)
        )
        self.tree.error(self._on_command_error)
        add_commands(self.tree)
        self._idle = idle
        self._connected: set[int] = set()
        self._background: asyncio.Task[None] | None = None

    @property
    def own_shards(self) -> frozenset[int]:
        return frozenset(self.shard_ids or range(self.shard_count or 0))

    async def setup_hook(self) -> None:
        if self.settings.gateway_url and not self.shard_count:
            self.shard_count = await advised_shard_count(self)
        log.info("Invite link: %s", invite_link(self.application_id or 0))
        if link := install_link(self.application):
            log.info("Link for members, to play anywhere: %s", link)
            allow_anywhere(self.tree)
        await register(self.tree, self.app.context, self.settings.dev_guild_id)
        self._background = asyncio.create_task(self.scheduler.run(self._idle))

    async def wind_down(self) -> None:
        """Let answers and background jobs under way finish, while requests can still be made."""
        if self._background:
            self._background.cancel()
            await asyncio.gather(self._background, return_exceptions=True)
        await self.dispatcher.finish(_FINISH_SECONDS)
        await self.scheduler.stop(_FINISH_SECONDS)

    async def on_ready(self) -> None:
        await self.scheduler.tick()
        log.info("Ready as %s; servers: %d", self.user, len(self.guilds))

    async def on_shard_ready(self, shard: int) -> None:
        for guild in self.guilds:
            self._set_available(guild, not guild.unavailable)
        self._connected.add(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._connected.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected.discard(shard)
        self.app.context.uptime.interrupt(shard)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in _ROUTED:
            await route(self.dispatcher, interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._set_available(guild, True)
        await privacy.note_presence(self.app.context, guild.id, present=True)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._set_available(guild, False)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._set_available(guild, True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._set_available(guild, True)  # Its games may now time out, as void.
        await privacy.note_presence(self.app.context, guild.id, present=False)

    def _set_available(self, guild: discord.Guild, available: bool) -> None:
        self.app.context.uptime.set_available(guild.id, available, self.app.context.now())

    def _connected_shards(self) -> Shards:
        is_revoked = self.app.requests.token_revoked.is_set()
        return Shards(self.shard_count or 1, frozenset(() if is_revoked else self._connected))

    async def _on_command_error(
        self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError
    ) -> None:
        """A command that never reached its handler, such as one with another release's options."""

        async def fail(_: Request) -> None:
            raise error

        await self.dispatcher.serve(interaction, "command", fail)
