"""Reproduce the figures in benchmarks/README.md.

    python benchmarks/opponents.py [PART...] [--games N] [--seed N]

Times are the CPU time of one thread. The strength parts play the same games as
`seabattle simulate` does with the same seed.
"""

from collections.abc import Callable, Iterator
from itertools import count, islice
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev
from time import thread_time

import click
import numpy as np

from seabattle.ai import chances, choose_shot, review_shots
from seabattle.ai.probability.counting import EFFORT, count_fleets
from seabattle.ai.probability.habits import rim_contact
from seabattle.ai.probability.positions import Position
from seabattle.ai.review.scoring import REVIEW_EFFORT
from seabattle.ai.simulation import deal_fleets, hunt_fleets, use_one_blas_thread
from seabattle.engine import (
    CLASSIC,
    GRID,
    TEN,
    Chart,
    Fleet,
    Game,
    Level,
    Rules,
    RuleSet,
    answer,
    clashes,
    format_fleet,
    placements,
    random_fleet,
    rules_for,
)

LEVELS = [level for level in Level if level is not Level.NEMESIS]
"""Nemesis is measured by nemesis.py."""
TOUCHING = rules_for(RuleSet.CLASSIC, touching=True)
FIVE_SHIPS = {
    "Classic": CLASSIC,
    "Classic, touching": TOUCHING,
    "Grid": GRID,
    "Grid, not touching": rules_for(RuleSet.GRID, touching=False),
}
TEN_SHIPS = {"Ten": TEN, "Ten, touching": rules_for(RuleSet.TEN, touching=True)}
"""These are measured by ten.py."""
RULES = FIVE_SHIPS | TEN_SHIPS


def rim_fleets(rules: Rules, games: int, seed: int) -> Iterator[tuple[int, Fleet]]:
    """Numbered fleets, uniformly random among those with every ship along the rim."""
    rng = Random(f"rim {seed}")
    along = [
        [ship for ship in placements(kind, rules.size) if rim_contact(ship, rules.size) == 1]
        for kind in rules.ships
    ]
    drawn = (tuple(map(rng.choice, along)) for _ in count())
    return enumerate(islice((fleet for fleet in drawn if not clashes(rules, fleet)), games), 1)


def hunts(level: Level, rules: Rules, games: int, seed: int) -> Iterator[Chart]:
    return (chart for _, chart in hunt_fleets(level, rules, deal_fleets(rules, games, seed), seed))


def scattered_hits(rules: Rules, rng: Random, spare: int) -> Chart:
    """All but `spare` squares of each ship hit, or fewer; half the time in a huddled fleet."""

    def spread(fleet: Fleet) -> float:
        return float(np.var([square for ship in fleet for square in ship.squares], axis=0).sum())

    fleet = min((random_fleet(rules, rng) for _ in range(rng.choice([1, 300]))), key=spread)
    chart = Chart(rules)
    for ship in fleet:
        for square in rng.sample(ship.squares, max(ship.kind.length - spare, 0)):
            chart = chart.after(answer(rules, fleet, chart.tried, square))
    return chart


def mean_and_error(values: list[float]) -> str:
    return f"{fmean(values):.2f} ± {stdev(values) / sqrt(len(values)):.2f}"


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    start = thread_time()
    action(*arguments)
    return 1000 * (thread_time() - start)


def print_strength(levels: list[Level], games: int, seed: int) -> None:
    for level in levels:
        for name, rules in FIVE_SHIPS.items():
            shots = [float(len(chart.shots)) for chart in hunts(level, rules, games, seed)]
            print(f"{level}, {name}: {mean_and_error(shots)} shots")


def levels(games: int, seed: int) -> None:
    print_strength([level for level in LEVELS if level is not Level.EXPERT], games, seed)


def expert(games: int, seed: int) -> None:
    print_strength([Level.EXPERT], games, seed)


def rim(games: int, seed: int) -> None:
    for name, rules in islice(FIVE_SHIPS.items(), 2):
        played = hunt_fleets(Level.EXPERT, rules, rim_fleets(rules, games, seed), seed)
        shots = [float(len(chart.shots)) for _, chart in played]
        print(f"expert, {name}, all along the rim: {mean_and_error(shots)} shots")


def first_mover(games: int, seed: int) -> None:
    rng, wins = Random(seed), []
    for _ in range(games):
        game = Game.start(GRID, (random_fleet(GRID, rng), random_fleet(GRID, rng)))
        while game.winner is None:
            game = game.fire(game.turn, choose_shot(Level.MEDIUM, game.target_of(game.turn), rng))
        wins.append(100.0 * (game.winner == 0))
    print(f"Grid, Medium against Medium: the first to fire wins {mean_and_error(wins)}%")


