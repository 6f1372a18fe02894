"""The hiding habits that Expert allows for: anywhere, towards the rim, or all along it.

The *rim* is the outermost ring of squares. Each answer in a game makes some habits likelier and
others less so.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seabattle.ai.probability.tables import Floats
from seabattle.engine import Ship, ShipClass, placements


class Habit(NamedTuple):
    """One way of hiding a fleet."""

    share: float
    """The share of fleets that Expert expects to be placed this way."""
    pull: float
    """How many times likelier a ship is along the rim. For one that ends on it, the square root."""


# People put 39% of ship squares on the rim, against 29% at random (C. Liam Brown's
# battleship-data). The shares are kept small because wariness costs shots against
# random fleets, while a rim fleet gives itself away with the first ship found.
HABITS = (Habit(0.93, pull=1.0), Habit(0.055, pull=2.2), Habit(0.015, pull=60.0))


def rim_contact(ship: Ship, size: int) -> float:
    """Return 1 for a ship along the rim, 0.5 for one that only ends on it, and otherwise 0."""
    on_rim = [not {0, size - 1}.isdisjoint(square) for square in ship.squares]
    return (any(on_rim) + all(on_rim)) / 2


@lru_cache(maxsize=64)
def placement_weights(size: int, lengths: tuple[int, ...]) -> Floats:
    """Return how much each habit favours each placement of `table_of`, as `[habit, placement]`."""
    return np.hstack([_weights_for(size, length) for length in lengths])


@lru_cache(maxsize=32)
def _weights_for(size: int, length: int) -> Floats:
    contact = np.array(
        [rim_contact(ship, size) for ship in placements(ShipClass("", length), size)]
    )
    return np.array([habit.pull**contact for habit in HABITS], np.float32)
