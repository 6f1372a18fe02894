"""What every part of the core needs: the database, the time, randomness, threads and the feed."""

import asyncio
import hmac
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from seabattle.db.database import Database
from seabattle.language import phrase
from seabattle.model.refusals import NotNow
from seabattle.runtime.feed import Feed
from seabattle.runtime.idle import IdleTimer
from seabattle.runtime.rates import RateLimit
from seabattle.runtime.threads import Workers
from seabattle.runtime.touch_board import TouchBoard
from seabattle.runtime.uptime import Uptime
from seabattle.runtime.venue import Venue

T = TypeVar("T")


@dataclass
class Context:
    database: Database
    now: Callable[[], datetime]
    rng: Random
    secret: bytes = field(repr=False)
    """A random key, made at first start. Secret values are derived from it."""
    uptime: Uptime = field(default_factory=Uptime)
    turn_workers: Workers = field(default_factory=lambda: Workers("turns", 2))
    """Threads for a turn's quick work: the computer's shot, and a picture."""
    analysis_workers: Workers = field(default_factory=lambda: Workers("analysis", 1))
    """A thread for slow work, so that no turn waits behind it."""
    venue: Venue = field(default_factory=Venue)
    touch_board: TouchBoard | None = None
    """None if the host has it switched off."""
    feed: Feed = field(default_factory=Feed)
    rate_limit: RateLimit = field(default_factory=RateLimit)
    idle_timer: IdleTimer = field(default_factory=IdleTimer)
    locks: WeakValueDictionary[Hashable, asyncio.Lock] = field(
        default_factory=WeakValueDictionary, init=False
    )
    """The lock of each game and post in use, by the game's id or the post's key."""

    kept: dict[object, Any] = field(default_factory=dict, init=False, repr=False)
    """The value of each `PerContext`."""
    _waiting: dict[int, list[datetime]] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        self.database.listeners.add(self.feed.announce)

    def acting(self, user_id: int) -> AbstractContextManager[None]:
        """Apply the rate limit and pause idle work. A front end wraps every action in this."""
        self.rate_limit.count(user_id)
        return self.idle_timer.action()

    @contextmanager
    def waiting(self, user_id: int) -> Iterator[None]:
        """Count a member as waiting on the bot. A front end wraps all its work for them in this."""
        own = self._waiting.setdefault(user_id, [])
        own.append(since := self.now())
        try:
            yield
        finally:
            own.remove(since)
            if not own:
                del self._waiting[user_id]

    def waiting_since(self, user_id: int) -> datetime | None:
        """When a member's earliest unanswered action arrived, if they have one."""
        return min(self._waiting.get(user_id, ()), default=None)

    def sign(self, text: str) -> bytes:
        """Return a hash of some text that only this installation can make.

        Begin the text with a word for its purpose, so that no hash serves for another.
        """
        return hmac.digest(self.secret, text.encode(errors="replace"), "sha256")

    def offers_touch_board(self, guild_id: int) -> bool:
        """Whether both the host and this server's managers have the touch board switched on."""
        return self.touch_board is not None and guild_id not in self.touch_board.off_in

    def require_touch_board(self, guild_id: int) -> TouchBoard:
        """Return the touch board, or refuse if it is switched off here or has no address."""
        if not (self.touch_board and self.offers_touch_board(guild_id)):
            raise NotNow(phrase("The touch board is switched off. The buttons still work."))
        self.touch_board.require_url()
        return self.touch_board

    def token(self) -> str:
        """128 random bits, in hexadecimal."""
        return f"{self.rng.getrandbits(128):032x}"


class PerContext(Generic[T]):
    """A value, such as a cache, that a module keeps for each running bot."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make

    def of(self, context: Context) -> T:
        if self not in context.kept:
            context.kept[self] = self._make()
        value: T = context.kept[self]
        return value

    def set(self, context: Context, value: T) -> None:
        context.kept[self] = value


def lock_of(context: Context, key: Hashable) -> asyncio.Lock:
    """The lock that keeps a game's or a post's messages in order, within this process."""
    return context.locks.setdefault(key, asyncio.Lock())
