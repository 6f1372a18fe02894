"""Running background work as it falls due."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager

from bot.delivery.failures import Undelivered
from bot.interactions.app import App
from bot.interactions.pacing import Throttle
from bot.runtime.jobs import Job
from seabattle.engine import Refusal
from seabattle.model import Shards, StorageUnavailable, UnreadableGame
from seabattle.sessions import deadlines

log = logging.getLogger(__name__)

TICK_SECONDS = 2
MOST_AT_ONCE = 40
"""Of each kind of job. More are claimed as soon as half have finished."""
STALLED_SECONDS = 120
"""Without a tick, or with a request that Discord has not answered."""
_FROZEN_SECONDS = 20


class Scheduler:
    """Each piece of work is a task, so that one slow or failing server holds up no other."""

    def __init__(
        self, app: App, jobs: list[Job], throttle: Throttle, connected: Callable[[], Shards]
    ) -> None:
        self._app = app
        self._context = app.context
        self._throttle = throttle
        self._connected = connected
        self._ticking = asyncio.Lock()
        self._ticked_at = time.monotonic()
        self._minute: int | None = None
        self._running: dict[Job, dict[Hashable, asyncio.Task[None]]] = {job: {} for job in jobs}
        self._deadlines: dict[asyncio.Task[None], float] = {}
        self._claiming: dict[Job, asyncio.Task[None]] = {}

    @property
    def is_stalled(self) -> bool:
        now = time.monotonic()
        longest_wait = max(now - self._ticked_at, self._app.requests.longest_wait)
        return longest_wait > STALLED_SECONDS or now > min(self._deadlines.values(), default=now)

    async def run(self, idle: Callable[[float], Awaitable[None]]) -> None:
        before = time.perf_counter()
        while True:
            await idle(TICK_SECONDS)
            if time.perf_counter() - before > _FROZEN_SECONDS:
                self._context.uptime.interrupt()
            before = time.perf_counter()
            await self.tick()

    async def tick(self) -> None:
        context = self._context
        async with self._ticking:
            with self._logging_failure("scheduler"):
                self._app.forget_expired()
                self._throttle.sweep()
                if self._minute != (minute := context.now().minute):
                    self._minute = minute
                    context.languages.clear()
                await context.uptime.beat(context.database, self._connected(), context.now())
                await self._app.boards.redraws.store()
            for job in self._running:
                if job not in self._claiming or self._claiming[job].done():
                    self._claiming[job] = asyncio.create_task(self._claim_all(job))
            self._ticked_at = time.monotonic()

    async def stop(self, seconds: float) -> None:
        """Work still running after the wait is dropped, and claimed again after a restart."""
        for task in self._claiming.values():
            task.cancel()
        await asyncio.gather(*self._claiming.values(), return_exceptions=True)
        if tasks := list(self._deadlines):
            await asyncio.wait(tasks, timeout=seconds)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._app.background.finish(seconds / 4)
        with self._logging_failure("scheduler"):
            await self._app.boards.redraws.store()

    async def _claim_all(self, job: Job) -> None:
        """Until nothing more is due, so that only Discord's rate limit paces a backlog."""
        running = self._running[job]
        with self._logging_failure("scheduler"):
            while self._context.uptime.serving.ids:
                while len(running) > MOST_AT_ONCE // 2:
                    await asyncio.wait(running.values(), return_when=asyncio.FIRST_COMPLETED)
                room = MOST_AT_ONCE - len(running)
                keys = await job.claim(self._context, room)
                for key in keys:
                    if key not in running:
                        running[key] = task = asyncio.create_task(self._run(job, key))
                        self._deadlines[task] = time.monotonic() + job.longest
                if len(keys) < room:
                    return

    async def _run(self, job: Job, key: Hashable) -> None:
        try:
            with self._logging_failure(f"{job.about} {key}"):
                try:
                    await job.run(key)
                except UnreadableGame as unreadable:
                    await deadlines.put_off(self._context, unreadable.match_id)
                    raise
        finally:
            del self._deadlines[self._running[job].pop(key)]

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
