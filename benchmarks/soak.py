"""Kills and spells of trouble while members play: `python -m benchmarks.soak`."""

import asyncio
import re
from collections import Counter
from contextlib import AsyncExitStack, nullcontext
from random import Random

import click

from benchmarks.rig import rig
from seabattle.features.events.tournament import TOURNAMENT
from tests.support.loopback import BotProcess
from tests.support.loopback.process import serving_the_page
from tests.support.postgres import PROGRAMS, running_postgres
from tests.support.process.crowd import Crowd
from tests.support.process.outages import SHORT_TURNS_BOT, Outages

MOST_EXTRA_KILLS = 10
"""A tournament's first shot is a dozen steps away, and on a busy machine each takes a short life.

So a run in which none has been fired goes on, with longer lives.
"""
MOST_EARLY_KILLS = 30
"""Duels at daily pace are first played alone, until each thing that is checked has happened."""


class TwoProcesses:
    """Two bots on PostgreSQL. One has the crowd's server, and the other serves its pages."""

    def __init__(self, first, url, rng):
        first.discord.shard_count = 2
        shared = {"SEABATTLE_DATABASE_URL": url, "SEABATTLE_SHARD_COUNT": 2}
        self.env, self.data_dir, self._rng = first.env | shared, first.data_dir, rng
        second = BotProcess(first.discord, first.data_dir, self.env, prelude=first.prelude)
        second.env["SEABATTLE_SHARD_IDS"] = 1
        first.env = shared | {
            "SEABATTLE_SHARD_IDS": 0,
            "SEABATTLE_WEB_URL": self.env["SEABATTLE_WEB_URL"],
        }
        first.env["SEABATTLE_WEB_PORT"] = serving_the_page()["SEABATTLE_WEB_PORT"]
        self.both = first, second

    @property
    def log(self):
        return "".join(one.log for one in self.both)

    async def start(self):
        """The crowd's process starts last, so that no clock runs while the crowd still rests."""
        for one in reversed(self.both):
            if not one.running:
                await one.start()

    async def kill(self):
        """Kill the crowd's process, and often the pages' too, either with it or just before.

        The crowd rests between lives, so its process must not stay up with the clocks running.
        """
        first, second = self.both
        if (draw := self._rng.random()) < 0.5:
            await second.kill()
        if draw < 0.15:
            await second.start()
        await first.kill()


async def soak(kills, spells, seed, postgres_url=None):
    async with rig(env=serving_the_page(), command=None) as bench, AsyncExitStack() as stack:
        bench.bot.prelude = SHORT_TURNS_BOT
        rng, processes = Random(seed), [bench.bot]
        if postgres_url:
            bench.bot = TwoProcesses(bench.bot, postgres_url, rng)
            processes = [await stack.enter_async_context(one) for one in bench.bot.both]
        crowd = Crowd(bench.discord, bench.bot, rng)
        outages = Outages(bench.discord, bench.bot, crowd.guild, rng)
        early = 0
        while early < MOST_EARLY_KILLS and (not early or await crowd.daily_duels.missing()):
            await crowd.survive_at_daily_pace(longest_life=8)
            early += 1
        await crowd.survive(spells, longest_life=1, outages=outages)
        await crowd.survive(kills, longest_life=2)
        for _ in range(MOST_EXTRA_KILLS):
            if any(row.shots for row in await crowd.store.rows("games") if row.mode == TOURNAMENT):
                break
            await crowd.survive(1, longest_life=12)
            kills += 1
        for one in processes:
            await one.kill()
        finished, shots = await crowd.audit()
        print(f"{early + kills + spells} kills; spells: {dict(Counter(outages.history))}")
        print(f"{shots:,} shots, {len(crowd.posting)} posts; finished games: {dict(finished)}")
        print("No shot is lost, nobody lost on time, each post was made once, and the stats agree.")
        print(crowd.hunts.summary, crowd.events.summary, crowd.pages.summary, sep="\n")
        print(crowd.daily_duels.summary)
        missing = await crowd.daily_duels.missing()
        assert not missing, f"there were no {missing}"
        tournaments = crowd.tournaments
        assert tournaments.shots, "nobody fired in a tournament"
        print(
            f"{tournaments.finished} tournaments of {tournaments.shots:,} shots ended, "
            "with no game repeated or missed."
        )
        entries = re.split(r"\n(?=\d{4}-)", bench.bot.log)
        faults = [one for one in entries if "fault" in one or "Traceback" in one]
        print(*faults + bench.discord.violations or ["No fault was logged."], sep="\n")


@click.command()
@click.option("--kills", default=140, show_default=True, help="Short lives with no other trouble.")
@click.option("--spells", default=60, show_default=True, help="Lives with a spell of trouble.")
@click.option("--seed", default=1, show_default=True)
@click.option("--postgres", is_flag=True, help=f"As two processes, on a server from {PROGRAMS}.")
def main(kills, spells, seed, postgres):
    with running_postgres() if postgres else nullcontext() as server:
        asyncio.run(soak(kills, spells, seed, server and server.new_database()))


if __name__ == "__main__":
    main()
