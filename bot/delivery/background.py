"""Edits and pings that follow a tap. They run apart from it, so the next tap need not wait."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from seabattle.engine import Refusal
from seabattle.model import StorageUnavailable, UnreadableGame
from seabattle.model.failures import HeldUp

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[None]]


class Background:
    """Runs work in tasks, one at a time for each key. Newer work replaces any that is waiting."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._next: dict[Hashable, Work] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._tasks

    def start(self, key: Hashable, work: Work) -> None:
        self._next[key] = work
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run(key))

    async def wait_for(self, key: Hashable) -> None:
        if task := self._tasks.get(key):
            await asyncio.wait([task])

    async def finish(self, seconds: float) -> None:
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=seconds)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, key: Hashable) -> None:
        try:
            while work := self._next.pop(key, None):
                try:
                    await work()
                except (HeldUp, StorageUnavailable, UnreadableGame, Refusal) as failure:
                    log.warning("%s is held up: %s", key, failure)
                except Exception:
                    log.exception("%s: fault", key)
        finally:
            del self._tasks[key]
