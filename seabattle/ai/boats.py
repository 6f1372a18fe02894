"""Expert's tactics against a fleet with many *boats*, which are one-square ships.

No pattern finds a boat, so nearly all the open water has to be fired at sooner or later. A miss
there costs little. The shots that can be saved are the misses next to a longer ship, since sinking
that ship would have crossed them off. So Expert avoids squares that are likely to be next to one.

People know this too, and pack their longer ships together to leave the boats as much water as they
can. That is Perelman's strategy, and Expert watches for it as it does for the other hiding habits.
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import Flags, Floats, table_of, to_flags
from seabattle.engine import Rules, Ship

_FEWEST_BOATS = 3


class _Tactics(NamedTuple):
    caution: float
    """A score is divided by 1 plus this times the square's chance of bordering a longer ship."""
    caution_after_hit: float
    """The same while a hit is open."""
    wounded: float
    """The factor on a wounded ship's chance. Sinking it early shows which water to skip."""
    boat: float
    """The factor on a boat's chance."""


# Chosen by simulated Ten games, against both random and packed fleets.
_TACTICS = _Tactics(caution=8.0, caution_after_hit=4.0, wounded=4.0, boat=0.75)

PACKED_SHARE = 0.05
"""The share of fleets that Expert expects to have their longer ships packed along a side."""
OUT_OF_PACK = 0.02
"""In such a fleet, the weight of a longer ship's placement outside the pack."""


@lru_cache(maxsize=16)
def has_many_boats(rules: Rules) -> bool:
    """Whether these tactics apply. They need a sinking to cross off water."""
    return not rules.touching and sum(kind.length == 1 for kind in rules.ships) >= _FEWEST_BOATS


def score_with_many_boats(position: Position, belief: Floats) -> Floats:
    """Score each square by its chance of a hit, marked down for its chance of being a wasted miss.

    `belief[placement]` is the chance that a ship is there.
    """
    table, tactics = position.table, _TACTICS
    wounded = table.covers[to_flags(position.hits, position.size)].any(axis=0)
    worth = np.where(wounded, tactics.wounded, np.where(table.length == 1, tactics.boat, 1))
    beside = table.borders @ (belief * (table.length > 1))
    caution = tactics.caution_after_hit if position.hits else tactics.caution
    score: Floats = (belief * worth).astype(np.float32) @ table.footprint / (1 + caution * beside)
    return score


def packing_weights(rules: Rules, lengths: tuple[int, ...]) -> Floats:
    """Return how much each pack favours each placement of `table_of`, as `[pack, placement]`."""
    return np.hstack([_packing_weights(rules, length) for length in lengths])


def wrecks_out_of_pack(rules: Rules, wrecks: tuple[Ship, ...]) -> tuple[int, ...]:
    """For each pack, count the sunk longer ships that lay outside it."""
    outside = (_is_out_of_pack(rules, ship) for ship in wrecks)
    return tuple(sum(outside, np.zeros(len(_packs(rules)), int)).tolist())


@lru_cache(maxsize=1024)
def _is_out_of_pack(rules: Rules, ship: Ship) -> Flags:
    squares = [row * rules.size + column for column, row in ship.squares]
    outside: Flags = np.asarray(~_packs(rules)[:, squares].all(axis=1) & (len(squares) > 1))
    return outside


@lru_cache(maxsize=32)
def _packing_weights(rules: Rules, length: int) -> Floats:
    outside = ~_packs(rules) @ table_of(rules.size, (length,)).covers & (length > 1)
    return np.where(outside, OUT_OF_PACK, 1).astype(np.float32)


@lru_cache(maxsize=8)
def _packs(rules: Rules) -> Flags:
    """Return the strips that a pack may lie in, as `[pack, square]`.

    Each side has two: the narrowest with room for the longer ships, and one a square wider.
    """
    # With the water on two of its sides, a ship fills a rectangle of a board one square larger.
    area = sum(2 * (kind.length + 1) for kind in rules.ships if kind.length > 1)
    narrowest = ceil(area / (rules.size + 1)) - 1
    column = np.indices((rules.size, rules.size))[1]
    strips = (column < width for width in (narrowest, narrowest + 1))
    return np.array([np.rot90(strip, turns).ravel() for strip in strips for turns in range(4)])
