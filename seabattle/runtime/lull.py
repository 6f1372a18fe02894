"""Noticing when nobody has played for a while, so that spare work can be done."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

LONG_SECONDS: float = 30


class Lull:
    def __init__(self) -> None:
        self.is_long = False
        """Whether `watch` found a long lull, and nobody has acted since. Any thread may read it."""
        self._under_way = 0
        self._began_at: float | None = None

    @contextmanager
    def interrupted(self) -> Iterator[None]:
        """Count the bot as busy for as long as this block runs."""
        self._under_way += 1
        self.interrupt()
        try:
            yield
        finally:
            self._under_way -= 1
            self.interrupt()

    def interrupt(self) -> None:
        self.is_long, self._began_at = False, time.monotonic()

    def watch(self) -> None:
        if self._began_at is None or self._under_way:
            self.interrupt()
        else:
            self.is_long = time.monotonic() - self._began_at >= LONG_SECONDS
