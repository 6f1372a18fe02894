"""List the ways in which the open hits could belong to the ships afloat.

An *assignment* says which open hits one ship covers, such as "the Cruiser covers the hit at B4 and
no other", or "the Cruiser has not been hit". It *holds* the placements that agree with it. A *case*
picks one assignment for each ship, so that every hit is covered once.

Each fleet that fits the answers belongs to exactly one case. Within a case, the only thing left to
check is that no two ships clash.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seabattle.ai.probability.large_cases import distinct_cases, with_swaps
from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import (
    Doubles,
    Flags,
    Integers,
    placement_sets,
    sets_for_squares,
    table_of,
    to_bits,
    unpack_rows,
)

MOST_SHIPS_LISTED_IN_FULL = 5
"""With more ships afloat than this, the cases come from `large_cases.py`."""

# For those larger fleets: the most distinct cases to list, and the most after swapping equal ships.
_MOST_DISTINCT = 400
_MOST_SWAPPED = 5000

# With up to four hits, five ships have at most 625 cases, and the same few shapes recur
# in every game. Larger lists are rare and too big to keep.
_MOST_HITS_CACHED = 4


class Cases(NamedTuple):
    """The cases of a position, and the assignments that they are made of."""

    holds: Flags
    """`[assignment, placement]`: whether the assignment holds the placement."""
    assignments: Integers
    """`[case, ship]`: the number of the ship's assignment in that case."""


class Plan(NamedTuple):
    """The cases to count. Cases that only swap two ships of equal length are listed once."""

    assignments: Integers
    """`[ship, case]`: the number of the ship's assignment in that case."""
    copies: Doubles
    """For each listed case, how many cases it stands for."""
    used: list[int]
    """The numbers of the assignments that appear in any case."""


def list_cases(position: Position, possible: Flags) -> Cases:
    """List the cases of a position. `possible` is `position.possible()`.

    They are all there, unless a large fleet has thousands.
    """
    return _list(position, possible, merge_swaps=False)[0]


def list_weighted_cases(position: Position, possible: Flags) -> tuple[Cases, Doubles]:
    """List the cases for a caller that treats equal ships alike, and how many each stands for.

    For a large fleet this is much shorter than `list_cases`. For a small one it is the same.
    """
    return _list(position, possible, merge_swaps=True)


def _list(position: Position, possible: Flags, merge_swaps: bool) -> tuple[Cases, Doubles]:
    lengths, hits = position.afloat, position.hits.bit_count()
    if not hits:
        holds, cases = _only_case(position.size, lengths)
        return Cases(holds & possible, cases), np.ones(1)
    assignments = list_assignments(position, to_bits(possible))
    holds = unpack_rows(list(assignments.values()), len(possible))
    if len(lengths) <= MOST_SHIPS_LISTED_IN_FULL:
        assign_hits = _assign_hits_cached if hits <= _MOST_HITS_CACHED else _assign_hits
        cases = assign_hits(tuple(assignments), len(lengths), hits)
    else:
        cases, copies, _ = distinct_cases(assignments, lengths, hits, _MOST_DISTINCT)
        if merge_swaps:
            return Cases(holds, cases), copies
        cases = with_swaps(cases, assignments, lengths, hits, _MOST_SWAPPED)
    return Cases(holds, cases), np.ones(len(cases))


def list_assignments(position: Position, possible: int) -> dict[int, int]:
    """Map each assignment's label to the set of placements that it holds, in order of label.

    `possible` is `position.possible_set()`. A label is an integer: the low bits say which open
    hits the ship covers, and the bits above them are the ship's number.
    """
    sets, hits = placement_sets(position.size, position.afloat), position.hits.bit_count()
    covering = [(0, possible)]
    for hit, on_hit in enumerate(sets_for_squares(sets.on, position.hits) if hits else ()):
        off = [(covered, rest) for covered, held in covering if (rest := held & ~on_hit)]
        on = [(covered | 1 << hit, part) for covered, held in covering if (part := held & on_hit)]
        covering = off + on
    return {
        ship << hits | covered: part
        for ship, own in enumerate(sets.of_ship)
        for covered, held in covering
        if (part := held & own)
    }


def plan_count(position: Position, labels: tuple[int, ...]) -> Plan:
    """List the cases to count. `labels` are the keys that `list_assignments` returned."""
    hits = position.hits.bit_count()
    return (_plan_cached if hits <= _MOST_HITS_CACHED else _plan)(labels, position.afloat, hits)


@lru_cache(maxsize=64)
def _only_case(size: int, lengths: tuple[int, ...]) -> Cases:
    """Make the single case of a board with no hits, where each ship has one assignment."""
    ships = np.arange(len(lengths))
    return Cases(ships[:, None] == table_of(size, lengths).ship, ships[None])


def _plan(labels: tuple[int, ...], lengths: tuple[int, ...], hits: int) -> Plan:
    assign_hits = _assign_hits_cached if hits <= _MOST_HITS_CACHED else _assign_hits
    cases = assign_hits(labels, len(lengths), hits)
    covered, copies = np.array(labels, np.int64) % (1 << hits), np.ones(len(cases))
    for ship in range(len(lengths) - 1):
        if lengths[ship] == lengths[ship + 1] and lengths.count(lengths[ship]) == 2:
            own, twins = covered[cases[:, ship]], covered[cases[:, ship + 1]]
            cases, copies = cases[own >= twins], (copies * (1 + (own > twins)))[own >= twins]
    return Plan(np.ascontiguousarray(cases.T), copies, sorted(set(cases.ravel().tolist())))


def _assign_hits(labels: tuple[int, ...], ships: int, hits: int) -> Integers:
    """Find every choice of one assignment per ship that covers each hit once, as `[case, ship]`."""
    every_hit = (1 << hits) - 1
    owner, covered = np.divmod(np.array(labels, np.int64), 1 << hits)
    choices = [np.flatnonzero(owner == ship) for ship in range(ships)]

    # Work backwards to find which sets of hits the later ships can cover between them,
    # so that going forwards never starts a case that cannot be finished.
    coverable = [np.zeros(1, np.int64)]
    for assignments in reversed(choices[1:]):
        later, own = coverable[0][:, None], covered[assignments]
        coverable.insert(0, np.unique((later | own)[later & own == 0]))

    cases, left = np.zeros((1, 0), np.int64), np.array([every_hit])
    for assignments, later in zip(choices, coverable, strict=True):
        own = covered[assignments]
        rest = left[:, None] ^ own
        case, assignment = np.nonzero((rest & own == 0) & np.isin(rest, later))
        cases, left = (
            np.column_stack([cases[case], assignments[assignment]]),
            rest[case, assignment],
        )
    return cases


_assign_hits_cached = lru_cache(maxsize=512)(_assign_hits)
_plan_cached = lru_cache(maxsize=512)(_plan)
