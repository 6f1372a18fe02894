"""Kills and spells of trouble while members play: `python -m benchmarks.soak`."""

import asyncio
from collections import Counter
from random import Random

import click

from benchmarks.rig import rig
from tests.process.crowd import Crowd
from tests.process.mischief import HURRIED_BOT, Mischief


async def soak(kills, spells, seed):
    async with rig(command=None) as bench:
        bench.bot.prelude = HURRIED_BOT
        rng = Random(seed)
        crowd = Crowd(bench.discord, bench.bot, rng)
        mischief = Mischief(bench.discord, bench.bot, crowd.guild, rng)
        await crowd.survive(spells, longest_life=1, mischief=mischief)
        await crowd.survive(kills, longest_life=2)
        finished, shots = await crowd.audit()
        print(f"{kills + spells} kills; spells: {dict(Counter(mischief.cast))}")
        print(f"{shots:,} shots, {len(crowd.posting)} posts; finished games: {dict(finished)}")
        print("No shot is lost, nobody lost on time, each post was made once, and the stats agree.")
        print(crowd.hunts.summary, crowd.evening.summary, sep="\n")
        knockouts = crowd.knockouts
        assert knockouts.shots, "nobody fired in a tournament"
        print(
            f"{knockouts.finished} tournaments of {knockouts.shots:,} shots ended, "
            "with no game repeated or missed."
        )
        faults = [
            line for line in bench.bot.log.splitlines() if "fault" in line or "Traceb" in line
        ]
        print(*faults + bench.discord.violations or ["No fault was logged."], sep="\n")


@click.command()
@click.option("--kills", default=140, show_default=True, help="Short lives with no other trouble.")
@click.option("--spells", default=60, show_default=True, help="Lives with a spell of trouble.")
@click.option("--seed", default=1, show_default=True)
def main(kills, spells, seed):
    asyncio.run(soak(kills, spells, seed))


if __name__ == "__main__":
    main()
