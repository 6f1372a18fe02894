"""Running edits and pings in background tasks, so that the next tap need not wait for them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, MutableMapping

from seabattle.engine import Refusal
from seabattle.model import HeldUp, StorageUnavailable, UnreadableGame
from seabattle.model.refusals import NoGame
from seabattle.runtime.caches import expiring

log = logging.getLogger(__name__)

PACE_SECONDS = 10
"""The least time between edits of a message whose players are looking at the touch board."""
MOST_PACED_A_TICK = 10
"""Each such edit costs more than a shot on the page, so with many pages they come less often."""
Work = Callable[[], Awaitable[None]]


class Background:
    """Runs work in tasks, one at a time for each key. Newer work replaces any that is waiting."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, asyncio.Task[None]] = {}
        self._next: dict[Hashable, Work] = {}
        self._cooling_down: MutableMapping[Hashable, bool] = expiring(PACE_SECONDS)
        self._paced: dict[Hashable, Work] = {}
        self._room = MOST_PACED_A_TICK

    def __contains__(self, key: Hashable) -> bool:
        return key in self._tasks

    def start(self, key: Hashable, work: Work) -> None:
        self._next[key] = work
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run(key))

    def start_paced(self, key: Hashable, work: Work, *, at_once: bool = False) -> None:
        """Like `start`, but wait `PACE_SECONDS` or more after this key's last work."""

        async def work_then_cool_down() -> None:
            try:
                await work()
            finally:
                self._cooling_down[key] = True

        if at_once or (self._room > 0 and not (key in self._tasks or key in self._cooling_down)):
            self._room -= 1
            self._paced.pop(key, None)
            self.start(key, work_then_cool_down)
        else:
            self._paced[key] = work

    def put_off(self, key: Hashable) -> None:
        """Have this key's paced work wait for a whole `PACE_SECONDS` from now."""
        self._cooling_down[key] = True

    def tick(self) -> None:
        """Start the paced work whose wait is over, the longest waiting first."""
        self._room = MOST_PACED_A_TICK
        for key, work in list(self._paced.items()):
            if self._room <= 0:
                break
            self.start_paced(key, work)

    async def wait_for(self, key: Hashable) -> None:
        if task := self._tasks.get(key):
            await asyncio.wait([task])

    async def finish(self, seconds: float) -> None:
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=seconds)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, key: Hashable) -> None:
        try:
            while work := self._next.pop(key, None):
                try:
                    await work()
                except NoGame:
                    pass  # Its player deleted their data while the work was waiting.
                except (HeldUp, StorageUnavailable, UnreadableGame, Refusal) as failure:
                    log.warning("%s is held up: %s", _label(key), failure)
                except Exception:
                    log.exception("%s: fault", _label(key))
        finally:
            del self._tasks[key]


def _label(key: Hashable) -> object:
    """What to log for a key. Of a tuple that is only the first part, as the rest may be an id."""
    return key[0] if isinstance(key, tuple) else key
