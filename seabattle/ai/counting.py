"""The chance of a ship on each square, by counting the fleets that fit the answers.

All but two of the ships afloat are laid down one at a time, in every way they fit. Two
matrix products then count the ways to add the last two. Should the part-built fleets
grow too many, an evenly spread sample stands in for them, so the work is bounded. The
sample is fixed: one position always gets the same figures.
"""

from itertools import combinations
from math import sqrt
from typing import NamedTuple

import numpy as np

from seabattle.ai.cases import list_cases
from seabattle.ai.positions import Position
from seabattle.ai.tables import Doubles, Flags, Integers, compatible
from seabattle.engine import Chart, Square

# Part-built fleets kept, times the placements of the last two ships: a fair measure of
# the time taken. A cramped board, where sampling is harder, so gets a larger sample.
EFFORT = 6_000_000

# Fleets finished at a time: few enough for the processor's cache, and for single
# precision to count them exactly.
_BATCH = 512

# Multiples of these, modulo 1, spread evenly and do not fall into step with each other.
_STRIDES = (sqrt(2) - 1, (sqrt(5) - 1) / 2, sqrt(3) - 1)


class Count(NamedTuple):
    fleets: float
    """How many fleets fit, with ships of equal length counted as distinct."""
    chance: Doubles
    """The share of them that have a ship afloat on each square, in reading order."""
    exact: bool


def chances(chart: Chart, effort: float = EFFORT) -> dict[Square, float]:
    """The chance of a ship on every untried square, all legal fleets being equally likely.

    Exact with up to three ships afloat, and otherwise within 2 points.

    >>> from seabattle.engine import GRID
    >>> round(sum(chances(Chart(GRID)).values()), 3)
    9.0
    """
    chance, size = count_fleets(Position.of(chart), effort).chance.tolist(), chart.rules.size
    return {square: chance[square.row * size + square.column] for square in chart.untried}


def count_fleets(position: Position, effort: float = EFFORT) -> Count:
    """Count the fleets that fit; exactly, whatever it takes, if `effort` is infinite.

    Raises `ValueError` if there are none, which no real game can bring about.
    """
    if not position.afloat:
        return Count(1.0, np.zeros(position.size**2), exact=True)
    while True:
        yard = _Shipyard(position)
        using = yard.count(effort)
        if fleets := float(using.sum()) / len(position.afloat):
            chance = position.table.covers @ using / fleets
            # Rounding must not turn a certain hit into a near thing, or into 100.001%.
            chance[position.table.covers @ (using > 0) & (chance > 1 - 1e-6)] = 1.0
            return Count(fleets, chance, yard.exact)
        if yard.exact:
            raise ValueError("No legal fleet gives these answers.")
        effort *= 4


