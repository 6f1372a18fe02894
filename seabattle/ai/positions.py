"""A chart boiled down to what bears on the ships afloat."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seabattle.ai.tables import Flags, Table, table_of, to_flags
from seabattle.engine import Chart, Outcome, Ship


class Position(NamedTuple):
    """Sets of squares are the bits of an integer, in reading order."""

    size: int
    touching: bool
    afloat: tuple[int, ...]
    """The lengths of the ships afloat, longest first."""
    blocked: int
    """Squares that no ship afloat can use: misses, wrecks and crossed-off water."""
    hits: int
    """The open hits."""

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
        return table_of(self.size, self.afloat)

    @property
    def open_water(self) -> Flags:
        """For each square, whether it is untried and not crossed off."""
        return ~to_flags(self.blocked | self.hits, self.size)

    def possible(self) -> Flags:
        """For each placement in `table`, whether it fits the answers, other ships aside."""
        table = self.table
        ruled_out = table.covers[to_flags(self.blocked, self.size)].any(axis=0)
        if self.hits:
            hits = to_flags(self.hits, self.size)
            # A ship lying wholly on hits would have sunk.
            ruled_out |= table.covers[hits].sum(axis=0) == table.length
            if not self.touching:
                ruled_out |= table.borders[hits].any(axis=0)
        return np.logical_not(ruled_out)


@lru_cache(maxsize=2048)
def _blocked_by(wreck: Ship, size: int, touching: bool) -> int:
    squares = wreck.squares if touching else (*wreck.squares, *wreck.surroundings(size))
    return sum(1 << row * size + column for column, row in squares)