def timed_expert_moves(rules: Rules, games: int, seed: int) -> list[float]:
    rng, times = Random(seed), []
    for _, fleet in deal_fleets(rules, games, seed):
        chart = Chart(rules)
        while chart.afloat:
            start = thread_time()
            square = choose_shot(Level.EXPERT, chart, rng)
            times.append(1000 * (thread_time() - start))
            chart = chart.after(answer(rules, fleet, chart.tried, square))
    return times


def move_time(games: int, seed: int) -> None:
    for name, rules in FIVE_SHIPS.items():
        times = timed_expert_moves(rules, games, seed)
        median, p99 = np.percentile(times, [50, 99])
        print(
            f"{name}: mean {fmean(times):.2f} ms, median {median:.2f}, "
            f"p99 {p99:.2f}, most {max(times):.0f}"
        )


def chances_time(games: int, seed: int) -> None:
    rng = Random(seed)
    print(f"empty Classic board: {milliseconds(chances, Chart(CLASSIC)):.0f} ms")
    for spare in (1, 2, 3):
        charts = [scattered_hits(TOUCHING, rng, spare) for _ in range(games)]
        times = [milliseconds(chances, chart) for chart in charts]
        print(
            f"{len(charts[0].open_hits)} open hits among touching ships: "
            f"median {np.median(times):.0f} ms, most {max(times):.0f}"
        )


def chances_error(games: int, seed: int) -> None:
    """The worst square of sampled positions, from real games and with scattered hits."""
    rng = Random(seed)
    for name, rules in FIVE_SHIPS.items():
        charts = [scattered_hits(rules, rng, rng.choice([2, 3])) for _ in range(games // 4)]
        for level in (Level.EASY, Level.MEDIUM, Level.HARD):
            for chart in hunts(level, rules, games // 4, seed):
                second_sinking = [at for at, shot in enumerate(chart.shots) if shot.sunk][1]
                charts.append(chart.before(rng.randint(0, second_sinking)))
        errors = []
        for position in map(Position.of, charts):
            counts = [count_fleets(position, effort) for effort in (EFFORT, REVIEW_EFFORT)]
            exact = counts[0] if counts[0].exact else count_fleets(position, inf)
            errors.append([100 * abs(each.chance - exact.chance).max() for each in counts])
        hint, review = np.max(errors, axis=0)
        print(f"{name}: {hint:.2f} points at worst in a hint, {review:.2f} in a review")


def reviews(games: int, seed: int) -> None:
    all_luck = []
    for level in LEVELS:
        accuracy, luck, seconds = [], [], []
        for chart in hunts(level, CLASSIC, games, seed):
            start = thread_time()
            review = review_shots(chart)
            seconds.append(thread_time() - start)
            accuracy.append(review.accuracy)
            luck.append(review.luck)
        all_luck += luck
        print(
            f"{level}: accuracy {mean_and_error(accuracy)}, luck {mean_and_error(luck)}, "
            f"median {np.median(seconds):.2f} s, most {max(seconds):.2f}"
        )
    print(f"all levels: luck {mean_and_error(all_luck)}")


def fleet_counts(games: int, seed: int) -> None:
    for name, rules in FIVE_SHIPS.items():
        print(f"{name}: {count_fleets(Position.of(Chart(rules)), inf).fleets:,.0f} legal fleets")


# Each part, and the number of games or positions behind its published figures.
PARTS: dict[str, tuple[Callable[[int, int], None], int]] = {
    "move-time": (move_time, 300),
    "chances-time": (chances_time, 200),
    "chances-error": (chances_error, 60),
    "fleet-counts": (fleet_counts, 1),
    "reviews": (reviews, 60),
    "first-mover": (first_mover, 100_000),
    "levels": (levels, 20_000),
    "expert": (expert, 20_000),
    "rim": (rim, 20_000),
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--games", type=click.IntRange(min=4), help="Fewer, for a quick look.")
@click.option("--seed", default=1, show_default=True)
@click.option(
    "--print-rim-fleets",
    type=click.Choice(["apart", "touching"]),
    help="Only print the rim fleets, for `seabattle simulate --fleets`.",
)
def main(parts: list[str], games: int | None, seed: int, print_rim_fleets: str | None) -> None:
    """Measure the computer. With no parts named, run them all: about 40 minutes."""
    if print_rim_fleets:
        rules = TOUCHING if print_rim_fleets == "touching" else CLASSIC
        for _, fleet in rim_fleets(rules, games or PARTS["rim"][1], seed):
            print(format_fleet(fleet))
        return
    use_one_blas_thread()
    for name in parts or PARTS:
        part, usual_games = PARTS[name]
        print(f"# {name}", flush=True)
        part(games or usual_games, seed)


if __name__ == "__main__":
    main()
