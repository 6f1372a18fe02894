"""The real bot on simcord's in-process Discord, for the demo and the tests."""

import asyncio
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from contextvars import copy_context
from random import Random
from typing import Any, TypeVar

import discord
import simcord

from seabattle.hosting.installation import Installation

from ..client import SeaBattleBot
from ..ports import free_port
from ..settings import Settings

T = TypeVar("T")
_SETTLE_SECONDS = 60


class Simulation:
    def __init__(self, installation: Installation, rng: Random, clicks_per_minute: int) -> None:
        self._installation = installation
        self._rng = rng
        # Built without reading the environment, which may hold a real token.
        self._settings = Settings.model_construct(
            shard_count=1, clicks_per_minute=clicks_per_minute
        )
        self._database, self._page = AsyncExitStack(), AsyncExitStack()
        self.env: simcord.Env
        self.bot: SeaBattleBot

    async def start(self) -> None:
        self.env = simcord.Env(await self._new_bot(), settle_timeout=_SETTLE_SECONDS)
        self.env.backend.bot_user.name = "Sea Battle"
        await self.env.start()

    async def serve_page(self, port: int | None = None) -> str:
        """Serve the touch board on loopback. Returns its address."""
        settings = self._settings
        settings.web_port = port or settings.web_port or free_port()
        settings.web_url = f"http://127.0.0.1:{settings.web_port}/"
        await self._page.enter_async_context(self.bot.serving(self.run_as_bot))
        return settings.web_url

    def run_as_bot(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Run work as one of the bot's own tasks, which simcord gives its clock and its Discord."""
        return self._context_variables.copy().run(asyncio.create_task, work)

    async def stop(self) -> None:
        await self._page.aclose()
        await self.env.shutdown()
        await self._database.aclose()

    async def _new_bot(self) -> SeaBattleBot:
        opened = self._installation.open(discord.utils.utcnow, self._rng)
        context = await self._database.enter_async_context(opened)
        self.bot = SeaBattleBot(self._settings, context, idle=self._idle)
        # simcord can stop its clock for good if one task sleeps while another awaits its lock.
        self.bot.app.requests.stop_pacing()
        self.bot.on_connect = self._save_context_variables  # type: ignore[attr-defined]
        return self.bot

    async def _save_context_variables(self) -> None:
        self._context_variables = copy_context()

    async def _idle(self, seconds: float) -> None:
        await self.env.external_wait(asyncio.sleep(seconds), reason="between scheduler ticks")
