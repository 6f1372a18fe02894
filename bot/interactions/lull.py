"""Telling when nobody has used the bot for a while."""

import time

LONG_SECONDS: float = 30


class Lull:
    def __init__(self) -> None:
        self._under_way = 0
        self._began_at = time.monotonic()

    @property
    def is_long(self) -> bool:
        return not self._under_way and time.monotonic() - self._began_at >= LONG_SECONDS

    def tap_began(self) -> None:
        self._under_way += 1

    def tap_ended(self) -> None:
        self.interrupt()
        self._under_way -= 1

    def interrupt(self) -> None:
        self._began_at = time.monotonic()
