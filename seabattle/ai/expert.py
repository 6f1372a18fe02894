"""Expert's choice of square.

The likeliest square is not always the best. A game lasts until the smallest ship is
found, so Expert favours shots that also narrow the search for that one. The weighting
and the cover are ideas from AdminGodZ/Broadside.
"""

from functools import lru_cache

import numpy as np

from seabattle.ai.beliefs import believe
from seabattle.ai.covers import best_diagonals, destroyer_cover
from seabattle.ai.habits import HABITS, rim_contact
from seabattle.ai.positions import Position
from seabattle.ai.tables import Doubles, Flags, Floats, table_of, to_bits, to_flags
from seabattle.engine import Chart, Rules, Square

# What a ship's chance counts for, by its length, and what is added on squares of the
# search pattern. Chosen by simulated Classic games; together worth 0.2 to 0.4 shots.
_WORTH = {2: 3.0, 3: 1.3}
_COVER_BONUS = 0.10
_COVER_BONUS_WHILE_WOUNDED = 0.03
_DIAGONAL_BONUS = 0.03

# Well above single precision's rounding, so that squares equal by symmetry stay equal.
_TOLERANCE = 1e-4


def expert_choices(chart: Chart) -> list[Square]:
    """The squares that Expert rates best, and picks from at random."""
    rules = chart.rules
    contact = sum(_rim_contact(ship, rules.size) for ship in chart.wrecks)
    squares = rules.squares
    return [squares[number] for number in _best_squares(rules, Position.of(chart), contact)]


_rim_contact = lru_cache(maxsize=1024)(rim_contact)


# Openings recur, and are the dearest positions to solve. Full, this holds about 3 MB.
@lru_cache(maxsize=8192)
def _best_squares(rules: Rules, position: Position, wrecks_contact: float) -> tuple[int, ...]:
    table, possible = position.table, position.possible()
    lies = believe(position, possible, _habits(rules, wrecks_contact)).chance
    chance, score = (lies * _worth(position.size, position.afloat)) @ table.footprint
    water = position.open_water
    chance *= water
    if chance.max() > 1 - _TOLERANCE:
        # A certain hit has to be fired sooner or later, and its answer may save a miss.
        score = chance
    else:
        score += _pattern_bonus(position, possible)
        score *= chance > 0
    return tuple(np.flatnonzero(score >= score.max() * (1 - _TOLERANCE)).tolist())


@lru_cache(maxsize=128)
def _habits(rules: Rules, wrecks_contact: float) -> Doubles:
    """The weight of each habit, given how much the wrecks have lain on the rim."""
    if not rules.has_setup:
        return np.ones(1)  # The fleet was dealt at random.
    empty = Position.of(Chart(rules))
    # Dividing by the weight of all fleets makes each habit's weights into chances.
    totals = [believe(empty, empty.possible(), only).log_weight for only in np.eye(len(HABITS))]
    weights = np.array([habit.share * habit.pull**wrecks_contact for habit in HABITS])
    weights /= np.exp(totals)
    return weights


@lru_cache(maxsize=64)
def _worth(size: int, lengths: tuple[int, ...]) -> Floats:
    """Two weights for each placement: 1, and what its ship counts for."""
    worth = [_WORTH.get(length, 1.0) for length in table_of(size, lengths).length.tolist()]
    return np.array([np.ones(len(worth)), worth], np.float32)


def _pattern_bonus(position: Position, possible: Flags) -> Floats | float:
    """What each square gains for lying on the shortest search for the smallest ship.

    One-square ships are left out, since no pattern finds them sooner.
    """
    length = min((length for length in position.afloat if length > 1), default=None)
    if length is None or (length > 2 and position.hits):
        return 0.0
    table, size = position.table, position.size
    span = table.spans[position.afloat.index(length)]
    water = to_bits(possible[span] @ table.footprint[span] > 0) & ~position.hits
    if length > 2:
        return _DIAGONAL_BONUS * to_flags(best_diagonals(water, size, length), size)
    bonus = _COVER_BONUS_WHILE_WOUNDED if position.hits else _COVER_BONUS
    return bonus * to_flags(destroyer_cover(water, size), size)
