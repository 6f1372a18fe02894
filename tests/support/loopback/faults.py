"""Planned faults: requests that fail, are cut off, or are held."""

import asyncio
from fnmatch import fnmatchcase

from .wire import Refusal


class Fault:
    """`hits` counts the requests that met it. `release()` ends it, and lets a held request go."""

    def __init__(self, method, glob, times, after_applying, refusal=None, holds=False):
        self.method, self.glob, self.times, self.hits = method, glob, times, 0
        self.after_applying, self.refusal, self.holds = after_applying, refusal, holds
        self._reached, self._released = asyncio.Event(), asyncio.Event()

    @property
    def reached(self):
        return asyncio.wait_for(self._reached.wait(), 10)

    def release(self):
        self.times = 0
        self._released.set()

    async def strike(self, apply):
        """The response to give in place of `apply()`, or None to cut the connection."""
        self.hits += 1
        response = apply() if self.after_applying else None
        self._reached.set()
        if self.holds:
            await self._released.wait()
            return response if self.after_applying else apply()
        return self.refusal.response() if self.refusal else None


class Faults:
    """With `after_applying`, the request takes effect and only its answer goes wrong."""

    def __init__(self):
        self._faults = []

    def fail(self, method, glob, *, status=None, code=0, times=1, after_applying=False, **limit):
        """Answer with an error. The status defaults to Discord's for the code, or else to 500.

        A 429 may be given `retry_after` and `is_global`. The method may be a glob too.
        """
        return self._plan(
            Fault(method, glob, times, after_applying, Refusal(code, status, **limit))
        )

    def drop(self, method, glob, *, times=1, after_applying=False):
        """Cut the connection. aiohttp clients repeat a GET, PUT or DELETE once by themselves."""
        return self._plan(Fault(method, glob, times, after_applying))

    def hold(self, method, glob, *, after_applying=False):
        """Keep one request waiting until `release()`, which applies it even if its sender died."""
        return self._plan(Fault(method, glob, 1, after_applying, holds=True))

    def clear_faults(self):
        while self._faults:
            self._faults.pop().release()

    def fault_for(self, method, path):
        for fault in self._faults:
            if (
                fault.hits < fault.times
                and fnmatchcase(method, fault.method)
                and fnmatchcase(path, fault.glob)
            ):
                return fault
        return None

    def _plan(self, fault):
        self._faults.append(fault)
        return fault
