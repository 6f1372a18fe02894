"""Noticing when nobody has played for a while, so that spare work can be done."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

IDLE_AFTER_SECONDS: float = 30


class IdleTimer:
    def __init__(self) -> None:
        self._actions = 0
        self.reset()

    @property
    def is_idle(self) -> bool:
        """True if no action is under way and none has ended lately. Any thread may read it."""
        return not self._actions and time.monotonic() - self._reset_at >= IDLE_AFTER_SECONDS

    def reset(self) -> None:
        self._reset_at = time.monotonic()

    @contextmanager
    def action(self) -> Iterator[None]:
        """Count the bot as busy for as long as this block runs."""
        self._actions += 1
        try:
            yield
        finally:
            self.reset()
            self._actions -= 1
