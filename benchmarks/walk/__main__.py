"""Walk a usual installation and one ten times its size, and print each step's CPU, worst first.

Two real processes take turns, a round at a time. Each round is in another server, so no member's
figures are in any cache. The first round only warms up. A figure is the median of the others.
"""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

import bot.features
import bot.web.features  # noqa: F401  It declares the page's commands.
from benchmarks import seeding
from benchmarks.rig import rig
from benchmarks.walk.jobs import time_jobs
from benchmarks.walk.rounds import walk
from bot.interactions.actions import ACTIONS
from bot.web.commands import COMMANDS
from tests.support.loopback.process import serving_the_page

SCALES = 1, 10
SHOT = "a shot by buttons"
MOST_SHOTS, MOST_GROWTH = 5, 1.5


def size_at(scale, servers):
    usual = {"members": 100, "games": 1000 * servers, "history": 100, "days": 36}
    return seeding.Size(servers, **{name: scale * count for name, count in usual.items()})


async def measure(rounds, with_jobs):
    """Every step's CPU in each round, by its name and then by scale."""
    costs = defaultdict(lambda: defaultdict(list))
    async with AsyncExitStack() as stack:
        benches = {}
        for scale in SCALES:
            folder = Path(stack.enter_context(TemporaryDirectory()))
            await seeding.seed(folder, size_at(scale, rounds + 1))
            benches[scale] = bench = await stack.enter_async_context(
                rig(folder, serving_the_page())
            )
            for number in range(rounds + 1):
                bench.discord.add_guild().id = seeding.server_id(number)
            await bench.start()
            costs["seabattle run, until ready"][scale].append(bench.cpu_ms)
        for number in range(rounds + 1):
            for scale, bench in benches.items():
                found = {SHOT: await bench.cpu_ms_a_shot(), **await walk(bench, number, scale)}
                for name, cost in found.items() if number else ():
                    costs[name][scale].append(cost)
        for scale, bench in benches.items():
            print(*bench.complaints[:10], sep="\n")
            for name, cost in (await time_jobs(bench.bot) if with_jobs else {}).items():
                costs[name][scale].append(cost)
    return costs


def report(costs):
    rows = {
        name: [median(by_scale[scale]) for scale in SCALES]
        for name, by_scale in costs.items()
        if len(by_scale) == len(SCALES)
    }
    shot = rows[SHOT][0]
    print(f"{'Step':44} {'ms':>8} {'shots':>7} {'tenfold':>8} {'growth':>7}")
    for name, (usual, large) in sorted(rows.items(), key=lambda row: -max(row[1])):
        marks = [
            "!" * is_over for is_over in (usual > MOST_SHOTS * shot, large > MOST_GROWTH * usual)
        ]
        figures = f"{usual:8.1f} {usual / shot:6.1f}{marks[0]:1} {large:8.1f} {large / usual:6.2f}"
        print(f"{name:44} {figures}{marks[1]}")
    taken = {tuple(name.replace("form ", "button ").split()[:2]) for name in rows}
    declared = {*(("button", one) for one in ACTIONS), *(("page", one) for one in COMMANDS)}
    print("Not reached:", ", ".join(map(" ".join, sorted(declared - taken))) or "none")


@click.command(help=__doc__)
@click.option("--rounds", default=5, show_default=True)
@click.option("--jobs/--no-jobs", default=True, help="Whether to time the command line too.")
def main(rounds, jobs):
    report(asyncio.run(measure(rounds, jobs)))


if __name__ == "__main__":
    main()
