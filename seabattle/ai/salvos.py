"""Expert's choice of several squares at once, none of them answered until all are fired.

One shot is enough to find a ship, so a square loses most of its worth to another pick that
would find the same ships. A wounded ship needs a shot on every square, so there it loses little.
"""

from collections.abc import Sequence

import numpy as np

from seabattle.ai.covers import best_diagonals, destroyer_cover
from seabattle.ai.expert import expert_belief, expert_choices
from seabattle.ai.positions import Position
from seabattle.ai.tables import Flags, Floats, to_bits, to_flags
from seabattle.engine import Chart, Square

# What a placement counts for: by its length until it is hit, and then whatever its length.
_WORTH = {2: 2.5, 3: 1.5}
_WOUNDED_WORTH = 0.8

# The share of that which is left after each pick that lies on the placement.
_LEFT_UNFOUND = 0.1
_LEFT_WOUNDED = 0.5

# Bonuses for lying on a search pattern, as for single shots.
_COVER_BONUS = 0.05
_DIAGONAL_BONUS = 0.02

_TOLERANCE = 1e-4


def best_salvo(chart: Chart, count: int, picked: Sequence[Square] = ()) -> list[Square]:
    """The squares that Expert would add to those `picked`, to make a salvo of `count`.

    Ties go to the first square in reading order, so the answer is always the same.
    """
    if count == 1 and not picked:
        return expert_choices(chart)[:1]
    plan, salvo = SalvoPlan(chart), list(picked)
    while len(salvo) < count:
        salvo.append(plan.choices(salvo)[0])
    return salvo[len(picked) :]


class SalvoPlan:
    """What Expert makes of a chart, worked out once for all the picks of a salvo."""

    def __init__(self, chart: Chart) -> None:
        self._squares = chart.rules.squares
        self._position = position = Position.of(chart)
        self._table = table = position.table
        possible = position.possible()
        self._lies = expert_belief(chart, position, possible)
        self._chance = self._lies @ table.footprint
        wounded = table.covers[to_flags(position.hits, position.size)].any(axis=0)
        self._unfound = possible & ~wounded
        self._hidden = np.bincount(table.ship, self._lies * ~wounded)
        by_ship = np.array([_WORTH.get(length, 1.0) for length in position.afloat])
        self._worth = np.where(wounded, _WOUNDED_WORTH, by_ship[table.ship]).astype(np.float32)
        self._left = np.where(wounded, _LEFT_WOUNDED, _LEFT_UNFOUND).astype(np.float32)

    def choices(self, picked: Sequence[Square]) -> list[Square]:
        """The squares of open water that Expert rates best as the next pick."""
        numbers = self._numbers(picked)
        picks_on = self._table.covers[numbers].sum(axis=0, dtype=np.float32)
        score = (self._lies * self._worth * self._left**picks_on) @ self._table.footprint
        score += self._pattern_bonus(self._unfound & (picks_on == 0))
        free = self._position.open_water
        free[numbers] = False
        score = np.where(free, score, -1)
        best = (score >= score.max() * (1 - _TOLERANCE)) & free
        return [self._squares[number] for number in best.nonzero()[0].tolist()]

    def overlap(self, picked: Sequence[Square]) -> dict[Square, float]:
        """For each square, the share of its chance that lies in finding the same ships."""
        found = self._unfound & self._table.covers[self._numbers(picked)].any(axis=0)
        share = (self._lies * found) @ self._table.footprint / np.maximum(self._chance, 1e-30)
        return dict(zip(self._squares, np.minimum(share, 1).tolist(), strict=True))

    def _numbers(self, squares: Sequence[Square]) -> list[int]:
        return [row * self._position.size + column for column, row in squares]

    def _pattern_bonus(self, unsearched: Flags) -> Floats:
        """Each pattern counts for as much as the chance that its ship is still hidden."""
        size, afloat, table = self._position.size, self._position.afloat, self._table

        def water_for(ship: int) -> int:
            span = table.spans[ship]
            return to_bits(unsearched[span].astype(np.float32) @ table.footprint[span] > 0)

        bonus, destroyer = np.zeros(size * size, np.float32), 0.0
        if 2 in afloat:
            ship = afloat.index(2)
            destroyer = self._hidden[ship]
            cover = destroyer_cover(water_for(ship), size)
            bonus += _COVER_BONUS * destroyer * to_flags(cover, size)
        if afloat[0] > 2:
            ship = afloat.index(min(length for length in afloat if length > 2))
            lines = best_diagonals(water_for(ship), size, afloat[ship])
            bonus += (
                _DIAGONAL_BONUS * self._hidden[ship] * (1 - 0.7 * destroyer) * to_flags(lines, size)
            )
        return bonus
