"""Queues for work that can wait, so that it never holds up a shot."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import inf

from seabattle.language import phrase
from seabattle.model.refusals import Busy
from seabattle.runtime.context import Context, PerContext

GIVE_WAY_SECONDS = 0.25
"""The longest that a job waits for shots under way, so that a busy bot's queues still move."""


class JobQueue:
    """Runs one job at a time, each after waiting a moment for any shots under way.

    Declare one at module level for each kind of work, so that no kind waits behind another.
    `most` limits the jobs waiting or running, and `most_each` those of one asker. Choose `most`
    so that the last job starts within about ten seconds.
    """

    def __init__(self, most: float = inf, most_each: float = inf) -> None:
        self.most, self.most_each = most, most_each
        self._lock = PerContext(asyncio.Lock)
        self._askers = PerContext[list[int]](list)

    def length(self, context: Context) -> int:
        """The number of jobs waiting or running."""
        return len(self._askers.of(context))

    @asynccontextmanager
    async def slot(self, context: Context, asker: int) -> AsyncIterator[None]:
        """Wait in the queue, then run the block. Past a limit, raise `Busy` at once.

        `asker` is a member's id or a server's.
        """
        askers = self._askers.of(context)
        if self.most_each == 1 and asker in askers:
            raise Busy(phrase("Your last one is still being worked out. It will be here shortly."))
        if len(askers) >= self.most or askers.count(asker) >= self.most_each:
            raise Busy(phrase("I'm busy with a lot of these just now. Try again in a few seconds."))
        askers.append(asker)
        try:
            async with self._lock.of(context):
                await context.turn_workers.until_idle(GIVE_WAY_SECONDS)
                yield
        finally:
            askers.remove(asker)
