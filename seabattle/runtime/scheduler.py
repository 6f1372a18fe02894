"""Running background work as it falls due."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from seabattle.engine import Refusal
from seabattle.model import HeldUp, StorageUnavailable, UnreadableGame
from seabattle.runtime.context import Context
from seabattle.runtime.jobs import Job, worth_claiming

log = logging.getLogger(__name__)

Trouble = Literal["refusal", "undelivered", "storage", "fault"]
TICK_SECONDS = 2
POLL_SECONDS = 0.4
"""How often to look for moves made by other processes."""
MOST_AT_ONCE = 40
"""The most tasks of each job that run at once. More are claimed as soon as half have finished."""
STALLED_SECONDS = 120
"""How long without a tick counts as stalled."""
_FROZEN_SECONDS = 20


class Scheduler:
    """Runs each piece of due work as a task, so that a slow or failing server holds up no other."""

    def __init__(
        self, context: Context, jobs: list[Job], on_trouble: Callable[[Trouble], None] | None = None
    ) -> None:
        self._context = context
        self._on_trouble = on_trouble or (lambda _: None)
        self._ticking = asyncio.Lock()
        self._ticked_at = time.monotonic()
        self._running: dict[Job, dict[Hashable, asyncio.Task[None]]] = {job: {} for job in jobs}
        self._deadlines: dict[asyncio.Task[None], float] = {}
        self._claiming: dict[Job, asyncio.Task[None]] = {}

    @property
    def is_stalled(self) -> bool:
        now = time.monotonic()
        is_overdue = now > min(self._deadlines.values(), default=now)
        return is_overdue or now - self._ticked_at > STALLED_SECONDS

    async def run(self, idle: Callable[[float], Awaitable[None]] = asyncio.sleep) -> None:
        """Tick until cancelled. `idle` is how to wait, for a simulated clock to replace."""
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_ticking(idle))
            if self._context.database.is_shared:
                tasks.create_task(self._follow_other_processes(idle))

    async def tick(self) -> None:
        """Record a heartbeat, and start whatever has fallen due."""
        context, venue = self._context, self._context.venue
        async with self._ticking:
            with self._logging_failure("scheduler"):
                await context.uptime.beat(context.database, venue.connected_shards(), context.now())
                await venue.tick()
            if context.uptime.serving.ids:
                with self._logging_failure("scheduler"):
                    await self._start_claiming()
            self._ticked_at = time.monotonic()

    async def finish(self) -> None:
        """Wait for the work that the last tick started."""
        await asyncio.gather(*self._claiming.values())
        await asyncio.gather(*self._deadlines)

    async def stop(self, seconds: float) -> None:
        """Give running work some seconds to finish, then cancel it. A restart claims it again."""
        for task in self._claiming.values():
            task.cancel()
        await asyncio.gather(*self._claiming.values(), return_exceptions=True)
        if tasks := list(self._deadlines):
            await asyncio.wait(tasks, timeout=seconds)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _keep_ticking(self, idle: Callable[[float], Awaitable[None]]) -> None:
        before = time.perf_counter()
        while True:
            await idle(TICK_SECONDS)
            if time.perf_counter() - before > _FROZEN_SECONDS:
                self._context.uptime.interrupt()
            before = time.perf_counter()
            await self.tick()

    async def _follow_other_processes(self, idle: Callable[[float], Awaitable[None]]) -> None:
        context = self._context
        while True:
            await idle(POLL_SECONDS)
            with suppress(StorageUnavailable):  # The next tick reports it.
                await context.feed.poll(context.database, context.uptime.serving, context.now())

    async def _start_claiming(self) -> None:
        for job in await worth_claiming(self._context, self._running):
            if job not in self._claiming or self._claiming[job].done():
                self._claiming[job] = asyncio.create_task(self._claim_all(job))

    async def _claim_all(self, job: Job) -> None:
        """Start a job's work until none is due, so only Discord's rate limit paces a backlog."""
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
                await job.run(self._context, key)
        finally:
            del self._deadlines[self._running[job].pop(key)]

    @contextmanager
    def _logging_failure(self, about: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:  # The game was changed or deleted in the meantime.
            log.info("%s: %s", about, refusal)
        except HeldUp as failure:
            self._on_trouble("undelivered")
            log.warning("%s: %s; trying again shortly", about, failure)
        except StorageUnavailable as failure:
            self._on_trouble("storage")
            self._context.uptime.interrupt()
            log.error("%s: %s", about, failure)
        except UnreadableGame as failure:
            self._on_trouble("fault")
            log.error("%s", failure)
        except Exception:
            self._on_trouble("fault")
            log.exception("%s: fault", about)
