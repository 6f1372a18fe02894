"""Taking every step that a front end offers, and timing each."""

from collections import Counter
from collections.abc import Awaitable, Callable
from typing import NamedTuple

TRIES = 2
"""How often a step is taken in a round. It may be refused in one place and work in another."""


class Step(NamedTuple):
    name: str
    take: Callable[[], Awaitable[list["Step"]]]
    """Takes it, and returns the steps that its answer offers."""
    rank: int = 0
    """Steps that end or switch something off have a rank, and wait for all with a lower one."""


class Crawler:
    """Takes steps depth first. `costs` has the most CPU that each took, in milliseconds."""

    def __init__(self, bench):
        self.bench, self.costs = bench, {}
        self._taken, self._put_off = Counter(), []

    async def timed(self, name, start):
        """Await what `start` returns, and count all that the bot does until it rests again."""
        before = await self.bench.cpu_ms_at_rest()
        answer = await start()
        cost = await self.bench.cpu_ms_at_rest() - before
        self.costs[name] = max(cost, self.costs.get(name, 0))
        return answer

    async def crawl(self, steps, rank=0, *, again=False):
        """With `again`, the first steps are taken however often they have been before."""
        waiting = steps[::-1]
        for step in steps if again else ():
            self._taken[step.name] = 0
        while waiting:
            step = waiting.pop()
            if step.rank > rank:
                self._put_off.append(step)
            elif self._taken[step.name] < TRIES:
                self._taken[step.name] += 1
                waiting += (await step.take())[::-1]

    async def finish(self, up_to=99):
        """Take the steps that were put off."""
        while self._put_off and (rank := min(one.rank for one in self._put_off)) <= up_to:
            steps, self._put_off = self._put_off[::-1], []
            await self.crawl(steps, rank)
