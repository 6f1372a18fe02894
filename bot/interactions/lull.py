"""Telling when nobody has used the bot for a while."""

import time

LONG_SECONDS = 180
LONGEST_STEP = 10
"""More time than this between two looks is a frozen process or a sleeping machine, not quiet."""


class Lull:
    def __init__(self) -> None:
        self._under_way = 0
        self._seconds = 0.0
        self._watched_at = time.monotonic()

    @property
    def is_long(self) -> bool:
        return self._seconds >= LONG_SECONDS

    def tap_began(self) -> None:
        self._under_way += 1
        self.interrupt()

    def tap_ended(self) -> None:
        self._under_way -= 1
        self.interrupt()

    def interrupt(self) -> None:
        self._seconds, self._watched_at = 0, time.monotonic()

    def watch(self) -> None:
        """Count the quiet since the last look. Call it every few seconds."""
        before, self._watched_at = self._watched_at, time.monotonic()
        if not self._under_way:
            self._seconds += min(self._watched_at - before, LONGEST_STEP)
