"""A cache that forgets by age. For one that forgets by size alone, use `cachetools.LRUCache`."""

import time
from typing import Any

from cachetools import TTLCache


def expiring(seconds: float, most: int = 100_000) -> TTLCache[Any, Any]:
    """A mapping that drops each entry so many seconds after it was set."""
    # The clock is looked up at each use, so that a simulated one can take its place.
    return TTLCache(most, seconds, timer=lambda: time.monotonic())
