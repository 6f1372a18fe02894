"""Threads for thinking and drawing, which would otherwise hold up the event loop."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_PAUSE = 0.03


class Workers:
    def __init__(self, name: str, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._reservations = 0
        self._idle, self._idle_for_threads = asyncio.Event(), threading.Event()
        self._idle_for_threads.set()

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a function on a worker thread, in the caller's language, and return its result."""
        job = partial(copy_context().run, work, *args, **kwargs)
        with self.reserved():
            return await asyncio.get_running_loop().run_in_executor(self._pool, job)

    @contextmanager
    def reserved(self) -> Iterator[None]:
        """Count the workers as busy during this block, as when a job is about to follow."""
        self._reservations += 1
        self._idle.clear()
        self._idle_for_threads.clear()
        try:
            yield
        finally:
            self._reservations -= 1
            if not self._reservations:
                self._idle.set()
                self._idle_for_threads.set()

    async def until_idle(self, at_most: float) -> None:
        """Wait until nobody needs the workers, but no more than this many seconds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(at_most):
                while self._reservations:
                    await self._idle.wait()

    def pause_if_busy(self) -> None:
        """Pause briefly if these workers are busy. Other threads call it between slow steps."""
        self._idle_for_threads.wait(LONGEST_PAUSE)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
