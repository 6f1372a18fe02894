"""Let the computer play whole games: for a daily's par, reviews, `simulate` and benchmarks."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, median, stdev

from threadpoolctl import threadpool_limits

from seabattle.ai.levels import choose_salvo, choose_shot
from seabattle.ai.nemesis import MOST_FLEETS, Memory, remember
from seabattle.ai.nemesis.weights import WEIGHTS, Weights
from seabattle.engine import (
    Chart,
    Fleet,
    Game,
    Level,
    Rules,
    Square,
    answer,
    random_fleet,
)


@dataclass(frozen=True)
class Summary:
    """Statistics of the shots needed in some games. A single game has no standard error."""

    games: int
    mean: float
    standard_error: float | None
    fewest: int
    median: float
    most: int


def use_one_blas_thread() -> None:
    """Keep numpy's matrix products on the calling thread, for the rest of the process.

    The computer's matrices are so small that more threads only burn time waiting.
    """
    threadpool_limits(limits=1, user_api="blas")


def play_out(
    level: Level, rules: Rules, fleet: Fleet, rng: Random, memory: Memory | None = None
) -> Chart:
    """Let a level fire until the fleet is sunk, and return the chart, with no fleet on it."""
    chart, tried, afloat = Chart.of(rules, fleet), set[Square](), len(fleet)
    while afloat:
        shot = answer(rules, fleet, tried, choose_shot(level, chart, rng, memory))
        tried.add(shot.square)
        afloat -= shot.sunk is not None
        chart = chart.after(shot)
    return chart


def mean_shots(level: Level, rules: Rules, fleet: Fleet, seeds: Iterable[int | str]) -> float:
    """Return the mean shots that a level needs for a fleet, playing one game for each seed."""
    return fmean(len(play_out(level, rules, fleet, Random(seed)).shots) for seed in seeds)


def turns_to_sink(
    level: Level,
    rules: Rules,
    fleet: Fleet,
    rng: Random,
    shots_a_turn: int,
    memory: Memory | None = None,
) -> int:
    """Count the turns that a level needs to sink a fleet, with a fixed number of shots a turn."""
    chart, turns = Chart.of(rules, fleet), 0
    while chart.afloat:
        turns += 1
        count = min(shots_a_turn, len(chart.open_water))
        for square in choose_salvo(level, chart, count, rng, memory):
            chart = chart.after(answer(rules, fleet, chart.tried, square))
    return turns


def play_duel(
    levels: tuple[Level, Level], rules: Rules, fleets: tuple[Fleet, Fleet], rng: Random
) -> Game:
    """Play a whole game between two levels, with or without Salvo. Side 0 fires first."""
    game = Game.start(rules, fleets)
    while game.winner is None:
        side = game.turn
        salvo = choose_salvo(levels[side], game.target_of(side), game.shots_due, rng)
        game = game.fire_salvo(side, salvo)
    return game


def deal_fleets(rules: Rules, games: int, seed: int) -> Iterator[tuple[int, Fleet]]:
    """Yield uniformly random fleets, numbered from 1 like the lines of a file."""
    for line in range(1, games + 1):
        yield line, random_fleet(rules, Random(f"fleet {seed} {line}"))


def hunt_fleets(
    level: Level,
    rules: Rules,
    fleets: Iterable[tuple[int, Fleet]],
    seed: int,
    weights: Weights = WEIGHTS,
) -> Iterator[tuple[Fleet, Chart]]:
    """Let a level sink each numbered fleet, and yield the fleet with the finished chart.

    A game's shots depend only on the seed, the fleet's number and the answers. Nemesis also
    remembers the fleets before it, as if one member had hidden them all.
    """
    earlier = deque[Fleet](maxlen=MOST_FLEETS)
    for line, fleet in fleets:
        memory = remember(rules, list(earlier), weights) if level is Level.NEMESIS else None
        yield fleet, play_out(level, rules, fleet, shots_rng(seed, line), memory)
        earlier.append(fleet)


def shots_rng(seed: int, line: int) -> Random:
    """Return the random source for the shots of one numbered game."""
    return Random(f"shots {seed} {line}")


def summarise(shots: list[int]) -> Summary:
    """Sum up the shots needed in one or more games."""
    games = len(shots)
    error = stdev(shots) / sqrt(games) if games > 1 else None
    return Summary(games, fmean(shots), error, min(shots), median(shots), max(shots))
