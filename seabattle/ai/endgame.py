"""Plan the whole search for the last ship afloat.

Until that ship is hit every answer is a miss, so a search is just a list of squares, and its
expected length can be worked out. Several searches are planned at once. Each takes the likeliest
square again and again, with a bonus for a different pattern. Expert fires the first shot of the
shortest.
"""

from functools import lru_cache

import numpy as np

from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import Flags, Floats, to_bits, unpack_rows
from seabattle.ai.search_patterns import destroyer_cover, diagonals

# Chosen by the exact expected shots in 600 Classic endgames. Ten times as many plans
# would save at most another 0.01 shots.
_PATTERNS = 4
_PLANS_PER_PATTERN = 3
_PATTERN_BONUS = 0.5
_PLAN_NOISE = 0.3


def plan_search(position: Position, possible: Flags, belief: Floats) -> list[int]:
    """Return the first squares of the shortest planned searches for the last ship.

    `belief[placement]` is the chance that the ship is there. The ship must not have been hit, and
    must be longer than one square.
    """
    (length,), size = position.afloat, position.size
    footprint, belief = position.table.footprint.compress(possible, 0), belief[possible]
    patterns = _patterns(to_bits(belief @ footprint > 0), size, length)
    on_pattern = unpack_rows(patterns, size * size).repeat(_PLANS_PER_PATTERN, axis=0)
    bias = on_pattern * np.float32(_PATTERN_BONUS) + _plan_noise(size)

    # Every possible placement has some chance, so each round finds one and the loop ends.
    spares, weighted = np.ascontiguousarray(1 - footprint.T), footprint * belief[:, None]
    unfound = [np.ones((len(bias), len(belief)), np.float32)]
    shots = []
    while np.count_nonzero(unfound[-1]):
        shots.append((unfound[-1] @ weighted * bias).argmax(axis=1))
        unfound.append(unfound[-1] * spares.take(shots[-1], axis=0))

    # [shot, plan, placement]: whether the shot is the first to hit the placement.
    stacked = np.array(unfound)
    found = stacked[:-1] - stacked[1:]
    misses = np.arange(len(found))[:, None] + _misses_to_sink(found.sum(axis=2), length)
    expected = (found @ belief * misses).sum(axis=0)
    return sorted(set(shots[0][expected <= expected.min() + 1e-4].tolist()))


def _patterns(water: int, size: int, length: int) -> list[int]:
    """List the search patterns to try, such as the diagonals with the fewest squares left."""
    lines = sorted(diagonals(size, length), key=lambda squares: (squares & water).bit_count())
    return [destroyer_cover(water, size) if length == 2 else 0, *lines[: _PATTERNS - 1]]


def _misses_to_sink(ways: Floats, length: int) -> Floats:
    """Estimate the misses between a ship's first hit and its sinking.

    `ways` is how many placements the first hit leaves. A two-square ship's are tried one by one. A
    longer ship's overlap, so that a shot tests several, and that curve was fitted to 600 Classic
    endgames.
    """
    wrong = np.maximum(ways - 1, 0)
    return wrong / 2 if length == 2 else 0.45 * wrong**0.7


@lru_cache(maxsize=8)
def _plan_noise(size: int) -> Floats:
    """Return a fixed factor just above 1 for each `[plan, square]`, so that the plans differ."""
    scatter = np.random.default_rng(0).random((_PATTERNS * _PLANS_PER_PATTERN, size * size))
    return (1 + _PLAN_NOISE * scatter).astype(np.float32)
