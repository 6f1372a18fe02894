"""Two slow, plain ways to find a position's chances, for checking the quick ones.

They share no code with `seabattle.ai`, and work from the chart and the engine alone.
"""

from collections import Counter
from math import factorial, inf, prod
from typing import NamedTuple

import numpy as np

from seabattle.engine import ShipClass, placements

_BATCH = 5000


class Truth(NamedTuple):
    fleets: float
    """With ships of equal length counted as distinct."""
    chance: np.ndarray
    """For each square in reading order."""
    standard_error: float
    """Of the least certain square. Zero for an exact count."""


def _bits(squares, size):
    return sum(1 << row * size + column for column, row in squares)


def _places(chart, length):
    """List where a ship could lie by itself: its squares, and all that it keeps others out of."""
    rules, hits = chart.rules, set(chart.open_hits)
    usable = hits.union(chart.open_water)
    for ship in placements(ShipClass("", length), rules.size):
        near = set() if rules.touching else ship.surroundings(rules.size)
        if usable >= set(ship.squares) and not hits >= set(ship.squares) and not hits & near:
            yield (
                _bits(ship.squares, rules.size),
                _bits(usable & {*ship.squares, *near}, rules.size),
            )


def _flags(bits, size):
    return np.array([bits >> square & 1 for square in range(size * size)])


def count_exactly(chart, most_states=inf):
    """Count every fleet, by sweeping the board square by square. None if it takes too many states.

    A state is the ships still to place, and the squares ahead that earlier ships have taken. It
    is one 64-bit number, which leaves room for ships of up to five squares.
    """
    size, afloat = chart.rules.size, Counter(kind.length for kind in chart.afloat)
    hits = _bits(chart.open_hits, size)
    unit, kinds = {}, 1  # The ships still to place are one number, with a digit for each length.
    for length, count in afloat.items():
        unit[length], kinds = kinds, kinds * (count + 1)
    starting = [[] for _ in range(size * size)]
    for length in afloat:
        for hull, taken in _places(chart, length):
            starting[(hull & -hull).bit_length() - 1].append((length, hull, taken))

    def moves(square, states):
        """Yield the states that can make each move, the states that follow, and the ship laid."""
        ahead, left = np.divmod(states, kinds)
        able = np.flatnonzero((ahead & 1) | (not hits >> square & 1))
        yield able, (ahead[able] >> 1) * kinds + left[able], 0
        for length, hull, taken in starting[square]:
            has_one = left // unit[length] % (afloat[length] + 1) > 0
            able = np.flatnonzero(has_one & (ahead & (hull >> square) == 0))
            after = (ahead[able] | taken >> square) >> 1
            yield able, after * kinds + left[able] - unit[length], hull

    layers = [(np.array([kinds - 1]), np.ones(1))]
    for square in range(size * size):
        states, ways = layers[-1]
        able, after, _ = zip(*moves(square, states), strict=True)
        states, merged = np.unique(np.concatenate(after), return_inverse=True)
        if len(states) > most_states:
            return None
        layers.append((states, np.bincount(merged, ways[np.concatenate(able)])))

    later, _ = layers.pop()
    finishes, covered = (later == 0).astype(float), np.zeros(size * size)
    for square, (states, ways) in reversed(list(enumerate(layers))):
        own = np.zeros(len(states))
        for able, after, hull in moves(square, states):
            onward = finishes[later.searchsorted(after)]
            own[able] += onward
            covered += ways[able] @ onward * _flags(hull, size)
        later, finishes = states, own
    orders = prod(map(factorial, afloat.values()))
    return Truth(int(finishes[0]) * orders, covered / finishes[0], 0.0)


def sample(chart, rng, standard_error=0.001, most_batches=2000):
    """Estimate the chances from independent random fleets, until they are known that closely.

    While a hit is uncovered, a ship is put on it. The other ships go wherever there is room.
    Each fleet is weighted by the number of choices that there were.
    """
    size, lengths = chart.rules.size, [kind.length for kind in chart.afloat]
    places = [(ship, *one) for ship, length in enumerate(lengths) for one in _places(chart, length)]
    owner = np.array([ship for ship, _, _ in places])
    hull, taken = (np.array([_flags(one[part], size) for one in places]) for part in (1, 2))
    # The extra row is for a ship not yet laid, whose place is -1.
    fits = np.vstack([(hull @ taken.T == 0) & (owner[:, None] != owner), np.ones(len(owner), bool)])
    on_hit = hull[:, [row * size + column for column, row in chart.open_hits]].astype(bool)

    def draw():
        laid, weight = np.full((_BATCH, len(lengths)), -1), np.ones(_BATCH)
        # A ship is laid on each hit that has none, and then each ship is laid if it has not been.
        for wanted in (*on_hit.T, *(owner == ship for ship in range(len(lengths)))):
            needy = np.flatnonzero(~((laid >= 0) & wanted[laid]).any(axis=1))
            room = np.ascontiguousarray(fits[:, wanted])[laid[needy].T].all(axis=0)
            choices = room.sum(axis=1)
            nth = choices.cumsum() - choices + rng.integers(np.maximum(choices, 1))
            new = np.flatnonzero(wanted)[np.flatnonzero(room)[nth[choices > 0]] % wanted.sum()]
            laid[needy[choices > 0], owner[new]] = new
            weight[needy] *= choices
            laid, weight = laid[weight > 0], weight[weight > 0]
        return laid, weight

    total, squared, using = 0.0, 0.0, np.zeros(len(places))
    for batches in range(1, most_batches + 1):
        laid, weight = draw()
        total, squared = total + weight.sum(), squared + weight @ weight
        using += np.bincount(laid.ravel(), weight.repeat(len(lengths)), len(places))
        if total:
            chance = using @ hull / total
            error = np.sqrt((chance * (1 - chance)).max() * squared) / total
            truth = Truth(total / batches / _BATCH, chance, error)
            if error <= standard_error and total**2 > 1000 * squared:
                break
    return truth
