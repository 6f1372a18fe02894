"""Running the game on a Discord client: the bot's own, or one that loads it as an extension."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import discord

from seabattle.features.daily.puzzles import SONAR_DAYS
from seabattle.hosting.daily_backups import keep_up
from seabattle.model import StorageUnavailable
from seabattle.play.holding import DISPLAY
from seabattle.runtime import scheduler
from seabattle.runtime.context import Context
from seabattle.runtime.jobs import JOBS, hourly
from seabattle.runtime.rates import RateLimit
from seabattle.servers import presence

from ..features.play.presenter import present
from ..features.venue import DiscordVenue
from ..interactions.actions import route
from ..interactions.app import App
from ..interactions.commands import DISPATCHERS
from ..interactions.dispatcher import Dispatcher
from ..interactions.metrics import Metrics
from ..web.pages import Run
from ..words.support import SUPPORT_URL
from . import monitoring
from .settings import Settings
from .touch_board import serving_touch_board

_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_FINISH_SECONDS = 4
"""How long a stop waits for answers, and again for jobs: in all, within Docker's 10 seconds."""


class GameService:
    """The game's commands, background work and event handlers, for one client.

    The client must forward each event that has an `on_` method here.
    """

    def __init__(
        self, client: discord.Client, settings: Settings, context: Context, metrics: Metrics
    ) -> None:
        self.settings = settings
        self.app = App(client, context, metrics, present)
        self.dispatcher = DISPATCHERS[id(client)] = Dispatcher(self.app)
        self._venue = context.venue = DiscordVenue(self.app)
        DISPLAY.set(context, self._venue)
        context.feed.listeners.append(self._venue)
        SUPPORT_URL.set(context, str(settings.support_url or ""))
        SONAR_DAYS.set(context, settings.sonar_days)
        context.rate_limit = RateLimit(settings.clicks_per_minute)
        backup = hourly(
            "backup", lambda context: keep_up(context, settings.data_dir, settings.backup_days), 60
        )
        self.scheduler = scheduler.Scheduler(context, [*JOBS, backup], metrics.trouble)
        self._scheduler_task: asyncio.Task[None] | None = None
        self._is_on_discord = asyncio.Event()

    @property
    def own_shards(self) -> frozenset[int]:
        client = self.app.client
        if isinstance(client, discord.AutoShardedClient):
            return frozenset(client.shard_ids or range(client.shard_count or 0))
        return frozenset([client.shard_id or 0])

    @property
    def is_stalled(self) -> bool:
        """Whether background work has stopped, or Discord has left a request unanswered."""
        return (
            self.scheduler.is_stalled or self.app.requests.longest_wait > scheduler.STALLED_SECONDS
        )

    @asynccontextmanager
    async def serving(self, run: Run = lambda work: work) -> AsyncIterator[None]:
        """Open the ports that the settings ask for, until the block ends."""
        settings = self.settings
        async with AsyncExitStack() as stack:
            if settings.metrics_port:
                site = monitoring.endpoints(self, settings.metrics_host, settings.metrics_port)
                await stack.enter_async_context(site)
            if settings.web_url or settings.web_tunnel:
                page = serving_touch_board(self.app, settings, run, self._is_on_discord)
                await stack.enter_async_context(page)
            yield

    def start_scheduler(self, idle: Callable[[float], Awaitable[None]] = asyncio.sleep) -> None:
        self._scheduler_task = asyncio.create_task(self.scheduler.run(idle))

    async def wind_down(self) -> None:
        """Let answers and background jobs under way finish, while requests can still be made."""
        if self._scheduler_task:
            self._scheduler_task.cancel()
            await asyncio.gather(self._scheduler_task, return_exceptions=True)
        await self.dispatcher.finish(_FINISH_SECONDS)
        await self.scheduler.stop(_FINISH_SECONDS)
        with suppress(ValueError):
            self.app.context.feed.listeners.remove(self._venue)
        await self.app.background.finish(_FINISH_SECONDS / 4)
        with suppress(StorageUnavailable):  # The boards are then just redrawn after a restart.
            await self._venue.tick()

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in _ROUTED:
            await route(self.dispatcher, interaction)

    async def on_shard_ready(self, shard: int) -> None:
        for guild in self.app.client.guilds:
            self._set_available(guild, not guild.unavailable)
        self._venue.connected.add(shard)
        self._is_on_discord.set()

    async def on_shard_resumed(self, shard: int) -> None:
        self._venue.connected.add(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._venue.connected.discard(shard)
        self.app.context.uptime.interrupt(shard)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._set_available(guild, True)
        await presence.note_presence(self.app.context, guild.id, present=True)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._set_available(guild, False)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._set_available(guild, True)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._set_available(guild, True)  # Its games may now time out, as void.
        await presence.note_presence(self.app.context, guild.id, present=False)

    def _set_available(self, guild: discord.Guild, available: bool) -> None:
        self.app.context.uptime.set_available(guild.id, available, self.app.context.now())
