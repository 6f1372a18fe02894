"""Whether skill beats attendance over a month: `python -m benchmarks.seasons`."""

from datetime import date
from random import Random
from statistics import fmean

import click

from seabattle.ai.simulation import mean_shots, play_out, use_one_blas_thread
from seabattle.engine import CLASSIC, Level, random_fleet
from seabattle.features.daily.puzzles import PAR_SEEDS
from seabattle.features.daily.seasons import Span, points_for, total_of
from seabattle.times.days import Puzzle

DAYS, EXPERTS_DAYS = 31, 22


def play_day(rng):
    """Expert's points and Normal's on one new fleet, whose par is set as a daily's is."""
    fleet = random_fleet(CLASSIC, rng)
    seeds = [rng.getrandbits(64) for _ in range(PAR_SEEDS)]
    par = round(mean_shots(Level.EXPERT, CLASSIC, fleet, seeds))
    hunts = (play_out(level, CLASSIC, fleet, rng) for level in (Level.EXPERT, Level.NORMAL))
    return [points_for(len(hunt.shots), Puzzle(date.min, par)) for hunt in hunts]


def draw_month(days, rng):
    """Both totals. Normal plays every day, and Expert only some."""
    experts, normals = zip(*rng.sample(days, DAYS), strict=True)
    return total_of(experts[:EXPERTS_DAYS], Span.MONTH), total_of(normals, Span.MONTH)


@click.command()
@click.option("--fleets", default=600, type=click.IntRange(DAYS), show_default=True)
@click.option("--months", default=10_000, type=click.IntRange(1), show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(fleets, months, seed):
    """Have both levels hunt real daily fleets, then draw each month's 31 from those."""
    use_one_blas_thread()
    rng = Random(seed)
    days = [play_day(rng) for _ in range(fleets)]
    totals = [draw_month(days, rng) for _ in range(months)]
    share = sum(expert > normal for expert, normal in totals) / months
    expert, normal = map(fmean, zip(*totals, strict=True))
    print(f"Expert on {EXPERTS_DAYS} days: {expert:.0f} points. Normal on {DAYS}: {normal:.0f}.")
    print(f"Expert finishes ahead in {share:.2%} of {months:,} months, from {fleets} fleets.")


if __name__ == "__main__":
    main()
