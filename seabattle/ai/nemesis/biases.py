"""Predict a member's next fleet as a new one that favours some parts of the board."""

from enum import IntEnum
from functools import lru_cache
from itertools import combinations

import numpy as np

from seabattle.ai.nemesis.places import lengths_of, table_indexes
from seabattle.ai.nemesis.weights import Weights
from seabattle.ai.probability.habits import HABITS, placement_weights
from seabattle.ai.probability.tables import Doubles, Floats, Integers, compatible, table_of
from seabattle.engine import Rules

# Few people avoid the rim, but it is the first thing to try against a hunter who watches it.
_MIDDLE_SHARE = 0.005


class Bias(IntEnum):
    """A preference for some part of the board. The first three are Expert's `HABITS`, in order."""

    NONE = 0
    TOWARDS_RIM = 1
    ALONG_RIM = 2
    MIDDLE = 3
    FAVOURITES = 4


def first_guess(weights: Weights) -> Doubles:
    """Return the share of each bias before any of a member's fleets has been seen."""
    shares = np.array([*(habit.share for habit in HABITS), _MIDDLE_SHARE, weights.favouring])
    shares /= shares.sum()
    return shares


def weigh_biases(
    rules: Rules, places: Integers, recency: Doubles, weights: Weights
) -> tuple[Doubles, Floats, Doubles]:
    """Work out how well each bias predicted a member's fleets, and what it predicts next.

    `places` and `recency` are as for `Copies`. Returns three arrays:

    - `[fleet, bias]`: the chance that the bias gave that fleet.
    - `[bias, placement]`: the chance of the placement next game, if its ship were alone.
    - `[bias]`: the chance that ships placed independently in that way do not clash.
    """
    chosen = table_indexes(places, rules.size, lengths_of(rules))
    fixed, fixed_fit = _fixed_biases(rules)
    favourites = _favourites(rules, chosen, recency, weights)
    fit = _clash_free(rules, favourites)
    by_fixed = fixed[:, chosen].prod(2, np.float64).T / fixed_fit
    by_favourites = np.take_along_axis(favourites[:-1], chosen, 1).prod(1, np.float64) / fit[:-1]
    return (
        np.column_stack([by_fixed, by_favourites]),
        np.vstack([fixed, favourites[-1]]),
        np.append(fixed_fit, fit[-1]),
    )


@lru_cache(maxsize=16)
def crowding(rules: Rules) -> float:
    """Return how many times likelier a free placement is, because other ships rule some out."""
    return float(_fixed_biases(rules)[1][Bias.NONE] ** (-1 / len(rules.ships)))


@lru_cache(maxsize=16)
def _fixed_biases(rules: Rules) -> tuple[Floats, Doubles]:
    """Return the placement chances and `_clash_free` of every bias but `FAVOURITES`."""
    habits = placement_weights(rules.size, lengths_of(rules))
    preference = _as_chances(rules, np.vstack([habits, habits[Bias.ALONG_RIM] ** -2]))
    return preference, _clash_free(rules, preference)


def _favourites(rules: Rules, chosen: Integers, recency: Doubles, weights: Weights) -> Floats:
    """Return placement chances that favour the squares used before, as `[game, placement]`."""
    table = table_of(rules.size, lengths_of(rules))
    usual = _fixed_biases(rules)[0][Bias.NONE] @ table.footprint
    used = recency @ table.footprint[chosen].sum(1) + weights.smoothing * usual
    log_preference = np.log(
        used / used.sum(1, keepdims=True) * usual.sum() / usual, dtype=np.float32
    )
    by_square = (weights.sharpness / table.length).astype(np.float32)
    return _as_chances(rules, np.exp(log_preference @ table.footprint.T * by_square))


def _as_chances(rules: Rules, preference: Floats) -> Floats:
    """Scale each row of weights so that every ship's placements add up to 1."""
    table = table_of(rules.size, lengths_of(rules))
    totals = np.add.reduceat(preference, [span.start for span in table.spans], axis=1)
    chances: Floats = preference / totals[:, table.ship]
    return chances


def _clash_free(rules: Rules, preference: Floats) -> Doubles:
    """Estimate, for each row of chances, how often independently placed ships do not clash.

    It treats the pairs of ships as independent, which is near enough for weighing evidence.
    """
    lengths = lengths_of(rules)
    ships = zip(lengths, table_of(rules.size, lengths).spans, strict=True)
    chance = np.ones(len(preference))
    for (length, span), (other, others_span) in combinations(ships, 2):
        fits = compatible(rules.size, rules.touching, length, other).astype(np.float32)
        chance *= (preference[:, span] @ fits * preference[:, others_span]).sum(1)
    return chance
