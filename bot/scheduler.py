"""Background work: deadlines, board repairs, daily posts and tidying up."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from bot.app import App
from bot.delivery import daily_posts as posting
from bot.delivery.failures import Undelivered
from bot.pacing import Bucket, Throttle
from seabattle.engine import Refusal
from seabattle.sessions import boards, daily_posts, deadlines, matches, privacy
from seabattle.sessions.context import Context
from seabattle.sessions.model import Notice, Shards, StorageUnavailable, UnreadableGame

log = logging.getLogger(__name__)

TICK_SECONDS = 2
MOST_AT_ONCE = 40
"""Of each kind of errand."""
REQUESTS_A_SECOND, BURST = 32, 8
"""Of Discord's 50 for the whole bot. The rest is left for what players set off."""
TIDY_EVERY = timedelta(hours=1)
_ABSENT_SECONDS = 20


class Errand(NamedTuple):
    """A kind of due row, and what to do about each."""

    about: str
    claim: Callable[[Context, int], Awaitable[Sequence[Any]]]
    run: Callable[[Any], Awaitable[None]]
    requests: int
    """What one usually costs at most."""


class Scheduler:
    """Each errand is a task of its own, so that one slow or failing server holds up no other."""

    def __init__(self, app: App, throttle: Throttle, connected: Callable[[], Shards]) -> None:
        self._app = app
        self._context = app.context
        self._throttle = throttle
        self._connected = connected
        self._ticking = asyncio.Lock()
        self._requests = Bucket(REQUESTS_A_SECOND, BURST)
        self._tidied_at: datetime | None = None
        self._running: dict[Errand, dict[Hashable, asyncio.Task[None]]] = {
            Errand("game", deadlines.claim, self._wake, 3): {},
            Errand("game", boards.claim_outdated, self._redraw, 3): {},
            Errand("server", daily_posts.claim_servers, self._post, 2): {},
            Errand("post", daily_posts.claim_refreshes, self._refresh, 1): {},
            Errand("tidying", self._claim_tidying, self._tidy, 0): {},
        }

    async def run(self, idle: Callable[[float], Awaitable[None]]) -> None:
        before = self._clocks()
        while True:
            await idle(TICK_SECONDS)
            now = self._clocks()
            if max(now[0] - before[0], now[1] - before[1]) > _ABSENT_SECONDS:
                self._context.uptime.interrupt()
            before = now
            await self.tick()

    async def tick(self) -> None:
        context = self._context
        async with self._ticking:
            with self._logging_failure("scheduler"):
                self._app.drop_expired_handles(context.now())
                self._throttle.sweep(context.now())
                await context.uptime.beat(context.database, self._connected(), context.now())
                await self._app.boards.call_off_redraws()
            for errand in self._running if context.uptime.serving.ids else ():
                with self._logging_failure("scheduler"):
                    await self._start(errand)

    async def stop(self, seconds: float) -> None:
        """Errands still running after the wait are dropped, and claimed again after a restart."""
        tasks = [task for running in self._running.values() for task in running.values()]
        if tasks:
            await asyncio.wait(tasks, timeout=seconds)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        with self._logging_failure("scheduler"):
            await self._app.boards.call_off_redraws()

    def _clocks(self) -> tuple[float, float]:
        """The first jumps if the process was frozen, and the second if the machine slept."""
        return time.perf_counter(), self._context.now().timestamp() - time.monotonic()

    async def _start(self, errand: Errand) -> None:
        running = self._running[errand]
        for key in await errand.claim(self._context, MOST_AT_ONCE - len(running)):
            if key not in running:
                running[key] = asyncio.create_task(self._run(errand, key))

    async def _run(self, errand: Errand, key: Hashable) -> None:
        try:
            # Processes share the global limit in proportion to their shards.
            shards, now = self._context.uptime.serving, self._context.now()
            cost = errand.requests * shards.total / max(len(shards.ids), 1)
            wait = self._requests.wait_for(cost, now)
            self._requests.spend(cost, now)
            await asyncio.sleep(wait)
            with self._logging_failure(f"{errand.about} {key}"):
                try:
                    await errand.run(key)
                except UnreadableGame as unreadable:
                    await deadlines.put_off(self._context, unreadable.match_id)
                    raise
        finally:
            del self._running[errand][key]

    async def _wake(self, match_id: int) -> None:
        async with self._app.boards.lock(match_id):
            match = await matches.load(self._context, match_id)
            stranded = deadlines.is_forfeit_due(self._context, match) and (
                await self._app.channels.is_stranded(match.place)
            )
            after = await deadlines.wake(self._context, match, stranded=stranded)
            is_shown = match.redraw_at is None and after.timer.deadline == match.timer.deadline
            if is_shown and after.notice is Notice.REMINDER:
                # A redraw would change the buttons under a finger that is about to fire.
                await self._app.boards.follow_through(after)
            else:
                await self._app.boards.redraw(after)

    async def _redraw(self, match_id: int) -> None:
        async with self._app.boards.lock(match_id):
            await self._app.boards.redraw(await matches.load(self._context, match_id))

    async def _post(self, guild_id: int) -> None:
        await posting.send_post(self._context, self._app.channels, guild_id)

    async def _refresh(self, post: tuple[int, date]) -> None:
        await posting.refresh_post(self._context, self._app.channels, *post)

    async def _claim_tidying(self, context: Context, _: int) -> list[str]:
        if self._tidied_at and context.now() - self._tidied_at < TIDY_EVERY:
            return []
        self._tidied_at = context.now()
        return ["up"]

    async def _tidy(self, _: str) -> None:
        await privacy.tidy(self._context, {guild.id for guild in self._app.client.guilds})

    @contextmanager
    def _logging_failure(self, about: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:  # The game was changed or deleted in the meantime.
            log.info("%s: %s", about, refusal)
        except Undelivered as failure:
            self._app.metrics.trouble("undelivered")
            log.warning("%s: %s; trying again shortly", about, failure)
        except StorageUnavailable as failure:
            self._app.metrics.trouble("storage")
            self._context.uptime.interrupt()
            log.error("%s: %s", about, failure)
        except UnreadableGame as failure:
            self._app.metrics.trouble("fault")
            log.error("%s", failure)
        except Exception:
            self._app.metrics.trouble("fault")
            log.exception("%s: fault", about)
