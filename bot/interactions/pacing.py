"""Telling a crowd that the bot is busy, without holding up anyone's shot."""

import asyncio
from contextlib import suppress

from seabattle.runtime.threads import Workers

BUSY_ANSWER_GAP = 0.002
LONGEST_BUSY_WAIT = 1.25
"""The most seconds that a "busy" answer waits. Much longer, and it would have to be deferred."""


class BusyAnswers:
    """Spaces out "busy" answers and lets shots go first, so that a crowd delays no shot."""

    def __init__(self, turns: Workers) -> None:
        self.waiting = 0
        self._turns = turns
        self._line = asyncio.Lock()

    async def wait_in_line(self) -> None:
        self.waiting += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(LONGEST_BUSY_WAIT), self._line:
                    await self._turns.until_idle(LONGEST_BUSY_WAIT)
                    await asyncio.sleep(BUSY_ANSWER_GAP)
        finally:
            self.waiting -= 1
