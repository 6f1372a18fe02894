"""Choose Expert's salvo: several squares that are all fired before any is answered.

One shot is enough to find a ship, so a square loses most of its worth when another pick would find
the same ships. A wounded ship needs a shot on every square, so there it loses less.
"""

from collections.abc import Sequence

import numpy as np

from seabattle.ai.expert import expert_belief, expert_choices
from seabattle.ai.nemesis import Memory
from seabattle.ai.nemesis.shots import nemesis_belief
from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import Flags, Floats, to_bits, to_flags
from seabattle.ai.search_patterns import destroyer_cover
from seabattle.engine import Chart, Square

# These figures were chosen by simulated Classic duels. Leaving wounded ships for later would
# sink a whole fleet in fewer turns, but loses duels, since each sinking takes away an enemy shot.

# The factor on a placement's chance: by length for an unhit ship, and one for all wounded ships.
_WORTH = {2: 1.8, 3: 1.3}
_WOUNDED_WORTH = 1.4

# Each pick that already lies on a placement multiplies its worth by one of these.
_LEFT_UNFOUND = 0.1
_LEFT_WOUNDED = 0.55

# The bonus for a square in a smallest pattern that must hit the Destroyer, as for single shots.
_COVER_BONUS = 0.03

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
    """Rates the picks of one salvo, from a single estimate of where the ships are.

    The estimate is Expert's, or Nemesis's if a `memory` is given.
    """

    def __init__(self, chart: Chart, memory: Memory | None = None) -> None:
        self._squares = chart.rules.squares
        self._position = position = Position.of(chart)
        self._table = table = position.table
        possible = position.possible()
        self._belief = (
            nemesis_belief(memory, position, possible, chart.wrecks)
            if memory
            else expert_belief(chart, position, possible)
        )
        self._chance = self._belief @ table.footprint
        wounded = table.covers[to_flags(position.hits, position.size)].any(axis=0)
        self._unfound = possible & ~wounded
        by_ship = np.array([_WORTH.get(length, 1.0) for length in position.afloat])
        self._worth = np.where(wounded, _WOUNDED_WORTH, by_ship[table.ship]).astype(np.float32)
        self._left = np.where(wounded, _LEFT_WOUNDED, _LEFT_UNFOUND).astype(np.float32)
        if memory:
            # A ship whose place is remembered needs no finding, only a shot on every square.
            self._left = np.maximum(self._left, self._belief)

    def choices(self, picked: Sequence[Square]) -> list[Square]:
        """The squares of open water that Expert rates best as the next pick."""
        numbers = self._numbers(picked)
        picks_on = self._table.covers[numbers].sum(axis=0, dtype=np.float32)
        score = (self._belief * self._worth * self._left**picks_on) @ self._table.footprint
        if 2 in self._position.afloat:
            score += self._destroyer_bonus(self._unfound & (picks_on == 0))
        free = self._position.open_water
        free[numbers] = False
        score = np.where(free, score, -1)
        best = (score >= score.max() * (1 - _TOLERANCE)) & free
        return [self._squares[number] for number in best.nonzero()[0].tolist()]

    def overlap(self, picked: Sequence[Square]) -> dict[Square, float]:
        """For each square, the share of its chance that is in ships which `picked` would find."""
        found = self._unfound & self._table.covers[self._numbers(picked)].any(axis=0)
        share = (self._belief * found) @ self._table.footprint / np.maximum(self._chance, 1e-30)
        return dict(zip(self._squares, np.minimum(share, 1).tolist(), strict=True))

    def _numbers(self, squares: Sequence[Square]) -> list[int]:
        return [row * self._position.size + column for column, row in squares]

    def _destroyer_bonus(self, unsearched: Flags) -> Floats:
        """Return the bonus for the Destroyer's search pattern, times the chance it is unhit."""
        size, span = self._position.size, self._table.spans[self._position.afloat.index(2)]
        water = unsearched[span].astype(np.float32) @ self._table.footprint[span] > 0
        hidden = self._belief[span] @ self._unfound[span]
        bonus: Floats = (
            _COVER_BONUS * hidden * to_flags(destroyer_cover(to_bits(water), size), size)
        )
        return bonus
