"""Kill the bot again and again while members play: `python -m benchmarks.soak`."""

import asyncio
from random import Random

import click

from benchmarks.rig import rig
from tests.process.crowd import Crowd


async def soak(kills, seed):
    async with rig() as bench:
        crowd = Crowd(bench.discord, bench.bot, Random(seed))
        await crowd.survive(kills, longest_life=1)
        finished, shots = await crowd.audit()
        print(f"{kills} kills, {shots:,} shots, finished games: {dict(finished)}")
        print("No shot that was shown is lost; boards and stats agree with the stored games.")
        print(*bench.complaints or ["Nothing was logged above INFO."], sep="\n")


@click.command()
@click.option("--kills", default=200, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(kills, seed):
    asyncio.run(soak(kills, seed))


if __name__ == "__main__":
    main()
