"""Rates: how fast a member may click, and how fast background work may call Discord."""

from collections.abc import Hashable
from datetime import datetime

from discord.app_commands import Cooldown

DOUBLE_TAP_SECONDS = 10


class Bucket:
    """Allows a burst, and a steady rate after it.

    discord.py's `Cooldown` would make someone who has used a minute's taps wait out the minute.
    """

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst_seconds = burst / per_second
        self._full_at = 0.0

    def wait_for(self, cost: float, now: datetime) -> float:
        """Seconds until this much may be spent."""
        owed = max(self._full_at - now.timestamp(), 0) + cost / self._per_second
        return max(owed - self._burst_seconds - 1e-3, 0)

    def spend(self, cost: float, now: datetime) -> None:
        self._full_at = max(self._full_at, now.timestamp()) + cost / self._per_second

    def is_full(self, now: datetime) -> bool:
        return self._full_at <= now.timestamp()


class Throttle:
    """A bucket for each member, holding a minute's clicks. 0 a minute means no limit."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._buckets: dict[int, Bucket] = {}

    def allows(self, user_id: int, now: datetime) -> bool:
        if not self.per_minute:
            return True
        bucket = self._buckets.setdefault(user_id, Bucket(self.per_minute / 60, self.per_minute))
        if bucket.wait_for(1, now):
            return False
        bucket.spend(1, now)
        return True

    def sweep(self, now: datetime) -> None:
        self._buckets = {key: one for key, one in self._buckets.items() if not one.is_full(now)}


class RecentTaps:
    """Tells the second half of a double tap from a new tap."""

    def __init__(self) -> None:
        self._cooldowns: dict[Hashable, Cooldown] = {}

    def is_repeat(self, tap: Hashable, now: datetime) -> bool:
        cooldown = self._cooldowns.setdefault(tap, Cooldown(1, DOUBLE_TAP_SECONDS))
        return cooldown.update_rate_limit(now.timestamp()) is not None

    def forget(self, tap: Hashable) -> None:
        self._cooldowns.pop(tap, None)

    def sweep(self, now: datetime) -> None:
        waiting = self._cooldowns.items()
        self._cooldowns = {tap: one for tap, one in waiting if not one.get_tokens(now.timestamp())}
