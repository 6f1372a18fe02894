"""The real process on one core, with the loopback Discord and its players on another."""

import asyncio
import gc
import re
import time
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import click
import psutil

from tests.support.loopback import BotProcess, LoopbackDiscord
from tests.support.loopback.process import FROM_SCRATCH
from tests.support.pages import Tab
from tests.support.process.playing import start

PING_SECONDS = 10
"""A real page pings after so long a silence, so the simulated ones do."""
_CORES = psutil.Process().cpu_affinity() if hasattr(psutil.Process, "cpu_affinity") else []


class Rig:
    def __init__(self, discord, bot):
        self.discord, self.bot, self.seats = discord, bot, []

    async def start(self):
        """Seconds until the bot is ready."""
        began = time.perf_counter()
        _pin(_CORES[-1:])  # The bot inherits this.
        await self.bot.start()
        _pin(_CORES[:1])
        self.process = psutil.Process(self.bot.pid)
        return time.perf_counter() - began

    @property
    def cpu_ms(self):
        """Every thread, in user and system time. This is Linux's id for that process's clock."""
        return 1000 * time.clock_gettime(~self.bot.pid << 3 | 2)

    async def cpu_ms_at_rest(self):
        """The same, once the bot has done all that it had to do."""
        while True:
            before = self.cpu_ms
            await asyncio.sleep(0.004)
            states = Path(f"/proc/{self.bot.pid}/task").glob("*/stat")
            if self.cpu_ms == before and all(") S " in one.read_text() for one in states):
                return before

    async def cpu_ms_a_shot(self):
        """The mean CPU of a shot by buttons, over a whole game."""
        (seat,), shots = await self.seat(1, guilds=1), 0
        before = await self.cpu_ms_at_rest()
        while seat.is_playing:
            await seat.shoot()
            await self.cpu_ms_at_rest()
            shots += 1
        return (self.cpu_ms - before) / shots

    @property
    def loop_cpu_ms(self):
        main = next(thread for thread in self.process.threads() if thread.id == self.process.pid)
        return (main.user_time + main.system_time) * 1000

    @property
    def resident_mb(self):
        return self.process.memory_info().rss / 1e6

    @property
    def complaints(self):
        lines = self.bot.log.splitlines()
        return [line for line in lines if " INFO " not in line] + self.discord.violations

    async def seat(self, count, guilds=20, kind=None):
        """Players with a Classic game against Expert each: by buttons, or of another `kind`."""
        channels = [self.discord.add_guild().add_channel() for _ in range(guilds)]
        users = (self.discord.add_user() for _ in range(count))
        seats = [(kind or Seat)(user, channels[n % guilds], n) for n, user in enumerate(users)]
        self.seats += seats
        for first in range(0, count, 10):
            await asyncio.gather(*(seat.begin() for seat in seats[first : first + 10]))
        return seats


class Seat:
    """A player who sweeps the columns, in a random order."""

    def __init__(self, user, channel, seed):
        self.user, self.channel, self.rng = user, channel, Random(seed)
        self._order = self.rng.sample("ABCDEFGHIJ", 10)

    @property
    def is_playing(self):
        return self.board.buttons[0].label != "Rematch"

    async def begin(self):
        self.board = await start(self.user, self.channel, level="expert")

    async def aim(self):
        """Tap the first open column, unless its squares are on offer. Return the taps made."""
        self._column = min(self._keys("[A-J]"), key=self._order.index)
        if self._keys(f"{self._column}[0-9]+"):
            return []
        return [await self.user.click(self.board, self._column).answered(120)]

    def fire(self):
        return self.user.click(self.board, self._keys(f"{self._column}[0-9]+")[0])

    async def shoot(self):
        return [*await self.aim(), await self.fire().answered(120)]

    def _keys(self, pattern):
        labels = (one.label for one in self.board.buttons if not one.disabled)
        return [label for label in labels if re.fullmatch(pattern, label)]


class PageSeat:
    """A player who fires at random on the touch board, where games are private."""

    def __init__(self, user, channel, seed):
        self.user, self.channel, self.rng, self.tab = user, channel, Random(seed), None
        self._line, self._spoke_at = asyncio.Lock(), 0

    @property
    def is_playing(self):
        return self.tab.scene["step"] != "over"

    async def begin(self):
        await self.ask_for_link()
        await self.open()
        async with self._speaking():
            await self.tab.place()

    async def ask_for_link(self):
        panel = await self.user.slash(self.channel, "seabattle new", level="expert", private=True)
        answer = await self.user.click(panel.message, "Open board")
        self._link = answer.message.button("Open board").url

    async def open(self):
        async with self._speaking():
            self.tab = await Tab(self._link.partition("#")[0]).follow(self._link)
        self._pinging = asyncio.create_task(self._ping_when_quiet())

    async def shoot(self):
        began = time.monotonic()
        async with self._speaking():
            answer = await self.tab.fire(self.rng.choice(self.tab.untried))
        assert answer["type"] == "game", answer
        return [SimpleNamespace(answer_seconds=time.monotonic() - began, deferred=False)]

    async def reconnect(self):
        async with self._speaking():
            await self.tab.socket.close()
            await self.tab.connect()
            await self.tab.do("open", subject=self.tab.scene["subject"])

    async def leave(self):
        self._pinging.cancel()
        await self.tab.socket.close()
        await self.tab.http.close()

    async def _ping_when_quiet(self):
        while True:
            await asyncio.sleep(self._spoke_at + PING_SECONDS - time.monotonic())
            if time.monotonic() >= self._spoke_at + PING_SECONDS:
                async with self._speaking():
                    await self.tab.do("ping")

    @asynccontextmanager
    async def _speaking(self):
        async with self._line:
            self._spoke_at = time.monotonic()
            yield
            self.tab.received.clear()


@asynccontextmanager
async def rig(data_dir=None, env=None, command=FROM_SCRATCH):
    # The loopback Discord keeps every request, so a full collection of its garbage can take
    # seconds, which would count as the bot's. It therefore has one now, and none while measuring.
    gc.collect()
    gc.set_threshold(*gc.get_threshold()[:2], 10**9)
    with TemporaryDirectory(prefix="seabattle-bench-") as scratch:
        folder = Path(data_dir or scratch)
        async with LoopbackDiscord() as discord, BotProcess(discord, folder, env, command) as bot:
            yield (bench := Rig(discord, bot))
            for seat in bench.seats:
                if isinstance(seat, PageSeat):
                    await seat.leave()


def run_chosen(*measures):
    """Run the measurements named on the command line, or all of them."""
    by_name = {one.__name__: one for one in measures}

    @click.command(help="Run the named measurements, or all of them.")
    @click.argument("names", nargs=-1, type=click.Choice(list(by_name)))
    def main(names):
        for name in names or by_name:
            asyncio.run(by_name[name]())

    main()


def p99(values):
    return quantiles(values, n=100, method="inclusive")[-1]


def _pin(cores):
    if len(_CORES) > 1:
        psutil.Process().cpu_affinity(cores)
