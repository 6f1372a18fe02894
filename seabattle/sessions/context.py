"""What every part of the core needs: the database, the time, randomness, threads and the feed."""

import asyncio
from collections.abc import Callable, Hashable, MutableMapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from seabattle.ai import Memory
from seabattle.model.passes import TouchBoard
from seabattle.sessions.feed import Feed
from seabattle.sessions.uptime import Uptime
from seabattle.sessions.venue import Venue
from seabattle.storage.database import Database
from seabattle.workers.caches import expiring
from seabattle.workers.lull import Lull
from seabattle.workers.queues import Queues
from seabattle.workers.rates import RateLimit
from seabattle.workers.threads import Workers


@dataclass
class Context:
    database: Database
    now: Callable[[], datetime]
    rng: Random
    secret: bytes = field(repr=False)
    """A random key, made at first start. It decides the daily fleets."""
    uptime: Uptime = field(default_factory=Uptime)
    turn_workers: Workers = field(default_factory=lambda: Workers("turns", 2))
    """Threads for a turn's quick work: the computer's shot, and a picture."""
    analysis_workers: Workers = field(default_factory=lambda: Workers("analysis", 1))
    """A thread for hints, reviews and par, so that no turn waits behind them."""
    making_puzzle: asyncio.Lock = field(default_factory=asyncio.Lock)
    venue: Venue = field(default_factory=Venue)
    touch_board: TouchBoard | None = None
    feed: Feed = field(default_factory=Feed)
    rate_limit: RateLimit = field(default_factory=RateLimit)
    lull: Lull = field(default_factory=Lull)
    queues: Queues = field(init=False)
    locks: WeakValueDictionary[Hashable, asyncio.Lock] = field(
        default_factory=WeakValueDictionary, init=False
    )
    """The lock of each game and post in use, by the game's id or the post's key."""
    current_games: LRUCache[int, tuple[int, int]] = field(
        default_factory=lambda: LRUCache(10_000), init=False
    )
    """By member: the channel and game last stored as current, so that most taps store nothing."""
    memories: LRUCache[int, Memory | None] = field(
        default_factory=lambda: LRUCache(200), init=False
    )
    """Nemesis's memory of its opponent's fleets, by game. Each is about 70 kB."""
    reviews: LRUCache[Hashable, Any] = field(default_factory=lambda: LRUCache(8), init=False)
    """The latest reviews, so that turning a page does not work one out again."""
    languages: MutableMapping[int, str | None] = field(
        default_factory=lambda: expiring(60), init=False
    )
    """Each member's chosen language, kept for only a minute as another process may change it."""

    def __post_init__(self) -> None:
        self.queues = Queues(self.turn_workers)
        self.database.listeners.add(self.feed.announce)

    def acting(self, user_id: int) -> AbstractContextManager[None]:
        """Apply the rate limit and pause idle work. A front end wraps every action in this."""
        self.rate_limit.count(user_id)
        return self.lull.interrupted()

    def token(self) -> str:
        """128 random bits, in hexadecimal."""
        return f"{self.rng.getrandbits(128):032x}"
