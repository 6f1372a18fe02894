"""Reproduce Nemesis's figures in benchmarks/README.md.

    python -m benchmarks.nemesis [PART...] [--members N] [--rules NAME]

Member n plays the same games as `seabattle simulate --level nemesis --member KIND --seed n`.
`benchmarks/tuning.py` keeps to other seeds.
"""

from random import Random
from statistics import fmean
from time import thread_time

import click
import numpy as np

from benchmarks.opponents import RULES, mean_and_error
from seabattle.ai import choose_shot, remember
from seabattle.ai.nemesis import MOST_FLEETS
from seabattle.ai.simulated_members import MEMBERS, hide_fleets
from seabattle.ai.simulation import hunt_fleets, play_out, turns_to_sink, use_one_blas_thread
from seabattle.engine import Chart, Level, answer

COUNTED = 6
"""Games that count for each member. They are the earliest, and so the hardest to foretell."""
LEVELS = (Level.NEMESIS, Level.EXPERT)


def first_counted(kind):
    return 10 if kind == "three" else 4


def fleets_of(kind, rules, games, seed):
    return [fleet for _, fleet in hide_fleets(kind, rules, games, seed)]


def habits(rules, seeds):
    """A member's games are alike, so errors are worked out between members."""
    for kind in MEMBERS:
        first, means = first_counted(kind), {level: [] for level in LEVELS}
        for seed in seeds:
            fleets = list(hide_fleets(kind, rules, first + COUNTED - 1, seed))
            for level in LEVELS:
                played = list(hunt_fleets(level, rules, fleets, seed))[first - 1 :]
                means[level].append(fmean(len(chart.shots) for _, chart in played))
        figures = ", ".join(f"{level} {mean_and_error(means[level])}" for level in LEVELS)
        yield f"{kind}, from game {first}: {figures} shots"


def bluff(rules, seeds):
    shots = {level: [] for level in LEVELS}
    for seed in seeds:
        memory = remember(rules, fleets_of("repeats", rules, 10, seed))
        for fleet in fleets_of("random", rules, COUNTED, seed):
            for level in LEVELS:
                shots[level].append(len(play_out(level, rules, fleet, Random(seed), memory).shots))
    figures = ", ".join(f"{level} {mean_and_error(shots[level])}" for level in LEVELS)
    yield f"a random fleet after ten of the same: {figures} shots"


def salvo(rules, seeds):
    for kind in ("repeats", "mixes", "rim", "random"):
        turns = {level: [] for level in LEVELS}
        for seed in seeds:
            *earlier, fleet = fleets_of(kind, rules, 4, seed)
            memory = remember(rules, earlier)
            for level in LEVELS:
                turns[level].append(turns_to_sink(level, rules, fleet, Random(seed), 5, memory))
        figures = ", ".join(f"{level} {mean_and_error(turns[level])}" for level in LEVELS)
        yield f"{kind}, game 4: {figures} turns of five shots"


def timed_moves(level, rules, fleet, rng, earlier):
    """Each move's CPU in milliseconds. The first includes making the memory, as in the bot."""
    chart, times, start = Chart(rules), [], thread_time()
    memory = remember(rules, earlier) if level is Level.NEMESIS else None
    while chart.afloat:
        square = choose_shot(level, chart, rng, memory)
        times.append(1000 * (thread_time() - start))
        chart = chart.after(answer(rules, fleet, chart.tried, square))
        start = thread_time()
    return times


def move_time(rules, seeds):
    for kind in ("random", "repeats", "moves", "rim", "middle", "left"):
        history = fleets_of(kind, rules, 1000 + len(seeds), 1)
        times = {level: [] for level in LEVELS}
        for seed, game in zip(seeds, range(1000, len(history)), strict=True):
            for level in LEVELS:
                earlier = history[:game]
                times[level] += timed_moves(level, rules, history[game], Random(seed), earlier)
        ours, experts = (fmean(times[level]) for level in LEVELS)
        yield (
            f"{kind}, after 1,000 games ({MOST_FLEETS} remembered): mean {ours:.2f} ms, "
            f"p99 {np.percentile(times[Level.NEMESIS], 99):.1f}; Expert {experts:.2f} ms; "
            f"{ours / experts:.1f} times"
        )


# Each part, and the number of members or games behind its published figures.
PARTS = {
    "move-time": (move_time, 300),
    "habits": (habits, 100),
    "bluff": (bluff, 100),
    "salvo": (salvo, 300),
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--members", type=click.IntRange(2, 9999), help="Fewer, for a quick look.")
@click.option("--rules", "name", type=click.Choice(list(RULES)), default="Classic")
def main(parts, members, name):
    use_one_blas_thread()
    for part, usual_members in map(PARTS.get, parts or PARTS):
        for line in part(RULES[name], range(1, (members or usual_members) + 1)):
            print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
