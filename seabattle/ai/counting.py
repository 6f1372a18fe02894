"""The chance of a ship on each square, by counting the fleets that fit the answers.

With four or five ships afloat, all but two are laid down in every way they fit. Two
matrix products then count the ways to add the last two. Should the part-built fleets
grow too many, a sample stands in for them, so the work is bounded. The sample is
fixed: one position always gets the same figures.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seabattle.ai.few_ships import count_few
from seabattle.ai.positions import Position
from seabattle.ai.sampling import sample_two_more
from seabattle.ai.shipyard import PartFleets, Shipyard
from seabattle.ai.tables import Doubles
from seabattle.engine import Chart, Square

# Part-built fleets in a sample, times the placements of the last two ships: a fair measure
# of the time taken. A cramped board, where sampling is harder, so gets a larger sample.
EFFORT = 1_400_000

# Where ships are less in each other's way, this share of the sample is as accurate.
_FOUR_SHIPS = 0.45
_TOUCHING_UNHIT = 0.4

# Drawing a sample takes about as long as finishing this many more fleets would.
_COST_OF_SAMPLING = 800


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
    chance = count_fleets(Position.of(chart), effort).chance.tolist()
    by_square = dict(zip(chart.rules.squares, chance, strict=True))
    for shot in chart.shots:
        del by_square[shot.square]
    return by_square


def count_fleets(position: Position, effort: float = EFFORT) -> Count:
    """Count the fleets that fit; exactly, whatever it takes, if `effort` is infinite.

    Raises `ValueError` if there are none, which no real game can bring about.
    """
    if not position.afloat:
        return Count(1.0, np.zeros(position.size**2), exact=True)
    if len(position.afloat) <= 3:
        (fleets, on_square), exact = count_few(position), True
    elif (position.blocked | position.hits).bit_count() <= 1:
        fleets, on_square, exact = _count_opening(position, effort)
    else:
        fleets, on_square, exact = _count_many(position, effort)
    if not fleets:
        raise ValueError("No legal fleet gives these answers.")
    return Count(fleets, on_square / fleets, exact)


def _count_many(position: Position, effort: float) -> tuple[float, Doubles, bool]:
    """As `count_few`, for four ships or more, and whether the count is exact."""
    yard = Shipyard(position)
    size = effort / max(sum(yard.widths[-2:]), 1)
    if yard.ships == 4:
        size *= _FOUR_SHIPS
    if position.touching and not position.hits:
        size *= _TOUCHING_UNHIT
    while True:
        part_built, exact = _all_but_two(yard, size)
        using = yard.finish(part_built)
        if exact or using.any():
            break
        size *= 4
    fleets, on_square = float(using.sum()) / yard.ships, using @ yard.footprint
    # Rounding must not turn a certain hit into a near thing, or into 100.001%.
    on_square[on_square > fleets * (1 - 1e-6)] = fleets
    return fleets, on_square, exact


# The empty board and the positions after one shot recur, and are among the dearest.
_count_opening = lru_cache(maxsize=1024)(_count_many)


def _all_but_two(yard: Shipyard, size: float) -> tuple[PartFleets, bool]:
    """The fleets that lack two ships, or about `size` of them; and whether that is all."""
    lacking_four = yard.start()
    for ship in range(yard.ships - 4):
        lacking_four = yard.lay_down(lacking_four, yard.room(lacking_four, ship))
    fleets = lacking_four
    for ship in (yard.ships - 4, yard.ships - 3):
        room = yard.room(fleets, ship)
        if np.count_nonzero(room) > size + _COST_OF_SAMPLING:
            return sample_two_more(yard, lacking_four, size), False
        fleets = yard.lay_down(fleets, room)
    return fleets, True
