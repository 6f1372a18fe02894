"""What every use case needs: the database, the time, randomness and threads to think on."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from random import Random
from typing import ParamSpec, TypeVar

from seabattle.sessions.uptime import Uptime
from seabattle.storage.database import Database

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    """Threads for one kind of CPU work, kept off the event loop."""

    def __init__(self, name: str, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._pool, partial(work, *args, **kwargs))

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


@dataclass
class Context:
    database: Database
    now: Callable[[], datetime]
    rng: Random
    secret: bytes = field(repr=False)
    """Made at first start. It decides the daily fleets."""
    uptime: Uptime = field(default_factory=Uptime)
    quick: Workers = field(default_factory=lambda: Workers("turns", 2))
    """For the milliseconds of a turn: the computer's shot, a picture, a hint."""
    slow: Workers = field(default_factory=lambda: Workers("analysis", 1))
    """For reviews and par, which queue here so that no turn waits behind them."""
    making_puzzle: asyncio.Lock = field(default_factory=asyncio.Lock)

    def token(self) -> str:
        """128 random bits, in hexadecimal."""
        return f"{self.rng.getrandbits(128):032x}"
