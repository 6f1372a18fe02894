"""Reproduce the Salvo figures in benchmarks/README.md.

python -m benchmarks.salvo [PART...] [--games N] [--seed N] [--rules NAME] [--opening SHOTS]
"""

from dataclasses import replace
from random import Random
from statistics import fmean

import click
import numpy as np

from benchmarks.opponents import LEVELS, RULES, mean_and_error, milliseconds
from seabattle.ai import choose_salvo, review_shots
from seabattle.ai.simulation import deal_fleets, play_duel, turns_to_sink, use_one_blas_thread
from seabattle.engine import Level, random_fleet

EXPERTS = (Level.EXPERT, Level.EXPERT)


def played(levels, rules, games, seed):
    for game in range(games):
        rng = Random(f"duel {seed} {game}")
        yield play_duel(levels, rules, (random_fleet(rules, rng), random_fleet(rules, rng)), rng)


def turns(rules, games, seed):
    for level in LEVELS:
        needed = [
            turns_to_sink(level, rules, fleet, Random(f"shots {seed} {line}"), shots_a_turn=5)
            for line, fleet in deal_fleets(rules, games, seed)
        ]
        yield f"{level} needs {mean_and_error(needed)} turns of five shots"


def duels(rules, games, seed):
    wins, lengths = [], []
    for game in played(EXPERTS, rules, games, seed):
        wins.append(100.0 * (game.winner == 0))
        lengths.append(len(game.final_view().salvos_of(game.winner)))
    yield (
        f"opening with {rules.opening_salvo}, the first Expert wins {mean_and_error(wins)}%, "
        f"and the winner takes {mean_and_error(lengths)} turns"
    )


def against_hard(rules, games, seed):
    wins = [
        100.0 * (game.winner == side)
        for side, levels in enumerate([(Level.EXPERT, Level.HARD), (Level.HARD, Level.EXPERT)])
        for game in played(levels, rules, games // 2, f"{seed} {side}")
    ]
    yield f"Expert beats Hard in {mean_and_error(wins)}%, firing first in half"


def salvo_time(rules, games, seed):
    times, rng = [], Random(seed)
    for game in played(EXPERTS, rules, games, seed):
        answered = 0
        for count in game.final_view().salvos_of(0):
            chart = game.target_of(0).before(answered)
            due = min(5, len(chart.open_water))
            times.append(milliseconds(choose_salvo, Level.EXPERT, chart, due, rng))
            answered += count
    p99 = np.percentile(times, 99)
    yield f"five shots take a mean of {fmean(times):.1f} ms, p99 {p99:.1f}, most {max(times):.1f}"


def reviews(rules, games, seed):
    all_luck = []
    for level in LEVELS:
        found = [
            review_shots(game.target_of(0), game.final_view().salvos_of(0))
            for game in played((level, level), rules, games, f"{seed} {level}")
        ]
        all_luck += [review.luck for review in found]
        yield f"{level} has an accuracy of {mean_and_error([one.accuracy for one in found])}"
    yield f"luck is {mean_and_error(all_luck)}"


# Each part, and the number of games behind its published figures.
PARTS = {
    "turns": (turns, 2000),
    "duels": (duels, 4000),
    "against-hard": (against_hard, 1000),
    "time": (salvo_time, 100),
    "reviews": (reviews, 60),
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--games", type=click.IntRange(min=4), help="Fewer, for a quick look.")
@click.option("--seed", default=1, show_default=True)
@click.option("--rules", "names", type=click.Choice(list(RULES)), multiple=True)
@click.option("--opening", type=click.IntRange(1, 10), help="Try another opening salvo.")
def main(parts, games, seed, names, opening):
    use_one_blas_thread()
    for part, usual_games in map(PARTS.get, parts or PARTS):
        for name in names or RULES:
            rules = replace(RULES[name], salvo=True, extra_shot=False)
            rules = replace(rules, opening_salvo=opening) if opening else rules
            for line in part(rules, games or usual_games, seed):
                print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
