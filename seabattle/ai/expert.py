"""Choose Expert's next shot.

The likeliest square is not always the best. A game lasts until the smallest ship is found, so
Expert favours shots that also narrow the search for that one. The weighting and the cover are
ideas from AdminGodZ/Broadside. A fleet with many one-square ships needs other tactics, which are
in `boats.py`.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seabattle.ai.boats import (
    OUT_OF_PACK,
    PACKED_SHARE,
    has_many_boats,
    packing_weights,
    score_with_many_boats,
    wrecks_out_of_pack,
)
from seabattle.ai.endgame import plan_search
from seabattle.ai.probability.beliefs import Belief, estimate_ships
from seabattle.ai.probability.habits import HABITS, rim_contact
from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import Doubles, Flags, Floats, table_of, to_bits, to_flags
from seabattle.ai.search_patterns import best_diagonals, destroyer_cover
from seabattle.engine import Chart, Rules, Square


class _Adjustments(NamedTuple):
    """Expert's adjustments to a square's chance. The patterns are those of `search_patterns.py`."""

    cover: float
    """The bonus for a square in a smallest pattern that must hit the Destroyer."""
    diagonal: float
    """The bonus on the best diagonals for the smallest ship, once no Destroyer is left."""
    next_diagonal: float
    """The bonus on the best diagonals for the next longer ship, while a Destroyer is left."""
    wounded: float = 1.0
    """The factor on a wounded ship's chance. That of a ship not yet found is 1."""


# These figures were chosen over 630,000 simulated Classic games, varying all at once.
# Sinking a ship crosses off water only where ships may not touch. Where they may, it
# can wait, and shots round a hit should help the search as well.
_WORTH = {2: 3.0, 3: 1.6}
_ADJUSTMENTS = {
    # (ships may touch, a hit is open)
    (False, False): _Adjustments(cover=0.06, diagonal=0.025, next_diagonal=0.008),
    (False, True): _Adjustments(cover=0.015, diagonal=0.0, next_diagonal=0.0),
    (True, False): _Adjustments(cover=0.08, diagonal=0.045, next_diagonal=0.02),
    (True, True): _Adjustments(cover=0.02, diagonal=0.02, next_diagonal=0.0, wounded=0.6),
}

# Well above single precision's rounding, so that squares equal by symmetry stay equal.
_TOLERANCE = 1e-4


class _Evidence(NamedTuple):
    """What the sunk ships say about how the fleet was hidden."""

    on_rim: float
    """The sum of their `rim_contact`."""
    out_of_pack: tuple[int, ...]
    """As `wrecks_out_of_pack` counts them. It is empty where Expert expects no packing."""


def expert_choices(chart: Chart) -> list[Square]:
    """List the squares that Expert rates best. It fires at one of them at random."""
    rules = chart.rules
    best = _best_squares(rules, Position.of(chart), _evidence(chart))
    return [rules.squares[number] for number in best]


def expert_belief(chart: Chart, position: Position, possible: Flags) -> Floats:
    """Return Expert's chance for each placement in the position's table.

    `position` is `Position.of(chart)`, and `possible` is `position.possible()`.
    """
    return _estimate(chart.rules, position, possible, _habits(chart.rules, _evidence(chart))).chance


def _evidence(chart: Chart) -> _Evidence:
    rules, wrecks = chart.rules, chart.wrecks
    on_rim = sum(_rim_contact(ship, rules.size) for ship in wrecks)
    return _Evidence(on_rim, wrecks_out_of_pack(rules, wrecks) if _expects_packing(rules) else ())


_rim_contact = lru_cache(maxsize=1024)(rim_contact)


def _expects_packing(rules: Rules) -> bool:
    return rules.has_setup and has_many_boats(rules)


def _estimate(rules: Rules, position: Position, possible: Flags, habits: Doubles) -> Belief:
    packs = packing_weights(rules, position.afloat) if _expects_packing(rules) else None
    return estimate_ships(position, possible, habits, packs)


