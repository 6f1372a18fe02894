"""Tune the weights of Expert and Nemesis by simulated games.

    python -m benchmarks.tuning expert|boats|nemesis [--trials N] [--rounds N] [--rules NAME]

Each trial lowers, keeps or raises every weight at random, and plays the same fleets with those
weights and with the present ones. A least-squares fit over the trials gives what each change
costs, so every game tells on every weight. A change that saves three standard errors is kept
for the next round. Copy the last round's weights into the source.

An error of 0.02 shots for Expert takes about 12,000 trials, which is several hours.
"""

from random import Random
from statistics import fmean
from unittest.mock import patch

import click
import numpy as np

from benchmarks.opponents import RULES
from seabattle.ai import boats, expert
from seabattle.ai.nemesis.weights import WEIGHTS, Weights
from seabattle.ai.simulated_members import MEMBERS, hide_fleets
from seabattle.ai.simulation import deal_fleets, hunt_fleets, use_one_blas_thread
from seabattle.engine import Level

FIRST_SEED = 1_000_000
"""Published figures are measured on seeds far below this."""
SURE = 3
"""Standard errors. With so many weights, two would often be passed by chance."""


def mean_shots(hunts):
    return fmean(len(chart.shots) for _, chart in hunts)


class ExpertWeights:
    """Against random fleets. The weights are constants in `seabattle/ai/expert.py`."""

    def __init__(self, rules):
        self.rules = rules
        self.styles = {"search": (rules.touching, False), "hit": (rules.touching, True)}

    def present(self):
        weights = {f"worth {length}": worth for length, worth in expert._WORTH.items()}
        for name, key in self.styles.items():
            adjustments = expert._ADJUSTMENTS[key]._asdict()
            # Zero switches a bonus off, and one does the same for `wounded`.
            weights |= {
                f"{name} {part}": value
                for part, value in adjustments.items()
                if value not in (0, 1)
            }
        return weights

    def shots(self, weights, seed):
        def group(name):
            named = (key.split() for key in weights)
            return {part: weights[f"{name} {part}"] for first, part in named if first == name}

        worth = {int(length): value for length, value in group("worth").items()}
        styles = {
            key: expert._ADJUSTMENTS[key]._replace(**group(name))
            for name, key in self.styles.items()
        }
        fleets = deal_fleets(self.rules, 25, seed)
        with patch.dict(expert._WORTH, worth), patch.dict(expert._ADJUSTMENTS, styles):
            try:
                self._forget()
                return mean_shots(hunt_fleets(Level.EXPERT, self.rules, fleets, seed))
            finally:
                self._forget()

    def _forget(self):
        expert._best_squares.cache_clear()
        expert._worth.cache_clear()


class BoatWeights:
    """Expert's tactics in `seabattle/ai/boats.py`, against random fleets. Give `--rules Ten`."""

    def __init__(self, rules):
        self.rules = rules

    def present(self):
        return boats._TACTICS._asdict()

    def shots(self, weights, seed):
        fleets = deal_fleets(self.rules, 5, seed)
        with patch.object(boats, "_TACTICS", boats._Tactics(**weights)):
            try:
                expert._best_squares.cache_clear()
                return mean_shots(hunt_fleets(Level.EXPERT, self.rules, fleets, seed))
            finally:
                expert._best_squares.cache_clear()


class NemesisWeights:
    """Against one member a trial. Half deal at random, so that suspicion has its price."""

    def __init__(self, rules):
        self.rules = rules

    def present(self):
        return WEIGHTS._asdict()

    def shots(self, weights, seed):
        kind = Random(seed).choice([*MEMBERS, *["random"] * len(MEMBERS)])
        fleets = hide_fleets(kind, self.rules, 12, seed)
        return mean_shots(hunt_fleets(Level.NEMESIS, self.rules, fleets, seed, Weights(**weights)))


TUNED = {"expert": ExpertWeights, "boats": BoatWeights, "nemesis": NemesisWeights}
SHARES = {"fading", "copying", "favouring", "moving"}


def stepped(name, value, factor):
    """A share is stepped by its odds, so that it stays below 1."""
    return value * factor / (1 - value + value * factor) if name in SHARES else value * factor


def costs_of_steps(shots, weights, step, seeds):
    """For each weight, the cost in shots of lowering and of raising it, and their errors."""
    moves, costs = [], []
    for seed in seeds:
        move = Random(f"steps {seed}").choices([-1, 0, 1], k=len(weights))
        trial = {
            name: stepped(name, weights[name], step**way)
            for name, way in zip(weights, move, strict=True)
        }
        moves.append([1, *(way == wanted for way in move for wanted in (-1, 1))])
        costs.append(shots(trial, seed) - shots(weights, seed))
    moves, costs = np.array(moves, float), np.array(costs)
    fitted = np.linalg.lstsq(moves, costs)[0]
    variance = ((costs - moves @ fitted) ** 2).sum() / (len(costs) - len(fitted))
    errors = np.sqrt(variance * np.linalg.pinv(moves.T @ moves).diagonal())
    return fitted[1:].reshape(-1, 2), errors[1:].reshape(-1, 2)


def tune(shots, weights, step, seeds):
    """One round: print what each change costs, and return the weights with the sure gains."""
    costs, errors = costs_of_steps(shots, weights, step, seeds)
    better = dict(weights)
    for (name, value), cost, error in zip(weights.items(), costs, errors, strict=True):
        tried = [stepped(name, value, factor) for factor in (1 / step, step)]
        cells = (f"{tried[at]:7.3g} costs {cost[at]:+.2f} ± {error[at]:.2f}" for at in (0, 1))
        print(f"{name:22}{value:7.3g}  ", *cells, flush=True)
        best = cost.argmin()
        if cost[best] < -SURE * error[best]:
            better[name] = tried[best]
    return better


@click.command()
@click.argument("level", type=click.Choice(list(TUNED)))
@click.option("--trials", type=click.IntRange(min=40), default=600, show_default=True)
@click.option("--rounds", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("--step", type=click.FloatRange(1, min_open=True), default=2.0, show_default=True)
@click.option("--rules", "name", type=click.Choice(list(RULES)), default="Classic")
def main(level, trials, rounds, step, name):
    use_one_blas_thread()
    tuned = TUNED[level](RULES[name])
    weights = tuned.present()
    for first in range(FIRST_SEED, FIRST_SEED + rounds * trials, trials):
        weights = tune(tuned.shots, weights, step, range(first, first + trials))
        print("Best so far:", ", ".join(f"{key} = {value:.3g}" for key, value in weights.items()))


if __name__ == "__main__":
    main()
