"""Noticing when the wall clock jumps, by comparing it with one that cannot."""

import time
from datetime import datetime

SMALLEST_STEP = 5
"""In seconds. Less than this is drift, or the time between reading the two clocks."""
DOUBT_SECONDS = 300
"""A clock that has jumped ahead and stayed there this long is believed: the machine slept."""


class ClockWatch:
    def __init__(self) -> None:
        self._offset: float | None = None
        self._doubted_until = 0.0

    @property
    def trusts_the_date(self) -> bool:
        """While it does not, nothing is posted, expired or deleted because of the date."""
        return time.monotonic() >= self._doubted_until

    def start(self, now: datetime) -> None:
        if self._offset is None:
            self._offset = now.timestamp() - time.monotonic()

    def has_stepped(self, now: datetime) -> bool:
        """Since this was last asked."""
        if self._offset is None:
            return False
        before, self._offset = self._offset, now.timestamp() - time.monotonic()
        if abs(self._offset - before) < SMALLEST_STEP:
            return False
        self._doubted_until = time.monotonic() + DOUBT_SECONDS if self._offset > before else 0.0
        return True
