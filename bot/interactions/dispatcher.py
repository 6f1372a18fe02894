"""Running the handler of every command, component and form, with its timing and its errors."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import discord
from cachetools import LRUCache

from seabattle.engine import Refusal
from seabattle.language import _, current_language, lettered
from seabattle.locales import in_language
from seabattle.members import access
from seabattle.model import StorageUnavailable, UnreadableGame
from seabattle.model.refusals import Busy
from seabattle.runtime.context import Context
from seabattle.runtime.queues import JobQueue

from ..delivery.failures import Undelivered
from ..screens.screen import Screen
from ..screens.wording import small
from ..words.terms import lines
from .app import App
from .refusals import explain, next_step_rows
from .request import Answered, Request

log = logging.getLogger(__name__)

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[None]]

DEFER_AFTER = 1.5
"""Seconds before an answer is deferred: half of Discord's 3, leaving the rest for the network."""
DEFER_FORM_AFTER = 2.5
"""The same for a button that opens a form. A form cannot follow a deferral, so it waits longer."""
BACKLOG = 48
"""With this many interactions under way, defer a new one at once: a burst delays timers too."""

BUSY_ANSWERS = JobQueue()
BUSY_ANSWER_GAP = 0.002
LONGEST_BUSY_WAIT = 1.25
"""The most seconds that a "busy" answer waits. Much longer, and it would have to be deferred."""


async def wait_to_answer_busy(context: Context, user_id: int) -> None:
    """Space out "busy" answers and let shots go first, so that a crowd delays no shot."""
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_BUSY_WAIT), BUSY_ANSWERS.slot(context, user_id):
            await asyncio.sleep(BUSY_ANSWER_GAP)


class Dispatcher:
    def __init__(self, app: App) -> None:
        self._app = app
        self._seen: LRUCache[int, bool] = LRUCache(4096)

    async def serve(
        self,
        interaction: discord.Interaction[Any],
        name: str,
        handler: Handler,
        defer_after: float = DEFER_AFTER,
    ) -> None:
        """Run a handler, so that the member gets an answer in time whatever it does."""
        if interaction.id in self._seen:  # Discord may deliver an event more than once.
            return
        self._seen[interaction.id] = True
        started, request = time.perf_counter(), Request(self._app, interaction)
        backlog = len(self._app.answering) - BUSY_ANSWERS.length(request.context)
        if defer_after == DEFER_AFTER and backlog >= BACKLOG:
            defer_after = 0
        deferrals: list[asyncio.Task[None]] = []
        timer = asyncio.get_running_loop().call_later(
            defer_after, lambda: deferrals.append(asyncio.create_task(request.reply.defer()))
        )
        task = asyncio.current_task()
        assert task is not None
        self._app.answering.add(task)
        try:
            with (
                request.context.waiting(request.member.id),
                in_language(await request.own_language()),
            ):
                complaint = await self._attempt(request, name, handler)
            if complaint:
                self._app.recent_taps.pop(request.tap, None)  # So that trying again works.
                with suppress(Undelivered):
                    await request.reply.private(complaint)
            if interaction.message:
                # A click needs acknowledging even when there is nothing to show for it.
                await request.reply.defer()
        finally:
            timer.cancel()
            self._app.answering.discard(task)
            await asyncio.gather(*deferrals)
        seconds = time.perf_counter() - started
        self._app.metrics.answered(name, seconds)
        log.debug("%s%s took %.0f ms", request.log_prefix, name, seconds * 1000)

    async def suggest(
        self,
        interaction: discord.Interaction[Any],
        suggester: Callable[[Request], Awaitable[list[T]]],
    ) -> list[T]:
        """Run an autocomplete handler. It can show no error, so a refusal gives no suggestions."""
        request = Request(self._app, interaction)
        self._app.context.idle_timer.reset()
        try:
            with in_language(await request.own_language()):
                return await suggester(request)
        except (Refusal, StorageUnavailable, UnreadableGame):
            return []

    async def finish(self, seconds: float) -> None:
        """Give the answers under way a little time to go out."""
        if self._app.answering:
            await asyncio.wait(self._app.answering, timeout=seconds)

    async def _attempt(self, request: Request, name: str, handler: Handler) -> Screen | str | None:
        """Run a handler. If it fails or refuses, return what to tell the member in private."""
        metrics = self._app.metrics
        access.note_seen(request.context, request.place, request.member.id)
        try:
            with request.context.acting(request.member.id):
                await request.context.venue.require_welcome(
                    request.place.guild_id, request.member.id
                )
                await handler(request)
        except Answered:
            pass
        except Refusal as refusal:
            metrics.trouble("refusal")
            if isinstance(refusal, Busy):
                await wait_to_answer_busy(request.context, request.member.id)
            with lettered(request.letters or current_language().letters):
                text = lines(explain(refusal), small(request.footnote))
            return Screen(text, next_step_rows(refusal))
        except Undelivered as failure:
            metrics.trouble("undelivered")
            log.warning("%s%s: %s", request.log_prefix, name, failure)
            return _("Discord didn't take my answer. Nothing is lost: please try again.")
        except StorageUnavailable as failure:
            metrics.trouble("storage")
            log.error("%s%s: %s", request.log_prefix, name, failure)
            request.context.uptime.interrupt()
            return _(
                "My database is busy or full, so that was not saved, and no shot was taken. "
                "Your game is safe: try again in a moment."
            )
        except UnreadableGame as failure:
            metrics.trouble("fault")
            log.error("%s: %s", name, failure)
            return _(
                "I can't read that stored game. It won't count as a loss: start `/seabattle play`."
            )
        except Exception:
            metrics.trouble("fault")
            reference = secrets.token_hex(3)
            log.exception("%s%s: fault %s", request.log_prefix, name, reference)
            return _(
                "Something went wrong on my side. `/seabattle board` shows where your game "
                "stands. If it happens again, give the bot's host this reference: `{reference}`.",
                reference=reference,
            )
        return None
