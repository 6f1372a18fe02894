"""Rates: how fast a member may click, and how fast background work may call Discord."""

from datetime import datetime


class Bucket:
    """Allows a burst, and a steady rate after it."""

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
