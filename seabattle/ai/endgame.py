"""The search for the last ship, planned to its end.

Until that ship is hit every answer is a miss, so a whole search is just a list of
squares, and its expected length can be worked out. Several searches are drawn up side
by side, each greedy but with its own leanings, and Expert starts on the shortest.
"""

from functools import lru_cache

import numpy as np

from seabattle.ai.covers import destroyer_cover, diagonals
from seabattle.ai.positions import Position
from seabattle.ai.tables import Flags, Floats, to_bits, unpack_rows

# Chosen by the exact expected shots in 600 Classic endgames. Ten times as many plans
# would save at most another 0.01 shots.
_PATTERNS = 4
_PLANS_A_PATTERN = 3
_PATTERN_LEANING = 0.5
_OWN_LEANING = 0.3


def plan_search(position: Position, possible: Flags, lies: Floats) -> list[int]:
    """The first squares of the shortest searches for a last ship that is not yet hit.

    `lies` is the chance of each placement. The ship must be longer than one square.
    """
    (length,), size = position.afloat, position.size
    footprint, lies = position.table.footprint.compress(possible, 0), lies[possible]
    patterns = _patterns(to_bits(lies @ footprint > 0), size, length)
    on_pattern = unpack_rows(patterns, size * size).repeat(_PLANS_A_PATTERN, axis=0)
    leaning = on_pattern * np.float32(_PATTERN_LEANING) + _own_leanings(size)

    # Every possible placement has some chance, so each round finds one and the loop ends.
    spares, weighted = np.ascontiguousarray(1 - footprint.T), footprint * lies[:, None]
    unfound = [np.ones((len(leaning), len(lies)), np.float32)]
    shots = []
    while np.count_nonzero(unfound[-1]):
        shots.append((unfound[-1] @ weighted * leaning).argmax(axis=1))
        unfound.append(unfound[-1] * spares.take(shots[-1], axis=0))

    # Shot by plan by placement: whether the shot is the first to hit the placement.
    stacked = np.array(unfound)
    found = stacked[:-1] - stacked[1:]
    misses = np.arange(len(found))[:, None] + _misses_to_sink(found.sum(axis=2), length)
    expected = (found @ lies * misses).sum(axis=0)
    return sorted(set(shots[0][expected <= expected.min() + 1e-4].tolist()))


def _patterns(water: int, size: int, length: int) -> list[int]:
    """Sets of squares worth keeping to, such as the diagonals with least left to search."""
    lines = sorted(diagonals(size, length), key=lambda squares: (squares & water).bit_count())
    return [destroyer_cover(water, size) if length == 2 else 0, *lines[: _PATTERNS - 1]]


def _misses_to_sink(ways: Floats, length: int) -> Floats:
    """The misses expected after a first hit that leaves the ship so many ways to lie.

    A two-square ship's ways are tried one by one. A longer ship's overlap, so that a
    shot tests several: that curve is fitted to the same endgames.
    """
    wrong = np.maximum(ways - 1, 0)
    return wrong / 2 if length == 2 else 0.45 * wrong**0.7


@lru_cache(maxsize=8)
def _own_leanings(size: int) -> Floats:
    """Plan by square: a fixed scatter just above 1, which sends plans different ways."""
    scatter = np.random.default_rng(0).random((_PATTERNS * _PLANS_A_PATTERN, size * size))
    return (1 + _OWN_LEANING * scatter).astype(np.float32)
