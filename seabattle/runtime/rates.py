"""Limiting how often something may happen. Times are seconds on a monotonic clock."""

import time
from collections.abc import MutableMapping

from seabattle.language import plural_phrase
from seabattle.model.refusals import LimitReached
from seabattle.runtime.caches import expiring


class Bucket:
    """A token bucket: it allows a burst, and a steady rate after it."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst_seconds = burst / per_second
        self._full_at = 0.0

    def wait_for(self, cost: float, now: float) -> float:
        """Seconds until this much may be spent."""
        owed = max(self._full_at - now, 0) + cost / self._per_second
        return max(owed - self._burst_seconds - 1e-3, 0)

    def spend(self, cost: float, now: float) -> None:
        self._full_at = max(self._full_at, now) + cost / self._per_second


class RateLimit:
    """How many commands and taps each member may make, on all front ends together."""

    def __init__(self, per_minute: int = 0) -> None:
        """A `per_minute` of 0 means no limit."""
        self._per_minute = per_minute
        self._buckets: MutableMapping[int, Bucket] = expiring(60)

    def count(self, user_id: int) -> None:
        """Count one of a member's actions, or refuse it if they are over the limit."""
        if not self._per_minute:
            return
        bucket = self._buckets.get(user_id) or Bucket(self._per_minute / 60, self._per_minute)
        if bucket.wait_for(1, now := time.monotonic()):
            raise LimitReached(
                plural_phrase(
                    "That's over {count} tap a minute. Wait a few seconds, then carry on.",
                    "That's over {count} taps a minute. Wait a few seconds, then carry on.",
                    self._per_minute,
                )
            )
        bucket.spend(1, now)
        self._buckets[user_id] = bucket
