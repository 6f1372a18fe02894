"""What every use case needs: the database, the time, randomness and threads to think on."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from weakref import WeakValueDictionary

from seabattle.ai import Memory
from seabattle.sessions.queues import Queues
from seabattle.sessions.uptime import Uptime
from seabattle.sessions.workers import Workers
from seabattle.storage.database import Database


@dataclass
class Context:
    database: Database
    now: Callable[[], datetime]
    rng: Random
    secret: bytes = field(repr=False)
    """Made at first start. It decides the daily fleets."""
    uptime: Uptime = field(default_factory=Uptime)
    turn_workers: Workers = field(default_factory=lambda: Workers("turns", 2))
    """For the milliseconds of a turn: the computer's shot, and a picture."""
    analysis_workers: Workers = field(default_factory=lambda: Workers("analysis", 1))
    """For hints, reviews and par, so that no turn waits behind them."""
    making_puzzle: asyncio.Lock = field(default_factory=asyncio.Lock)
    queues: Queues = field(init=False)
    game_locks: WeakValueDictionary[int, asyncio.Lock] = field(
        default_factory=WeakValueDictionary, init=False
    )
    tournament_locks: WeakValueDictionary[int, asyncio.Lock] = field(
        default_factory=WeakValueDictionary, init=False
    )
    current_games: OrderedDict[tuple[int, int], int] = field(
        default_factory=OrderedDict, init=False
    )
    """By member and channel: what was last stored, so that most taps need not store it again."""
    memories: OrderedDict[int, Memory | None] = field(default_factory=OrderedDict, init=False)
    """By game: what Nemesis made of its member's history, so that it is read only once."""
    languages: dict[int, str | None] = field(default_factory=dict, init=False)
    """By member. It is emptied each minute, since another process may change one."""

    def __post_init__(self) -> None:
        self.queues = Queues(self.turn_workers)

    def token(self) -> str:
        """128 random bits, in hexadecimal."""
        return f"{self.rng.getrandbits(128):032x}"
