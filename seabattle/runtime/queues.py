"""Queues for work that can wait, so that it never holds up a shot."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from seabattle.language import phrase
from seabattle.model.refusals import Busy
from seabattle.runtime.threads import Workers

GIVE_WAY_SECONDS = 0.25
"""The longest that a job waits for shots under way, so that a busy bot's queues still move."""


class Line:
    """Runs one job at a time, each after waiting a moment for any shots under way."""

    def __init__(self, turns: Workers) -> None:
        self._turns = turns
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._lock:
            await self._turns.until_idle(GIVE_WAY_SECONDS)
            yield


class Queue:
    """A `Line` with limits, in all and for each asker. Past them, it raises `Busy`."""

    def __init__(self, turns: Workers, most: int, most_each: int = 1) -> None:
        self._line = Line(turns)
        self._most, self._most_each = most, most_each
        self._held: Counter[int] = Counter()

    @asynccontextmanager
    async def turn(self, asker: int) -> AsyncIterator[None]:
        """Wait in the queue, then run the block. `asker` is a member's id or a server's."""
        if self._most_each == 1 and self._held[asker]:
            raise Busy(phrase("Your last one is still being worked out. It will be here shortly."))
        if self._held[asker] >= self._most_each or self._held.total() >= self._most:
            raise Busy(phrase("I'm busy with a lot of these just now. Try again in a few seconds."))
        self._held[asker] += 1
        try:
            async with self._line.turn():
                yield
        finally:
            self._held -= Counter([asker])


class Queues:
    """Every queue. Each is short enough that its last job starts within about ten seconds.

    Shots under way can add to that.
    """

    def __init__(self, turns: Workers) -> None:
        self.hints = Queue(turns, 100)
        self.reviews = Queue(turns, 25)
        self.rankings = Queue(turns, 60, most_each=20)
        """Its askers are servers, not members."""
        self.stats = Queue(turns, 100)
        self.lists = Queue(turns, 100)
        self.brackets = Queue(turns, 100)
        self.exports = Queue(turns, 4)
        self.training = Queue(turns, 25)
        """For finding a training position."""
        self.answers = Queue(turns, 100, most_each=3)
        """For judging an answer to a training position."""
        self.posts = Line(turns)
        """For reading what a daily post says. The scheduler limits how many wait."""