class _Shipyard:
    """Part-built fleets: each is a case, the ships laid down so far, and a weight.

    The weight says how many part-built fleets this one stands for. Ships are numbered
    in the order they are laid down, most confined first, and each ship's placements are
    cut down to the possible ones.
    """

    def __init__(self, position: Position) -> None:
        table, possible = position.table, position.possible()
        holds, berths = list_cases(position, possible)
        usable = np.any(holds[np.unique(berths)], axis=0)
        own = [np.flatnonzero(usable[span]) for span in table.spans]
        order = sorted(range(len(own)), key=lambda ship: len(own[ship]))

        self.placements = [own[ship] + table.spans[ship].start for ship in order]
        self.holds = [np.ascontiguousarray(holds[:, kept]) for kept in self.placements]
        self.fits: dict[tuple[int, int], Flags] = {}
        for (early, one), (late, other) in combinations(enumerate(order), 2):
            lengths = position.afloat[one], position.afloat[other]
            fits = compatible(position.size, position.touching, *lengths)
            self.fits[early, late] = fits[own[one]].take(own[other], axis=1)

        self.width = len(possible)
        self.berths: Integers = berths[:, order]
        self.case: Integers = np.arange(len(berths))
        self.laid: list[Integers] = []
        self.weight: Doubles = np.ones(len(berths))
        self.exact = True

    def count(self, effort: float) -> Doubles:
        """For each placement in the position's table, how many whole fleets use it."""
        ships, using = len(self.placements), np.zeros(self.width)
        if not len(self.case):
            return using
        if ships == 1:
            using[self.placements[0]] = self._room(0).sum(axis=0)
            return using
        limit = effort / sum(map(len, self.placements[-2:])) if ships > 3 else np.inf
        for ship in range(ships - 2):
            self._lay_down(ship, limit)
        for placements, fleets in zip(self.placements, self._finish(), strict=True):
            using[placements] = fleets
        return using

    def _room(self, ship: int, batch: slice = slice(None)) -> Flags:
        """Part-built fleet by placement: where the ship could go."""
        room: Flags = self.holds[ship].take(self.berths[self.case[batch], ship], axis=0)
        for earlier, laid in enumerate(self.laid):
            room &= self.fits[earlier, ship].take(laid[batch], axis=0)
        return room

    def _lay_down(self, ship: int, limit: float) -> None:
        """Add the ship to each fleet in every way, or in about `limit` ways in all."""
        room = self._room(ship)
        ways = _row_counts(room)
        if ways.sum() <= limit:
            parent, placement = np.nonzero(room)
            self.weight = self.weight[parent]
        else:
            self.exact = False
            promise = self.weight * ways
            for later in range(ship + 1, len(self.placements)):
                promise *= _row_counts(self._room(later))
            parent, way, stands_for = _sample(ways, promise, limit, _STRIDES[ship % len(_STRIDES)])
            first_way = np.cumsum(ways) - ways
            placement = np.flatnonzero(room)[first_way[parent] + way] % room.shape[1]
            self.weight = self.weight[parent] * stands_for
        self.case = self.case[parent]
        self.laid = [*(laid[parent] for laid in self.laid), placement]

    def _finish(self) -> list[Doubles]:
        """Add the last two ships in every way. For each ship, the fleets by placement."""
        one, other = len(self.laid), len(self.laid) + 1
        fits = self.fits[one, other].astype(np.float32)
        using = [np.zeros(len(placements)) for placements in self.placements]
        finished = np.zeros(len(self.case))
        for start in range(0, len(self.case), _BATCH):
            batch = slice(start, start + _BATCH)
            weight = self.weight[batch].astype(np.float32)
            room, other_room = (self._room(ship, batch).astype(np.float32) for ship in (one, other))
            ways, other_ways = other_room @ fits.T, room @ fits
            ways *= room
            other_ways *= other_room
            using[one] += weight @ ways
            using[other] += weight @ other_ways
            finished[batch] = weight * ways.sum(axis=1)
        for ship, laid in enumerate(self.laid):
            using[ship] += np.bincount(laid, finished, len(using[ship]))
        return using


def _row_counts(flags: Flags) -> Integers:
    counts: Integers = flags.view(np.uint8).sum(axis=1, dtype=np.uint16).astype(np.int64)
    return counts


def _sample(
    ways: Integers, promise: Doubles, limit: float, stride: float
) -> tuple[Integers, Integers, Doubles]:
    """Choose about `limit` of the ways to extend some fleets, in step with their promise.

    Returns each choice's fleet, which of its ways it is, and how many it stands for.
    """
    share = np.zeros(len(ways))
    # A fleet cannot use more than all its ways, so hand what it leaves to the others.
    for _ in range(3):
        wanting = promise * (share < ways)
        if total := wanting.sum():
            share = np.minimum(share + wanting * max(limit - share.sum(), 0) / total, ways)
    taken = np.diff(np.floor(np.cumsum(share) + 0.5), prepend=0).astype(np.int64)
    taken = np.minimum(taken, ways)
    parent = np.repeat(np.arange(len(ways)), taken)
    nth = np.arange(len(parent)) - (np.cumsum(taken) - taken)[parent]
    offset = (np.cumsum(taken > 0)[parent] * stride) % 1
    way = ((nth + offset) * ways[parent] / taken[parent]).astype(np.int64)
    # A fleet with a share below 1 was kept only that often, and stands for those dropped.
    return parent, way, ways[parent] / np.where(share < 1, share, taken)[parent]
