"""Build Nemesis's memory, by weighing each explanation against a member's past fleets."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from seabattle.ai.nemesis import biases, copies
from seabattle.ai.nemesis.biases import Bias
from seabattle.ai.nemesis.copies import Copies, Originals
from seabattle.ai.nemesis.places import places_of
from seabattle.ai.nemesis.weights import WEIGHTS, Weights
from seabattle.ai.probability.tables import Doubles, Floats
from seabattle.engine import Fleet, Rules

MOST_FLEETS = 30
"""Older fleets are forgotten, so a long history costs no more time than a short one."""

# More rounds would fit the shares to the chance patterns in random fleets.
_FITTING_ROUNDS = 3


@dataclass(frozen=True, eq=False, repr=False)
class Memory:
    """What Nemesis expects of a member's next fleet. `remember` makes one."""

    rules: Rules
    bias_shares: Doubles
    """For each `Bias`, the chance that the next fleet follows it."""
    copy_shares: Doubles
    """`[moved, turned, source]`: the chance that the next fleet is that kind of copy."""
    preference: Floats
    """`[bias, placement]`: the chance of the placement, if its ship were alone."""
    clash_free: Doubles
    """For each bias, the chance that independently placed ships do not clash."""
    originals: Originals


def remember(rules: Rules, fleets: Sequence[Fleet], weights: Weights = WEIGHTS) -> Memory | None:
    """Build a memory from one member's earlier fleets, oldest first. None if there are none.

    It is for a game under `rules`. The fleets are of that rule set, with any options.
    """
    latest = tuple(map(tuple, fleets[-MOST_FLEETS:]))
    return _remember(rules, latest, weights) if latest else None


# A member who keeps to one fleet brings the same history to every game.
@lru_cache(maxsize=8)
def _remember(rules: Rules, fleets: tuple[Fleet, ...], weights: Weights) -> Memory:
    places = places_of(fleets, rules.size)
    games_since = np.arange(len(places) + 1)[:, None] - np.arange(len(places)) - 1
    recency = np.tril((1 - weights.fading) ** games_since, -1)

    by_bias, preference, clash_free = biases.weigh_biases(rules, places, recency, weights)
    copied = Copies(rules, places, recency, weights)
    chances = np.hstack([by_bias, copied.chances().reshape(len(places), -1)])
    guess = np.append(
        (1 - weights.copying) * biases.first_guess(weights), weights.copying * copies.FIRST_GUESS
    )
    bias_shares, rest = np.split(
        _fit_shares(chances, recency[-1], guess, weights.prior_games), [len(Bias)]
    )
    copy_shares = rest.reshape(copies.FIRST_GUESS.shape)
    originals = copied.originals(copy_shares)
    return Memory(rules, bias_shares, copy_shares, preference, clash_free, originals)


def _fit_shares(chances: Doubles, recency: Doubles, guess: Doubles, prior_games: float) -> Doubles:
    """Find what share of a member's fleets each explanation accounts for.

    This is expectation-maximisation on `chances[fleet, explanation]`. Each fleet is weighted by
    its `recency`, and the first `guess` counts for as much as `prior_games` fleets.
    """
    shares = guess
    for _ in range(_FITTING_ROUNDS):
        credit = shares * (recency / (chances @ shares) @ chances)
        shares = (credit + prior_games * guess) / (recency.sum() + prior_games)
    return shares
