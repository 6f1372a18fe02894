"""Find the squares that are certainly ships in Sonar, for reasons that a person can find.

Each reason takes one step from the chart as it stands. A further shot never hides a reason for an
untried square, so a fleet that they solve in one order is solved in any order, misses or none.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cache, reduce
from operator import and_, or_
from typing import NamedTuple

from seabattle.ai.sonar.clues import Clues, Placement, lines, to_bits
from seabattle.engine import Chart, Level, Ship, Square


class Reason(IntEnum):
    """Why a square is certainly a ship, simplest first."""

    FULL_LINE = auto()
    """Its line has just enough room, given that the corners of a hit are water."""
    WOUNDED_SHIP = auto()
    """Every way to continue a hit covers it."""
    ONLY_PLACES = auto()
    """Every place in which some ship still fits covers it."""
    NO_OTHER_ROOM = auto()
    """Its line has just enough room, once the squares on which no ship fits are left out."""


HARDEST_REASONS = {
    Level.EASY: Reason.FULL_LINE,
    Level.MEDIUM: Reason.ONLY_PLACES,
    Level.HARD: Reason.NO_OTHER_ROOM,
}
"""The levels of a Sonar fleet. Each needs a reason that the level before it does not allow."""


class Line(NamedTuple):
    is_row: bool
    number: int
    """Counted from zero."""


class Deduction(NamedTuple):
    """Some untried squares that are certainly ships, and the facts that show it."""

    reason: Reason
    squares: tuple[Square, ...]
    line: Line | None = None
    """The line that they fill."""
    water: tuple[Square, ...] = ()
    """The line's other squares that are not crossed off, but hold no ship."""
    hit: Square | None = None
    """The hit that they continue."""
    places: tuple[Ship, ...] = ()
    """Every place for the ship that covers them."""

    @property
    def square(self) -> Square:
        """The one to fire at next."""
        return self.squares[0]


def simplest_deduction(chart: Chart) -> Deduction | None:
    """Return a deduction with the simplest reason there is, or None if a player must guess."""
    return next(deductions(Clues.of(chart)), None)


def deductions(clues: Clues, hardest: Reason = Reason.NO_OTHER_ROOM) -> Iterator[Deduction]:
    """Yield every deduction up to the `hardest` reason, simplest first."""
    size, hits = clues.rules.size, clues.to_squares(clues.hits)
    corners = reduce(or_, (_corners(hit, size) for hit in hits), 0)
    yield from _full_lines(clues, clues.open_water & ~corners, Reason.FULL_LINE)
    if hardest is Reason.FULL_LINE:
        return
    by_length = {kind.length: kind for kind in clues.afloat}
    by_ship = [clues.places_for(kind) for kind in by_length.values()]
    places = [place for of_one_ship in by_ship for place in of_one_ship]
    ways: list[tuple[Square | None, list[Placement]]] = [
        *((hit, [one for one in places if hit in one.ship.squares]) for hit in hits),
        *((None, of_one_ship) for of_one_ship in by_ship),
    ]
    for hit, fitting in sorted(ways, key=lambda way: len(way[1])):  # Fewest to check first.
        if squares := _in_all(clues, fitting):
            reason = Reason.WOUNDED_SHIP if hit else Reason.ONLY_PLACES
            yield Deduction(reason, squares, hit=hit, places=tuple(one.ship for one in fitting))
    if hardest is Reason.NO_OTHER_ROOM:
        room = reduce(or_, (place.squares for place in places), 0)
        yield from _full_lines(clues, clues.open_water & room, Reason.NO_OTHER_ROOM)


def _full_lines(clues: Clues, room: int, reason: Reason) -> list[Deduction]:
    """List the lines that need every square of `room`, those with least to explain first."""
    size = clues.rules.size
    found = [
        Deduction(
            reason,
            clues.to_squares(line & room),
            Line(number < size, number % size),
            clues.to_squares(line & clues.open_water & ~room),
        )
        for number, (line, left) in enumerate(zip(lines(size), clues.left, strict=True))
        if left and (line & room).bit_count() == left
    ]
    return sorted(found, key=lambda one: len(one.water))


def _in_all(clues: Clues, places: list[Placement]) -> tuple[Square, ...]:
    return clues.to_squares(reduce(and_, (place.squares for place in places), clues.open_water))


@cache
def _corners(square: Square, size: int) -> int:
    steps = (square.step(right, down) for right in (-1, 1) for down in (-1, 1))
    return to_bits((corner for corner in steps if corner.is_on(size)), size)
