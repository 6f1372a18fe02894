"""The one wrapper round every command, component and form."""

import asyncio
import logging
import secrets
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot.app import App
from bot.delivery.failures import Undelivered
from bot.handlers.call import Call
from bot.pacing import Throttle
from seabattle.engine import Refusal
from seabattle.sessions.model import StorageUnavailable, UnreadableGame
from seabattle.sessions.refusals import LimitReached

log = logging.getLogger(__name__)

Handler = Callable[[Call], Awaitable[None]]

DEFER_AFTER = 1.5
"""Half of Discord's 3 seconds. The rest is for the trips there and back."""
DEFER_FORM_AFTER = 2.5
"""A form cannot follow a deferral, so waiting longer loses nothing."""
BACKLOG = 48
"""With this many in hand, a newcomer is deferred at once: a burst delays the timers too."""

_REMEMBERED = 4096
_NOT_STORED = (
    "My database is busy or full, so that was not saved, and no shot was taken. "
    "Your game is safe: try again in a moment."
)
_UNREADABLE = "I can't read that stored game. It won't count as a loss: start `/seabattle new`."


class Desk:
    def __init__(self, app: App, throttle: Throttle) -> None:
        self._app = app
        self._throttle = throttle
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._in_hand: set[asyncio.Task[Any]] = set()

    async def serve(
        self,
        interaction: discord.Interaction[Any],
        name: str,
        handler: Handler,
        defer_after: float = DEFER_AFTER,
    ) -> None:
        """Run a handler, so that the member gets an answer in time whatever it does."""
        if self._is_repeat(interaction.id):
            return
        started, call = time.perf_counter(), Call(self._app, interaction)
        if defer_after == DEFER_AFTER and len(self._in_hand) >= BACKLOG:
            defer_after = 0
        deferrals: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            defer_after, lambda: deferrals.append(asyncio.create_task(call.reply.defer()))
        )
        task = asyncio.current_task()
        assert task is not None
        self._in_hand.add(task)
        try:
            if complaint := await self._attempt(call, name, handler):
                with suppress(Undelivered):
                    await call.reply.private(complaint)
            if interaction.message:
                # If the board was mended by another route, the click still needs its answer.
                await call.reply.defer()
        finally:
            timer.cancel()
            self._in_hand.discard(task)
            await asyncio.gather(*deferrals)
        seconds = time.perf_counter() - started
        self._app.metrics.answered(name, seconds)
        log.debug("%s%s took %.0f ms", call.about, name, seconds * 1000)

    async def suggest(
        self,
        interaction: discord.Interaction[Any],
        suggester: Callable[[Call], Awaitable[list[str]]],
    ) -> list[str]:
        """Autocomplete can show no message, so whatever is wrong is left for the command to say."""
        try:
            return await suggester(Call(self._app, interaction))
        except (Refusal, StorageUnavailable, UnreadableGame):
            return []

    async def finish(self, seconds: float) -> None:
        """Give the answers under way a little time to go out."""
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=seconds)

    async def _attempt(self, call: Call, name: str, handler: Handler) -> str | None:
        """What to tell the member in private, if the handler did not get through."""
        metrics = self._app.metrics
        try:
            if not self._throttle.allows(call.member.id, call.context.now()):
                raise LimitReached(
                    f"That's over {self._throttle.per_minute} taps a minute. "
                    "Wait a few seconds, then carry on."
                )
            await handler(call)
        except Refusal as refusal:
            metrics.trouble("refusal")
            return str(refusal)
        except Undelivered as failure:
            metrics.trouble("undelivered")
            log.warning("%s%s: %s", call.about, name, failure)
            return "Discord didn't take my answer. Nothing is lost: please try again."
        except StorageUnavailable as failure:
            metrics.trouble("storage")
            log.error("%s%s: %s", call.about, name, failure)
            call.context.uptime.interrupt()
            return _NOT_STORED
        except UnreadableGame as failure:
            metrics.trouble("fault")
            log.error("%s: %s", name, failure)
            return _UNREADABLE
        except Exception:
            metrics.trouble("fault")
            reference = secrets.token_hex(3)
            log.exception("%s%s: fault %s", call.about, name, reference)
            return (
                "Something went wrong on my side. `/seabattle board` shows where your game "
                f"stands. If it happens again, give the bot's host this reference: `{reference}`."
            )
        return None

    def _is_repeat(self, interaction_id: int) -> bool:
        """Discord may deliver an event more than once."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False
