"""Explanations in which each ship is placed afresh, but likes some places better than others."""

from enum import IntEnum
from functools import lru_cache
from itertools import combinations

import numpy as np

from seabattle.ai.habits import HABITS, placement_weights
from seabattle.ai.nemesis.places import in_table, lengths_of
from seabattle.ai.nemesis.weights import Weights
from seabattle.ai.tables import Doubles, Floats, Integers, compatible, table_of
from seabattle.engine import Rules

# Few people avoid the rim, but it is the first thing to try against a hunter who watches it.
_MIDDLE_SHARE = 0.005


class Leaning(IntEnum):
    """The first three are Expert's habits."""

    NONE = 0
    TOWARDS_RIM = 1
    ALONG_RIM = 2
    MIDDLE = 3
    FAVOURITES = 4


def first_guess(weights: Weights) -> Doubles:
    """The share of each leaning, among members of whom nothing is known."""
    shares = np.array([*(habit.share for habit in HABITS), _MIDDLE_SHARE, weights.favouring])
    shares /= shares.sum()
    return shares


def weigh_leanings(
    rules: Rules, places: Integers, say: Doubles, weights: Weights
) -> tuple[Doubles, Floats, Doubles]:
    """How well each leaning foretold the fleets, and what it expects of the next.

    `say` is game by fleet: what each fleet counted for before each game, the next included.
    Returns the chance of each fleet by each leaning; each leaning's chance of each placement,
    for a ship by itself; and its chance that ships so placed do not clash.
    """
    chosen = in_table(places, rules.size, lengths_of(rules))
    fixed, fixed_fit = _fixed(rules)
    favourites = _favourites(rules, chosen, say, weights)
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
    """How many times likelier a free place is for one ship, for the room that the others take."""
    return float(_fixed(rules)[1][Leaning.NONE] ** (-1 / len(rules.ships)))


@lru_cache(maxsize=16)
def _fixed(rules: Rules) -> tuple[Floats, Doubles]:
    """The leanings that are the same for everyone."""
    habits = placement_weights(rules.size, lengths_of(rules))
    liking = _as_chances(rules, np.vstack([habits, habits[Leaning.ALONG_RIM] ** -2]))
    return liking, _clash_free(rules, liking)


def _favourites(rules: Rules, chosen: Integers, say: Doubles, weights: Weights) -> Floats:
    """Game by placement: a liking for the squares that the fleets before it used most."""
    table = table_of(rules.size, lengths_of(rules))
    usual = _fixed(rules)[0][Leaning.NONE] @ table.footprint
    used = say @ table.footprint[chosen].sum(1) + weights.smoothing * usual
    fondness = np.log(used / used.sum(1, keepdims=True) * usual.sum() / usual, dtype=np.float32)
    by_square = (weights.sharpness / table.length).astype(np.float32)
    return _as_chances(rules, np.exp(fondness @ table.footprint.T * by_square))


def _as_chances(rules: Rules, liking: Floats) -> Floats:
    table = table_of(rules.size, lengths_of(rules))
    totals = np.add.reduceat(liking, [span.start for span in table.spans], axis=1)
    chances: Floats = liking / totals[:, table.ship]
    return chances


def _clash_free(rules: Rules, liking: Floats) -> Doubles:
    """Taking the pairs of ships as independent, which is near enough to weigh evidence by."""
    lengths = lengths_of(rules)
    ships = zip(lengths, table_of(rules.size, lengths).spans, strict=True)
    chance = np.ones(len(liking))
    for (length, span), (other, others_span) in combinations(ships, 2):
        fits = compatible(rules.size, rules.touching, length, other).astype(np.float32)
        chance *= (liking[:, span] @ fits * liking[:, others_span]).sum(1)
    return chance
