"""Where Expert believes the ships are: quick, approximate, and wary of the rim.

The likeliest cases are solved together by belief propagation, in which each ship tells
each other ship how much room every placement would leave it. That is exact for two
ships, and for more it ranks squares well at a small part of the cost of counting.
"""

from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from seabattle.ai.cases import list_cases
from seabattle.ai.habits import placement_weights
from seabattle.ai.positions import Position
from seabattle.ai.tables import Doubles, Flags, Floats, compatible, table_of

# The first sweep has each ship make way for the others as if they were alone, and the
# second corrects for that. Each costs about a fifth of a move's time.
_SWEEPS = 2

# Each scenario (a case under a habit) costs time, so only the weightiest are solved.
# Several ships side by side can have hundreds, nearly all of them far-fetched.
_MOST_SCENARIOS = 24
_LEAST_WEIGHT = 0.002

# Clashing ships get this weight, not zero, so that messages can be divided out again.
# Its fourth power still fits in single precision.
_CLASH = 1e-7


class _Network(NamedTuple):
    owns: Floats
    """Placement by ship: 1 if the placement is that ship's."""
    links: tuple[tuple[int, int, slice, slice, Floats], ...]
    """Sender, receiver, their spans of placements, and which of those go together."""


class Belief(NamedTuple):
    chance: Floats
    """For each placement in the position's table, the chance that its ship lies there."""
    log_weight: float
    """The logarithm of the total weight of the fleets that fit."""


def believe(position: Position, possible: Flags, habits: Doubles) -> Belief:
    """Weigh the fleets that fit, given `position.possible()` and a weight for each habit.

    Habits left off the end of `habits` have no weight.
    """
    holds, berths = list_cases(position, possible)
    liking = placement_weights(position.size, position.afloat)[: len(habits)]

    # Weigh each scenario as if ships could not clash, and keep the weightiest.
    room = (liking @ holds.T.astype(np.float32))[:, berths]
    weight = (room.prod(axis=2, dtype=np.float64) * habits[:, None]).ravel()
    kept = np.argsort(-weight, kind="stable")[:_MOST_SCENARIOS]
    kept = kept[weight[kept] >= _LEAST_WEIGHT * weight[kept[0]]]
    habit, case = np.divmod(kept, len(berths))

    network = _network(position.size, position.touching, position.afloat)
    alone = liking[habit] * holds[berths[case]].any(axis=1)
    alone *= (1 / room[habit, case]) @ network.owns.T
    together, clash_free = _propagate(alone, network)
    weight = weight[kept] * clash_free
    total = weight.sum()
    return Belief((weight / total).astype(np.float32) @ together, float(np.log(total)))


def _propagate(alone: Floats, network: _Network) -> tuple[Floats, Doubles]:
    """From each ship's chances by itself to its chances among the others, by scenario.

    Also returns the chance that ships placed by themselves would not clash, as the
    Bethe approximation has it.
    """
    owns, links = network
    ships = owns.shape[1]
    if ships == 1:
        return alone, np.ones(len(alone))
    # heard[s] is what ship s says of the others' placements; told[s] is what they tell it.
    heard = np.ones((ships, *alone.shape), np.float32)
    told = alone[None].repeat(ships, axis=0)
    belief = alone
    for sweep in range(_SWEEPS if ships > 2 else 1):
        if sweep:
            told = belief / heard
            told *= (1 / (told @ owns)) @ owns.T
        for sender, receiver, source, target, fits in links:
            np.matmul(told[receiver, :, source], fits, out=heard[sender, :, target])
        belief = alone * heard.prod(axis=0)
    by_ship = belief @ owns
    # Each pair comes up twice here, and a ship paired with itself gives 1.
    by_pair = ((told * heard) @ owns).prod(axis=(0, 2), dtype=np.float64)
    clash_free = by_ship.prod(axis=1, dtype=np.float64) / np.sqrt(by_pair)
    return belief * ((1 / by_ship) @ owns.T), clash_free


@lru_cache(maxsize=96)
def _network(size: int, touching: bool, lengths: tuple[int, ...]) -> _Network:
    table = table_of(size, lengths)
    links = tuple(
        (a, b, table.spans[a], table.spans[b], _soft_fits(size, touching, lengths[a], lengths[b]))
        for a, b in permutations(range(len(lengths)), 2)
    )
    return _Network(np.eye(len(lengths), dtype=np.float32)[table.ship], links)


@lru_cache(maxsize=64)
def _soft_fits(size: int, touching: bool, first: int, second: int) -> Floats:
    return np.where(compatible(size, touching, first, second), 1, _CLASH).astype(np.float32)
