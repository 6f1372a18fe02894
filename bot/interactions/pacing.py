"""How fast a member may tap, and how fast a crowd is told that the bot is busy."""

import asyncio
import time
from collections.abc import Hashable
from contextlib import suppress

from discord.app_commands import Cooldown

from bot.delivery.bucket import Bucket
from seabattle.sessions.workers import Workers

DOUBLE_TAP_SECONDS = 10
BUSY_ANSWER_GAP = 0.002
LONGEST_BUSY_WAIT = 1.25
"""Seconds. Much longer, and the answer would have to be deferred."""


class Throttle:
    """A bucket for each member, holding a minute's clicks. 0 a minute means no limit."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._buckets: dict[int, Bucket] = {}

    def allows(self, user_id: int) -> bool:
        if not self.per_minute:
            return True
        bucket = self._buckets.setdefault(user_id, Bucket(self.per_minute / 60, self.per_minute))
        if bucket.wait_for(1, now := time.monotonic()):
            return False
        bucket.spend(1, now)
        return True

    def sweep(self) -> None:
        now = time.monotonic()
        self._buckets = {key: one for key, one in self._buckets.items() if not one.is_full(now)}


class RecentTaps:
    """Tells the second half of a double tap from a new tap."""

    def __init__(self) -> None:
        self._cooldowns: dict[Hashable, Cooldown] = {}

    def is_repeat(self, tap: Hashable) -> bool:
        cooldown = self._cooldowns.setdefault(tap, Cooldown(1, DOUBLE_TAP_SECONDS))
        return cooldown.update_rate_limit(time.monotonic()) is not None

    def forget(self, tap: Hashable) -> None:
        self._cooldowns.pop(tap, None)

    def sweep(self) -> None:
        now, waiting = time.monotonic(), self._cooldowns.items()
        self._cooldowns = {tap: one for tap, one in waiting if not one.get_tokens(now)}


class BusyAnswers:
    """Lines up the answers to a crowd, behind turns. Sent at once, they would hold up a shot."""

    def __init__(self, turns: Workers) -> None:
        self.waiting = 0
        self._turns = turns
        self._line = asyncio.Lock()

    async def wait_in_line(self) -> None:
        self.waiting += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_BUSY_WAIT), self._line:
                    await self._turns.until_idle(LONGEST_BUSY_WAIT)
                    await asyncio.sleep(BUSY_ANSWER_GAP)
        finally:
            self.waiting -= 1
