"""Reduce a chart to the facts that say where the ships afloat can be."""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from seabattle.ai.probability.tables import (
    Flags,
    Table,
    placement_sets,
    sets_for_squares,
    table_of,
    to_flags,
    unpack,
)
from seabattle.engine import Chart, Outcome, Ship


class Position(NamedTuple):
    """What is known about the ships afloat, in a small form that can be a cache key.

    A set of squares is an integer with one bit for each square, in reading order.
    """

    size: int
    touching: bool
    afloat: tuple[int, ...]
    """The lengths of the ships afloat, longest first."""
    blocked: int
    """Squares that no ship afloat can use: misses, wrecks and crossed-off water."""
    hits: int
    """The hits on ships that are still afloat."""

    @classmethod
    def of(cls, chart: Chart) -> "Position":
        rules, miss = chart.rules, Outcome.MISS
        size, afloat = rules.size, [kind.length for kind in rules.ships]
        blocked = hits = 0
        for (column, row), outcome, sunk in chart.shots:
            if outcome is miss:
                blocked |= 1 << row * size + column
            elif sunk:
                blocked |= _blocked_by(sunk, size, rules.touching)
                afloat.remove(sunk.kind.length)
            else:
                hits |= 1 << row * size + column
        return cls(size, rules.touching, tuple(afloat), blocked, hits & ~blocked)

    @property
    def table(self) -> Table:
        """Every placement of the ships afloat on an empty board."""
        return table_of(self.size, self.afloat)

    @property
    def open_water(self) -> Flags:
        """For each square, whether it is untried and not crossed off."""
        return ~to_flags(self.blocked | self.hits, self.size)

    def possible(self) -> Flags:
        """For each placement in `table`, whether it fits the answers, ignoring other ships."""
        return unpack(self.possible_set(), len(self.table.ship))

    def possible_set(self) -> int:
        """The same as `possible`, as the bits of an integer."""
        size, touching, afloat, blocked, hits = self
        sets = placement_sets(size, afloat)
        # A ship lying wholly on hits would have sunk, so it must have a square in open water.
        water = ~(blocked | hits) & (1 << size * size) - 1
        possible = reduce(or_, sets_for_squares(sets.on, water), 0) if hits else sum(sets.of_ship)
        possible &= ~reduce(or_, sets_for_squares(sets.on, blocked), 0)
        if hits and not touching:
            possible &= ~reduce(or_, sets_for_squares(sets.round, hits))
        return possible


@lru_cache(maxsize=2048)
def _blocked_by(wreck: Ship, size: int, touching: bool) -> int:
    """Return the squares that a sunk ship rules out for the other ships."""
    squares = wreck.squares if touching else (*wreck.squares, *wreck.surroundings(size))
    return sum(1 << row * size + column for column, row in squares)
