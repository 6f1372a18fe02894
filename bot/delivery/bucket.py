"""A rate. Times are seconds on a monotonic clock."""


class Bucket:
    """Allows a burst, and a steady rate after it.

    discord.py's `Cooldown` would make someone who has used a minute's taps wait out the minute.
    """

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

    def is_full(self, now: float) -> bool:
        return self._full_at <= now
