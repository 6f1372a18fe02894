"""Background work: deadlines, board repairs, daily posts and tidying up."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from bot.delivery.failures import Undelivered
from bot.features.daily import posting
from bot.interactions.app import App
from bot.interactions.pacing import Bucket, Throttle
from seabattle.community import daily_posts, privacy
from seabattle.engine import Refusal
from seabattle.model import Notice, Shards, StorageUnavailable, UnreadableGame
from seabattle.sessions import boards, deadlines
from seabattle.sessions.context import Context
from seabattle.sessions.holding import hold

log = logging.getLogger(__name__)

TICK_SECONDS = 2
MOST_AT_ONCE = 40
"""Of each kind of job."""
REQUESTS_A_SECOND, BURST = 32, 8
"""Of Discord's 50 for the whole bot. The rest is left for what players set off."""
TIDY_EVERY = timedelta(hours=1)
_ABSENT_SECONDS = 20


class Job(NamedTuple):
    """A kind of due row, and what to do about each."""

    about: str
    claim: Callable[[Context, int], Awaitable[Sequence[Any]]]
    run: Callable[[Any], Awaitable[None]]
    requests: int
    """What one usually costs at most."""


class Scheduler:
    """Each job is a task of its own, so that one slow or failing server holds up no other."""

    def __init__(self, app: App, throttle: Throttle, connected: Callable[[], Shards]) -> None:
        self._app = app
        self._context = app.context
        self._throttle = throttle
        self._connected = connected
        self._ticking = asyncio.Lock()
        self._requests = Bucket(REQUESTS_A_SECOND, BURST)
        self._tidied_at: datetime | None = None
        self._running: dict[Job, dict[Hashable, asyncio.Task[None]]] = {
            Job("game", deadlines.claim, self._wake, 3): {},
            Job("game", boards.claim_outdated, self._redraw, 3): {},
            Job("server", daily_posts.claim_servers, self._post, 2): {},
            Job("post", daily_posts.claim_refreshes, self._refresh, 1): {},
            Job("tidying", self._claim_tidying, self._tidy, 0): {},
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
                self._app.forget_expired(context.now())
                self._throttle.sweep(context.now())
                await context.uptime.beat(context.database, self._connected(), context.now())
                await self._app.boards.cancel_redraws()
            for job in self._running if context.uptime.serving.ids else ():
                with self._logging_failure("scheduler"):
                    await self._start(job)

    async def stop(self, seconds: float) -> None:
        """Jobs still running after the wait are dropped, and claimed again after a restart."""
        tasks = [task for running in self._running.values() for task in running.values()]
        if tasks:
            await asyncio.wait(tasks, timeout=seconds)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        with self._logging_failure("scheduler"):
            await self._app.boards.cancel_redraws()

    def _clocks(self) -> tuple[float, float]:
        """The first jumps if the process was frozen, and the second if the machine slept."""
        return time.perf_counter(), self._context.now().timestamp() - time.monotonic()

    async def _start(self, job: Job) -> None:
        running = self._running[job]
        for key in await job.claim(self._context, MOST_AT_ONCE - len(running)):
            if key not in running:
                running[key] = asyncio.create_task(self._run(job, key))

    async def _run(self, job: Job, key: Hashable) -> None:
        try:
            # Processes share the global limit in proportion to their shards.
            shards, now = self._context.uptime.serving, self._context.now()
            cost = job.requests * shards.total / max(len(shards.ids), 1)
            wait = self._requests.wait_for(cost, now)
            self._requests.spend(cost, now)
            await asyncio.sleep(wait)
            with self._logging_failure(f"{job.about} {key}"):
                try:
                    await job.run(key)
                except UnreadableGame as unreadable:
                    await deadlines.put_off(self._context, unreadable.match_id)
                    raise
        finally:
            del self._running[job][key]

    async def _wake(self, match_id: int) -> None:
        async with hold(self._context, match_id) as game:
            before = game.public_view
            stranded = game.is_forfeit_due and await self._app.channels.is_stranded(before.place)
            await game.wake(stranded=stranded)
            after = game.public_view
            is_shown = before.redraw_at is None and after.timer.deadline == before.timer.deadline
            if is_shown and after.notice is Notice.REMINDER:
                # A redraw would change the buttons under a finger that is about to fire.
                await self._app.boards.update_panels_and_ping(game)
            else:
                await self._app.boards.redraw(game)

    async def _redraw(self, match_id: int) -> None:
        async with hold(self._context, match_id) as game:
            await self._app.boards.redraw(game)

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
