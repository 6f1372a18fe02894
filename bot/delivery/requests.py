"""Requests made with the bot's own token: paced, never cancelled, and within Discord's limits."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator, MutableMapping
from contextlib import contextmanager
from contextvars import ContextVar
from http import HTTPStatus
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord

from seabattle.model import Place
from seabattle.runtime.caches import expiring
from seabattle.runtime.rates import Bucket
from seabattle.runtime.uptime import Uptime

from .failures import TIMEOUT_SECONDS, UPLOADS_LIMITED, Code, Undelivered, delivering, note_refusal

T = TypeVar("T")

REQUESTS_A_SECOND, BURST = 45, 4
"""The pace of requests, under Discord's 50 a second for the bot. Answers to taps do not count."""
REFUSALS_A_SECOND, REFUSAL_BURST = 4, 400
"""The limit on refused requests: 2,800 in ten minutes. At 10,000, Discord blocks the address."""

_COUNTED_AS_REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS)


LOW_PRIORITY_A_SECOND = 10
_FIRST_PAUSE, _LONGEST_PAUSE = 19, 600
"""Seconds for which a channel is left alone after a 403 that is not known to last."""

_is_low_priority = ContextVar("low_priority", default=False)


@contextmanager
def low_priority(can_wait: bool = True) -> Iterator[None]:
    """Requests made in this block go behind all others, such as pings and daily posts."""
    token = _is_low_priority.set(can_wait)
    try:
        yield
    finally:
        _is_low_priority.reset(token)


class Requests:
    def __init__(self, client: discord.Client, uptime: Uptime) -> None:
        self._client = client
        self._uptime = uptime
        self._pace = Bucket(REQUESTS_A_SECOND, BURST)
        self._low_priority_pace = Bucket(LOW_PRIORITY_A_SECOND, BURST)
        self._refusals = Bucket(REFUSALS_A_SECOND, REFUSAL_BURST)
        self._refusing: MutableMapping[Place, tuple[float, float]] = expiring(2 * _LONGEST_PAUSE)
        """By channel: since when it has refused, and until when it is left alone."""
        self._under_way: dict[asyncio.Future[Any], float] = {}
        self._latest: WeakValueDictionary[Hashable, asyncio.Future[Any]] = WeakValueDictionary()
        self.token_revoked = asyncio.Event()

    @property
    def longest_wait(self) -> float:
        """Seconds for which the oldest unanswered request has been going."""
        now = time.monotonic()
        return now - min([now, *self._under_way.values()])

    def stop_pacing(self) -> None:
        """Send requests without spacing them out, for a simulated Discord with no rate limit."""
        self._pace = self._low_priority_pace = Bucket(math.inf, BURST)

    async def make(
        self,
        place: Place,
        request: Callable[[], Awaitable[T]],
        timeout: float = TIMEOUT_SECONDS,
        about: Hashable = None,
    ) -> T:
        """Make a request, and wait up to `timeout` seconds for it. It is never cancelled.

        `about` names the message that it sends or edits. It is refused while an earlier request
        for that message is still running.
        """
        if not place.has_bot:
            raise Undelivered("the bot is not there", Code.NO_ACCESS, is_permanent=True)
        if (earlier := self._latest.get(about)) and not earlier.done():
            held_up = Undelivered("an earlier request for that message is still going")
            held_up.pending_request = earlier
            raise held_up
        cost = self._cost
        if self._refusals.wait_for(cost, time.monotonic()):
            raise Undelivered("Discord has refused too many requests lately")
        now = time.monotonic()
        since, until = self._refusing.get(place, (now, now))
        if about and now < until:
            raise Undelivered("that channel has refused a request lately")
        try:
            answer = await self._send(request, cost, timeout, is_edit=isinstance(about, int))
        except Undelivered as failure:
            is_unexplained = not failure.is_permanent and failure.code != UPLOADS_LIMITED
            if about and failure.status == HTTPStatus.FORBIDDEN and is_unexplained:
                self._refusing[place] = since, now + min(now - since + _FIRST_PAUSE, _LONGEST_PAUSE)
            note_refusal(place.guild_id, failure)
            if about and failure.pending_request:
                self._latest[about] = failure.pending_request
            if failure.status in _COUNTED_AS_REFUSALS:
                self._refusals.spend(cost, time.monotonic())
            if failure.status == HTTPStatus.UNAUTHORIZED:
                await self._check_token(cost)
            # A server that Discord has lost for now looks like one that the bot is shut out of.
            failure.is_permanent &= not self._uptime.is_unavailable(place.guild_id)
            raise
        if about:
            self._refusing.pop(place, None)
        return answer

    async def _send(
        self,
        request: Callable[[], Awaitable[T]],
        cost: float,
        timeout: float,
        *,
        is_edit: bool = False,
    ) -> T:
        if _is_low_priority.get():
            await self.wait_behind_others()
        wait = self._pace.wait_for(cost, now := time.perf_counter())
        self._pace.spend(cost, now)
        await asyncio.sleep(wait)
        task: asyncio.Future[Any] = asyncio.ensure_future(request())
        # One message's edits can be limited for many minutes, which is no sign of a stall.
        self._under_way[task] = math.inf if is_edit else time.monotonic()
        task.add_done_callback(self._finished)
        try:
            async with delivering(timeout):
                # Cancelled while it waits out a global rate limit, discord.py never sends again.
                answer: T = await asyncio.shield(task)
                return answer
        except Undelivered as failure:
            failure.pending_request = None if task.done() else task
            raise

    @property
    def _cost(self) -> float:
        """What a request takes of the limits, which processes share by their number of shards."""
        shards = self._uptime.serving
        return shards.total / max(len(shards.ids), 1)

    async def wait_behind_others(self) -> None:
        """Wait for a low-priority request's turn, and then until no other request is queueing."""
        cost = self._cost
        wait = self._low_priority_pace.wait_for(cost, now := time.perf_counter())
        self._low_priority_pace.spend(cost, now)
        await asyncio.sleep(wait)
        while wait := self._pace.wait_for(min(cost, BURST), time.perf_counter()):
            await asyncio.sleep(wait)

    def _finished(self, task: asyncio.Future[Any]) -> None:
        del self._under_way[task]
        if not task.cancelled():
            task.exception()  # Taken, so that asyncio does not log one that nobody waited for.

    async def _check_token(self, cost: float) -> None:
        """After a 401, make another request. Only a second 401 means the token is revoked."""
        try:
            await self._send(self._client.application_info, cost, TIMEOUT_SECONDS)
        except Undelivered as failure:
            if failure.status == HTTPStatus.UNAUTHORIZED:
                self._uptime.interrupt()
                self.token_revoked.set()
