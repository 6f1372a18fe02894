"""The ways in which the ships afloat can share out the open hits.

A *berth* is one ship with one set of hits, perhaps empty, and holds the placements of
that ship which cover exactly those hits. A *case* gives each ship a berth so that every
hit is covered once. Each fleet that fits the answers belongs to exactly one case, and
within a case the only thing left to check is that no two ships clash.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seabattle.ai.positions import Position
from seabattle.ai.tables import Flags, Integers, to_flags

# With up to four hits, five ships have at most 625 cases, and the same few shapes recur
# in every game. Larger lists are rare and too big to keep.
_MOST_HITS_CACHED = 4


class Cases(NamedTuple):
    holds: Flags
    """Berth by placement: the berth holds the placement."""
    berths: Integers
    """Case by ship: the ship's berth."""


def list_cases(position: Position, possible: Flags) -> Cases:
    """Every case, given `position.possible()`."""
    table, hits = position.table, position.hits.bit_count()
    # A berth's label is its ship's number, followed by a bit for each hit.
    labels = table.ship << hits
    if hits:
        labels += (1 << np.arange(hits)) @ table.covers[to_flags(position.hits, position.size)]
    found = tuple(sorted(set(labels[possible].tolist())))
    share_out = _share_out_cached if hits <= _MOST_HITS_CACHED else _share_out
    return Cases(
        holds=(np.array(found)[:, None] == labels) & possible,
        berths=share_out(found, len(position.afloat), hits),
    )


def _share_out(labels: tuple[int, ...], ships: int, hits: int) -> Integers:
    every_hit = (1 << hits) - 1
    owner, covered = np.divmod(np.array(labels, np.int64), 1 << hits)
    choices = [np.flatnonzero(owner == ship) for ship in range(ships)]

    # Work backwards to find which sets of hits the later ships can cover between them,
    # so that going forwards never starts a case that cannot be finished.
    coverable = [np.zeros(1, np.int64)]
    for berths in reversed(choices[1:]):
        later, own = coverable[0][:, None], covered[berths]
        coverable.insert(0, np.unique((later | own)[later & own == 0]))

    cases, left = np.zeros((1, 0), np.int64), np.array([every_hit])
    for berths, later in zip(choices, coverable, strict=True):
        own = covered[berths]
        rest = left[:, None] ^ own
        case, berth = np.nonzero((rest & own == 0) & np.isin(rest, later))
        cases, left = np.column_stack([cases[case], berths[berth]]), rest[case, berth]
    return cases


_share_out_cached = lru_cache(maxsize=512)(_share_out)