# Openings recur, and are the slowest positions to solve. Full, this holds about 4 MB.
@lru_cache(maxsize=8192)
def _best_squares(rules: Rules, position: Position, evidence: _Evidence) -> tuple[int, ...]:
    possible = position.possible()
    belief = _estimate(rules, position, possible, _habits(rules, evidence)).chance
    return best_squares_for(position, possible, belief, has_many_boats(rules))


def best_squares_for(
    position: Position, possible: Flags, belief: Floats, many_boats: bool
) -> tuple[int, ...]:
    """Score the squares as Expert does, and return the numbers of the best.

    `belief[placement]` is the chance that a ship is there. `many_boats` is `has_many_boats(rules)`.
    """
    if len(position.afloat) == 1 and position.afloat[0] > 1 and not position.hits:
        return tuple(plan_search(position, possible, belief))
    chance: Floats = belief @ position.table.footprint * position.open_water
    if chance.max() > 1 - _TOLERANCE:
        score = chance  # A certain hit has to be fired some time, and its answer may save a miss.
    elif many_boats and position.afloat[-1] == 1:
        score = score_with_many_boats(position, belief) * (chance > 0)
    else:
        score = _score(position, possible, belief) * (chance > 0)
    return tuple((score >= score.max() * (1 - _TOLERANCE)).nonzero()[0].tolist())


@lru_cache(maxsize=128)
def _habits(rules: Rules, evidence: _Evidence) -> Doubles:
    """Weigh each of `HABITS`, and then each pack, by how well it explains the sunk ships."""
    if not rules.has_setup:
        return np.ones(1)  # The fleet was dealt at random.
    weights = [habit.share * habit.pull**evidence.on_rim for habit in HABITS]
    weights += [
        PACKED_SHARE / len(evidence.out_of_pack) * OUT_OF_PACK**n for n in evidence.out_of_pack
    ]
    scaled: Doubles = np.array(weights) / _weight_of_all_fleets(rules, len(weights))
    return scaled


@lru_cache(maxsize=16)
def _weight_of_all_fleets(rules: Rules, habits: int) -> Doubles:
    """Return each habit's total weight. Dividing by it makes the habit's weights into chances."""
    empty = Position.of(Chart(rules))
    each = [_estimate(rules, empty, empty.possible(), only) for only in np.eye(habits)]
    totals: Doubles = np.exp([one.log_weight for one in each])
    return totals


def _score(position: Position, possible: Flags, belief: Floats) -> Floats:
    """Score each square: its chance, with small ships counting for more, plus pattern bonuses."""
    table, size, afloat = position.table, position.size, position.afloat
    adjustments = _ADJUSTMENTS[position.touching, bool(position.hits)]
    worth = belief * _worth(size, afloat, bool(position.hits))
    if adjustments.wounded != 1:
        worth[table.covers[to_flags(position.hits, size)].any(axis=0)] *= adjustments.wounded
    score = worth @ table.footprint

    def water_for(length: int) -> int:
        span = table.spans[afloat.index(length)]
        return (
            to_bits(possible[span].astype(np.float32) @ table.footprint[span] > 0) & ~position.hits
        )

    # One-square ships have no pattern, since none finds them sooner.
    if 2 in afloat:
        score += adjustments.cover * to_flags(destroyer_cover(water_for(2), size), size)
    bonus = adjustments.next_diagonal if 2 in afloat else adjustments.diagonal
    if bonus and afloat[0] > 2:
        length = min(length for length in afloat if length > 2)
        score += bonus * to_flags(best_diagonals(water_for(length), size, length), size)
    return score


@lru_cache(maxsize=128)
def _worth(size: int, lengths: tuple[int, ...], hit_open: bool) -> Floats:
    """Return the factor on each placement's chance. Length matters less while a hit is open."""
    worth = [_WORTH.get(length, 1.0) for length in table_of(size, lengths).length.tolist()]
    return np.array(np.sqrt(worth) if hit_open else worth, np.float32)
