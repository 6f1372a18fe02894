"""Kills and spells of trouble while members play: `python -m benchmarks.soak`.

Each round is a new installation, which is checked at its end. Every kind of activity must happen
in a round's second half, and its last life goes on until each has.
"""

import asyncio
import re
import shutil
import time
import traceback
from collections import ChainMap, Counter
from contextlib import AsyncExitStack, nullcontext, suppress
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import click

from tests.support.loopback import BotProcess, LoopbackDiscord
from tests.support.loopback.forking import preload
from tests.support.loopback.process import serving_the_page
from tests.support.postgres import PROGRAMS, running_postgres
from tests.support.process.crowd import Crowd
from tests.support.process.outages import TURN_SECONDS, Outages, hurried_bot, slowness
from tests.support.process.playing import LONGEST_WAIT

REQUESTS_IN_A_LIFE = 5, 125
"""The fewest and the most that the bot sends to Discord before it is killed."""
_OVERTAKEN = re.compile(r"(callback|@original): attachment \d+ is not on the message")
"""A redraw overtook a tap. The bot expects this refusal, and answers again without the picture."""


class TwoProcesses:
    """Two bots on PostgreSQL. One has the crowd's server, and the other serves its pages."""

    def __init__(self, discord, data_dir, url, rng):
        discord.shard_count = 2
        self.env = serving_the_page() | {"SEABATTLE_DATABASE_URL": url, "SEABATTLE_SHARD_COUNT": 2}
        self.data_dir, self.prelude, self._rng = data_dir, "", rng
        own_port = {"SEABATTLE_WEB_PORT": serving_the_page()["SEABATTLE_WEB_PORT"]}
        self._both = BotProcess(discord, data_dir), BotProcess(discord, data_dir)
        for shard, (one, own) in enumerate(zip(self._both, (own_port, {}), strict=True)):
            one.env = ChainMap(own | {"SEABATTLE_SHARD_IDS": shard}, self.env)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for one in self._both:
            await one.kill()

    @property
    def log(self):
        return "".join(one.log for one in self._both)

    async def start(self, timeout):
        """The crowd's process starts last, so that no clock runs while the crowd still rests."""
        for one in reversed(self._both):
            if not one.running:
                one.prelude = self.prelude
                await one.start(timeout)

    async def kill(self):
        """Kill the crowd's process, and often the pages' too, either with it or just before.

        The crowd rests between lives, so its process must not stay up with the clocks running.
        """
        first, second = self._both
        if (draw := self._rng.random()) < 0.5:
            await second.kill()
        if draw < 0.15:
            await second.start(LONGEST_WAIT)
        await first.kill()


class Round:
    def __init__(self, crowd):
        self.crowd, self.rng = crowd, crowd.rng
        self.outages = Outages(crowd.discord, crowd.bot, crowd.guild, crowd.rng)
        self.late, self._halfway = [], Counter()
        """The kinds of activity that the last life had to wait for."""

    async def run(self, kills, spells):
        """Kill the bot so many times, check everything, and return what happened."""
        lives = [self._a_spell] * spells + [self._a_while] * (kills - spells - 1)
        self.rng.shuffle(lives)
        for number, until in enumerate([*lives, self._until_all_has_happened]):
            if number and number == kills // 2:
                self._halfway = Counter(await self.crowd.happened())
            self._allow_for_load()
            await self.crowd.live(until)
        await self.crowd.audit()
        entries = re.split(r"\n(?=\d{4}-)", self.crowd.bot.log)
        faults = [one for one in entries if "fault" in one or "Traceback" in one]
        faults += [one for one in self.crowd.discord.violations if not _OVERTAKEN.search(one)]
        assert not faults, "\n".join(faults)
        assert not (missing := await self._missing()), f"the second half had no {missing}"
        spelled = {
            f"spells of {name}": times for name, times in Counter(self.outages.history).items()
        }
        return await self.crowd.happened() | spelled

    def _allow_for_load(self):
        crowd = self.crowd
        crowd.slower = slowness()
        crowd.bot.prelude, crowd.discord.deadline = hurried_bot(crowd.slower), 3 * crowd.slower

    async def _a_while(self):
        await self.crowd.until_requests(self.rng.randint(*REQUESTS_IN_A_LIFE))

    async def _a_spell(self):
        """The kill may come in the middle of it."""
        await self._a_while()
        turn = TURN_SECONDS * self.crowd.slower
        with suppress(TimeoutError):
            await asyncio.wait_for(self.outages.spell(turn), self.rng.uniform(turn / 3, 4 * turn))
            await asyncio.sleep(turn / 2)  # Long enough for a forfeit to follow from it.

    async def _until_all_has_happened(self):
        self.late = await self._missing()
        await self._a_while()
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT * self.crowd.slower):
                while await self._missing():
                    await asyncio.sleep(1)

    async def _missing(self):
        happened = await self.crowd.happened()
        return [name for name, times in happened.items() if times <= self._halfway[name]]


async def soak(kills, spells, seed, postgres_url):
    """One round. Its folder, with the log and any SQLite file, is kept if it fails."""
    rng, folder, began = Random(seed), mkdtemp(prefix="seabattle-soak-"), time.monotonic()
    print(f"Seed {seed}, in {folder}: ", end="", flush=True)
    async with LoopbackDiscord() as discord, AsyncExitStack() as stack:
        if postgres_url:
            bot = TwoProcesses(discord, Path(folder), postgres_url, rng)
        else:
            bot = BotProcess(discord, folder, serving_the_page())
        await stack.enter_async_context(bot)
        one = Round(await stack.enter_async_context(Crowd(discord, bot, rng)))
        happened = await one.run(kills, spells)
    shutil.rmtree(folder)
    print(f"{kills} kills passed in {time.monotonic() - began:.0f} s.")
    print(f"  Its last life waited for: {', '.join(one.late) or 'nothing'}.", flush=True)
    return happened


@click.command()
@click.option("--rounds", default=1, show_default=True, help="Each has the next seed.")
@click.option("--kills", default=100, show_default=True, type=click.IntRange(1), help="In a round.")
@click.option("--spells", default=10, show_default=True, help="Of those, with a spell of trouble.")
@click.option("--seed", default=1, show_default=True)
@click.option("--postgres", is_flag=True, help=f"As two processes, on a server from {PROGRAMS}.")
def main(rounds, kills, spells, seed, postgres):
    if spells >= kills:
        raise click.UsageError("--spells must be fewer than --kills.")
    preload("tests.support.postgres", "tests.support.process.crowd")
    happened, failed = Counter(), []
    with running_postgres() if postgres else nullcontext() as server:
        for own_seed in range(seed, seed + rounds):
            url = server and server.new_database()
            try:
                happened += asyncio.run(soak(kills, spells, own_seed, url))
            except Exception:  # The other rounds are still worth running.
                traceback.print_exc()
                failed.append(own_seed)
    if failed:
        raise click.ClickException(f"The rounds with these seeds failed: {failed}")
    print(*(f"{times:>9,}  {name}" for name, times in happened.items()), sep="\n")
    print(
        f"{rounds * kills:,} kills. No shot was lost, nobody lost on time, each post was made once,"
    )
    print("the stats, arenas and careers equal a recount, and no fault was logged.")


if __name__ == "__main__":
    main()
