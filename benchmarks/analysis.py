"""The CPU of a hint and of a review: `python -m benchmarks.analysis [OTHER_CHECKOUT]`.

Each checkout is measured in a process of its own, using only released names. They take
turns, a game at a time, so that drift in the machine's speed falls on both alike. Every game
is new to the process, so a cache helps only as much as it would in play.
"""

import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from itertools import accumulate
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

import click

RULES = {
    "Classic": ("classic", False),
    "Classic, touching": ("classic", True),
    "Grid": ("grid", True),
}
EXPERT_HUNTS = 4


def enter(checkout):
    """Make a new process import the bot from a checkout."""
    sys.path.insert(0, str(checkout))
    from renderers import warm_up
    from seabattle.ai.simulation import use_one_blas_thread

    use_one_blas_thread()
    warm_up()


def battle(name, level, seed):
    """A finished game between two players of one level."""
    from seabattle.ai import choose_shot
    from seabattle.engine import Game, RuleSet, random_fleet, rules_for

    (rule_set, touching), rng = RULES[name], Random(seed)
    rules = rules_for(RuleSet(rule_set), touching)
    game = Game.start(rules, (random_fleet(rules, rng), random_fleet(rules, rng)))
    while game.winner is None:
        game = game.fire(game.turn, choose_shot(level, game.target_of(game.turn), rng))
    return game


def timed(costs, step, action, *arguments):
    start = process_time()
    result = action(*arguments)
    costs[step] += 1000 * (process_time() - start)
    return result


def review_costs(name, level, seed):
    """The milliseconds of each step that the bot takes to review the winner of a game."""
    from renderers import Side, heat_picture, replay_picture, review_picture
    from seabattle.ai import review_shots
    from seabattle.ai.simulation import mean_shots
    from seabattle.engine import Level, Outcome

    game, costs = battle(name, level, seed), defaultdict(float)
    chart, fleet = game.target_of(game.winner), game.fleets[1 - game.winner]
    review = timed(costs, "shots", review_shots, chart)
    seeds = [f"{seed} {hunt}" for hunt in range(EXPERT_HUNTS)]
    timed(costs, "Expert's hunts", mean_shots, Level.EXPERT, game.rules, fleet, seeds)
    luck = accumulate((one.shot.outcome is not Outcome.MISS) - one.chance for one in review.shots)
    timed(costs, "graph", review_picture, [one.accuracy for one in review.shots], list(luck))
    for one in review.costliest:
        shown = one.chances, one.best, one.shot.square, f"SHOT {one.index + 1}"
        timed(costs, "heat maps", heat_picture, chart.before(one.index), *shown)
    sides = (Side("YOUR FLEET", "Your fleet"), Side("ENEMY FLEET", "The computer's fleet"))
    timed(costs, "replay", replay_picture, game.final_view(), sides, 1 - game.winner)
    return [costs]


def hint_costs(name, level, seed):
    """The same for a hint before every third shot of a game's first side."""
    from renderers import heat_picture
    from seabattle.ai import chances

    chart, hints = battle(name, level, seed).target_of(0), []
    for known in map(chart.before, range(0, len(chart.shots), 3)):
        hints.append(costs := defaultdict(float))
        chance = timed(costs, "chances", chances, known)
        timed(costs, "heat map", heat_picture, known, chance, max(chance, key=chance.get))
    return hints


def print_figures(job, by_checkout):
    """Each checkout's mean and slowest, then the ratio of the first's to the second's."""
    figures = []
    for where, costs in zip(("here", "there"), by_checkout, strict=False):
        steps = dict.fromkeys(step for each in costs for step in each)
        split = ", ".join(f"{step} {fmean(each[step] for each in costs):.1f}" for step in steps)
        whole = [sum(each.values()) for each in costs]
        figures.append((fmean(whole), max(whole)))
        print(f"  {job} {where}: mean {fmean(whole):.1f} ms ({split}), slowest {max(whole):.0f}")
    if len(figures) == 2:
        mean, slowest = (here / there for here, there in zip(*figures, strict=True))
        print(f"  {job} ratio: {mean:.2f} of the mean, {slowest:.2f} of the slowest", flush=True)


@click.command()
@click.argument(
    "other", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--games", type=click.IntRange(min=1), default=20, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--level", default="normal", show_default=True, help="Whose games are analysed.")
def main(other, games, seed, level):
    checkouts = [Path(__file__).parents[1], *([other.resolve()] if other else [])]
    with ExitStack() as stack:
        workers = [
            stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"), enter, (checkout,)))
            for checkout in checkouts
        ]
        for name in RULES:
            print(f"{name}, {games} games")
            for job, measure in (("review", review_costs), ("hint", hint_costs)):
                by_checkout = [[] for _ in workers]
                # The first game only builds the tables that a running bot already has.
                for game in range(1 + games):
                    for worker, costs in zip(workers, by_checkout, strict=True):
                        found = worker.submit(measure, name, level, f"{job} {seed} {game}").result()
                        costs += found if game else []
                print_figures(job, by_checkout)


if __name__ == "__main__":
    main()
