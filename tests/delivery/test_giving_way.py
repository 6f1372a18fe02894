"""Which requests go first, and how long a channel is left alone after it refuses one."""

import asyncio
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count, pairwise
from types import SimpleNamespace

import discord
import pytest

from bot.delivery import requests
from bot.delivery.failures import UPLOADS_LIMITED, Code, Undelivered
from bot.delivery.requests import BURST, LOW_PRIORITY_A_SECOND, Requests, low_priority
from seabattle.model import Place
from seabattle.runtime.uptime import Uptime

HERE, ELSEWHERE = Place(5, 6), Place(5, 7)
UNEXPLAINED = 40333


class Wire:
    """Real `Requests` on a clock that jumps to the next sleeper, and a record of what went out."""

    def __init__(self):
        self.now, self.sent = 1000.0, []
        self.requests = Requests(None, Uptime())
        self._sleepers, self._numbers = [], count()

    async def sleep(self, seconds):
        alarm = asyncio.get_running_loop().create_future()
        seconds = seconds and max(seconds, 1e-9)  # Less would be lost in rounding.
        heappush(self._sleepers, (self.now + seconds, next(self._numbers), alarm))
        await alarm

    async def run(self, *work):
        together = asyncio.gather(*work)
        while not together.done():
            for _ in range(10):
                await asyncio.sleep(0)
            if self._sleepers:
                self.now, _, alarm = heappop(self._sleepers)
                alarm.set_result(None)
        await together

    async def send(self, name, *, after=0, can_wait=False, place=HERE, about=None, refusal=None):
        async def request():
            self.sent.append((name, self.now))
            if refusal:
                status, code = refusal
                response = SimpleNamespace(status=status, reason="")
                raise discord.HTTPException(response, {"code": code})

        await self.sleep(after)
        with low_priority(can_wait):
            await self.requests.make(place, request, about=about)

    async def reaches_discord(self, *, about="post", **options):
        before = len(self.sent)
        with suppress(Undelivered):
            await self.run(self.send("try", about=about, **options))
        return len(self.sent) > before

    def times_of(self, name):
        return [at for one, at in self.sent if one == name]


@pytest.fixture
def wire(monkeypatch):
    wire = Wire()
    clock = SimpleNamespace(monotonic=lambda: wire.now, perf_counter=lambda: wire.now)
    monkeypatch.setattr(requests, "time", clock)
    monkeypatch.setattr("seabattle.runtime.caches.time", clock)
    monkeypatch.setattr(
        requests, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": wire.sleep})
    )
    return wire


async def test_a_correction_goes_behind_requests_that_are_made_while_it_waits(wire):
    await wire.run(
        *(wire.send("ping") for _ in range(20)),
        wire.send("correction", after=0.01, can_wait=True),
        *(wire.send("later ping", after=0.1) for _ in range(20)),
    )
    assert [name for name, _ in wire.sent] == ["ping"] * 20 + ["later ping"] * 20 + ["correction"]


async def test_a_backlog_of_corrections_keeps_to_its_lane_and_delays_no_ping(wire):
    began = wire.now
    await wire.run(
        *(wire.send("correction", can_wait=True) for _ in range(30)), wire.send("ping", after=0.55)
    )
    times = wire.times_of("correction")
    assert times[:BURST] == pytest.approx([began] * BURST, abs=0.002)
    gaps = [later - earlier for earlier, later in pairwise(times[BURST - 1 :])]
    assert gaps == pytest.approx([1 / LOW_PRIORITY_A_SECOND] * (30 - BURST), abs=0.002)
    assert wire.times_of("ping") == pytest.approx([began + 0.55], abs=0.002)


async def test_requests_are_urgent_again_after_a_low_priority_block(wire):
    async def answer():
        wire.sent.append(("ping", wire.now))

    async def correct_and_then_ping():
        await wire.send("correction", can_wait=True)
        await asyncio.gather(*(wire.requests.make(HERE, answer) for _ in range(20)))

    began = wire.now
    await wire.run(correct_and_then_ping())
    assert wire.times_of("ping")[-1] - began == pytest.approx((21 - BURST) / 45, abs=0.002)


async def test_a_refusing_channel_is_left_alone_for_ever_longer_up_to_ten_minutes(wire):
    for pause in (19, 38, 76, 152, 304, 600, 600):
        assert await wire.reaches_discord(refusal=(403, UNEXPLAINED))
        wire.now += pause - 1
        assert not await wire.reaches_discord()
        wire.now += 1
    assert await wire.reaches_discord()


async def test_one_success_makes_the_next_pause_short_again(wire):
    assert await wire.reaches_discord(refusal=(403, UNEXPLAINED))
    wire.now += 300
    assert await wire.reaches_discord()
    assert await wire.reaches_discord(refusal=(403, UNEXPLAINED))
    wire.now += 20
    assert await wire.reaches_discord()


async def test_a_pause_holds_back_only_that_channels_messages(wire):
    assert await wire.reaches_discord(refusal=(403, UNEXPLAINED))
    assert await wire.reaches_discord(place=ELSEWHERE)
    assert await wire.reaches_discord(about=None)
    assert not await wire.reaches_discord(about="another post")


@pytest.mark.parametrize(
    ("about", "refusal"),
    [
        ("post", (403, Code.NO_PERMISSION)),
        ("post", (403, UPLOADS_LIMITED)),
        ("post", (500, 0)),
        (None, (403, UNEXPLAINED)),
    ],
    ids=["lasting", "uploads", "not a 403", "not a message"],
)
async def test_other_failures_pause_nothing(wire, about, refusal):
    assert await wire.reaches_discord(about=about, refusal=refusal)
    assert await wire.reaches_discord()
