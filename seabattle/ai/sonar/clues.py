"""What a Sonar chart says about the ships afloat, and the places in which each still fits."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from seabattle.engine import Chart, Rules, Ship, ShipClass, Square, placements


class Placement(NamedTuple):
    """A ship in position, with the sets of squares that decide whether it fits."""

    ship: Ship
    squares: int
    surroundings: int
    line: int
    """The number of the line that it lies along."""

    @classmethod
    def of(cls, ship: Ship, size: int) -> "Placement":
        line = ship.start.row if ship.across else size + ship.start.column
        return cls(ship, to_bits(ship.squares, size), to_bits(ship.surroundings(size), size), line)


class Clues(NamedTuple):
    """A Sonar chart, in a form that is quick to reason with.

    A set of squares is an integer with one bit for each square, in reading order. Lines are
    numbered through the rows and then through the columns.
    """

    rules: Rules
    afloat: tuple[ShipClass, ...]
    open_water: int
    hits: int
    """The hits on ships that are still afloat."""
    left: tuple[int, ...]
    """The ship squares not yet hit in each line."""

    @classmethod
    def of(cls, chart: Chart) -> "Clues":
        if chart.rows_left is None or chart.columns_left is None:
            raise ValueError("That chart has no counts. Make it with Chart.of(SONAR, fleet).")
        size, left = chart.rules.size, chart.rows_left + chart.columns_left
        water, hits = to_bits(chart.open_water, size), to_bits(chart.open_hits, size)
        return cls(chart.rules, chart.afloat, water, hits, left)

    def after_hits(self, squares: int, fleet: Sequence[Placement]) -> "Clues":
        """Return the clues once these squares of a fleet are hit, without the cost of a chart."""
        hits, water, afloat = self.hits | squares, self.open_water & ~squares, list(self.afloat)
        for place in fleet:
            if place.squares & hits == place.squares:
                hits, water = hits & ~place.squares, water & ~place.surroundings
                afloat.remove(place.ship.kind)
        left = []
        for line, before in zip(lines(self.rules.size), self.left, strict=True):
            left.append(before - (line & squares).bit_count())
            if not left[-1]:
                water &= ~line
        return Clues(self.rules, tuple(afloat), water, hits, tuple(left))

    def places_for(self, kind: ShipClass) -> list[Placement]:
        """List the places in which a ship still fits, whatever the other ships afloat may need.

        It must keep to open water and hits, touch no other hit, and not overfill its line.
        """
        water, hits, left = self.open_water, self.hits, self.left
        blocked = ~(water | hits)
        return [
            place
            for place in all_placements(kind, self.rules.size)
            if not (place.squares & blocked or place.surroundings & hits)
            # A ship lying wholly on hits would have sunk.
            and 0 < (place.squares & water).bit_count() <= left[place.line]
        ]

    def to_squares(self, bits: int) -> tuple[Square, ...]:
        """List a set of squares in reading order."""
        squares, found = self.rules.squares, []
        while bits:
            found.append(squares[(bits & -bits).bit_length() - 1])
            bits &= bits - 1
        return tuple(found)


def to_bits(squares: Iterable[Square], size: int) -> int:
    return sum(1 << row * size + column for column, row in squares)


@cache
def lines(size: int) -> tuple[int, ...]:
    """Return the squares of each line."""
    first_row, first_column = (1 << size) - 1, sum(1 << row * size for row in range(size))
    rows = (first_row << row * size for row in range(size))
    return (*rows, *(first_column << column for column in range(size)))


@cache
def all_placements(kind: ShipClass, size: int) -> tuple[Placement, ...]:
    """List every position of one ship on an empty board."""
    return tuple(Placement.of(ship, size) for ship in placements(kind, size))
