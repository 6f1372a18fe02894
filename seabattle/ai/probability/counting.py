"""Work out the chance of a ship on each square, by counting the fleets that fit the answers.

The method depends on the number of ships afloat:

- Up to three are counted exactly, by `few_ships.py`.
- With four or five, all but two are placed in every way they fit, and two matrix products count
  the ways to add the last two. If there are too many partial fleets, a sample of them is used,
  so the work is bounded.
- More are estimated from a sample of whole fleets, by `many_ships.py`.

The samples are fixed: one position always gets the same figures.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seabattle.ai.probability.cases import MOST_SHIPS_LISTED_IN_FULL
from seabattle.ai.probability.few_ships import count_few
from seabattle.ai.probability.fleet_builder import FleetBuilder, PartialFleets
from seabattle.ai.probability.many_ships import count_many
from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.sampling import sample_next_two_ships
from seabattle.ai.probability.tables import Doubles
from seabattle.ai.sonar.counting import exact_chances
from seabattle.engine import Chart, Square

# How much work a hint may do: the size of its sample, times the number of placements of the last
# two ships. A cramped board has fewer placements and so gets a larger sample, which it needs.
EFFORT = 1_400_000

# Where ships are less in each other's way, this share of the sample is as accurate.
_SHARE_FOR_FOUR_SHIPS = 0.45
_SHARE_FOR_TOUCHING_WITHOUT_HITS = 0.4

# The fleets in a sample with more than five ships afloat, by whether ships may touch. A smaller one
# could be over 2 points out, so a review takes as many as a hint.
_LARGE_SAMPLE = {False: 10_000, True: 8_000}

# Drawing a sample takes about as long as finishing this many more fleets would.
_COST_OF_SAMPLING = 800


class Count(NamedTuple):
    """The result of counting the fleets that fit a position."""

    fleets: float
    """How many fleets fit, with ships of equal length counted as distinct."""
    chance: Doubles
    """The share of them that have a ship afloat on each square, in reading order."""
    exact: bool
    """False if the figures were estimated from a sample."""


def chances(chart: Chart, effort: float = EFFORT) -> dict[Square, float]:
    """The chance of a ship on every untried square, all legal fleets being equally likely.

    Exact in Sonar or with up to three ships afloat, and otherwise within 2 points.

    >>> from seabattle.engine import GRID
    >>> round(sum(chances(Chart(GRID)).values()), 3)
    9.0
    """
    if chart.rules.shows_counts:
        return exact_chances(chart)
    chance = count_fleets(Position.of(chart), effort).chance.tolist()
    by_square = dict(zip(chart.rules.squares, chance, strict=True))
    for shot in chart.shots:
        del by_square[shot.square]
    return by_square


def count_fleets(position: Position, effort: float = EFFORT) -> Count:
    """Count the fleets that fit a position, and the share that have a ship on each square.

    A higher `effort` takes a larger sample. An infinite one counts exactly, whatever time and
    memory that takes, which is too much for many ships on an open board. Raises `ValueError` if no
    fleet fits, which cannot happen in a real game.
    """
    if not position.afloat:
        return Count(1.0, np.zeros(position.size**2), exact=True)
    if len(position.afloat) <= 3:
        (fleets, on_square), exact = count_few(position), True
    elif (position.blocked | position.hits).bit_count() <= 1:
        fleets, on_square, exact = _count_opening(position, effort)
    else:
        fleets, on_square, exact = _count_several(position, effort)
    if not fleets:
        raise ValueError("No legal fleet gives these answers.")
    return Count(fleets, on_square / fleets, exact)


def _count_several(position: Position, effort: float) -> tuple[float, Doubles, bool]:
    """Count for four ships or more: fleets in all, fleets by square, and whether it is exact."""
    is_large = len(position.afloat) > MOST_SHIPS_LISTED_IN_FULL
    fleets, on_square, exact = (_count_large if is_large else _count_four_or_five)(position, effort)
    # Rounding must not turn a certain hit into a near thing, or into 100.001%.
    on_square[on_square > fleets * (1 - 1e-6)] = fleets
    return fleets, on_square, exact


# The empty board and the positions after one shot recur, and are among the slowest to count.
_count_opening = lru_cache(maxsize=1024)(_count_several)


def _count_large(position: Position, effort: float) -> tuple[float, Doubles, bool]:
    size = _LARGE_SAMPLE[position.touching] * max(effort / EFFORT, 1)
    for enlarged in (size, 3 * size, 9 * size):
        fleets, on_square, exact = count_many(position, enlarged)
        if exact or fleets:
            break
    return fleets, on_square, exact


def _count_four_or_five(position: Position, effort: float) -> tuple[float, Doubles, bool]:
    builder = FleetBuilder(position)
    size = effort / max(sum(builder.widths[-2:]), 1)
    if builder.ships == 4:
        size *= _SHARE_FOR_FOUR_SHIPS
    if position.touching and not position.hits:
        size *= _SHARE_FOR_TOUCHING_WITHOUT_HITS
    while True:
        part_built, exact = _all_but_two(builder, size)
        using = builder.finish(part_built)
        if exact or using.any():
            break
        size *= 4
    return float(using.sum()) / builder.ships, using @ builder.footprint, exact


def _all_but_two(builder: FleetBuilder, size: float) -> tuple[PartialFleets, bool]:
    """Place all but the last two ships, and say whether every way to do so is included.

    If there are many more than `size` ways, a sample of about that many is returned.
    """
    lacking_four = builder.start()
    for ship in range(builder.ships - 4):
        lacking_four = builder.add_ship(lacking_four, builder.room(lacking_four, ship))
    fleets = lacking_four
    for ship in (builder.ships - 4, builder.ships - 3):
        room = builder.room(fleets, ship)
        if np.count_nonzero(room) > size + _COST_OF_SAMPLING:
            return sample_next_two_ships(builder, lacking_four, size), False
        fleets = builder.add_ship(fleets, room)
    return fleets, True
