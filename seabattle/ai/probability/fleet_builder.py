"""Build every fleet that fits a position, adding one ship at a time to many fleets at once."""

from functools import reduce
from itertools import accumulate, combinations, pairwise
from operator import or_
from typing import NamedTuple

import numpy as np

from seabattle.ai.probability.cases import list_assignments, plan_count
from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import (
    Doubles,
    Flags,
    Floats,
    Integers,
    compatible,
    unpack_rows,
)

# Fleets finished at a time: few enough for the processor's cache, and for single
# precision to count them exactly.
_BATCH = 512


class PartialFleets(NamedTuple):
    """Fleets with only their first few ships placed. Each array has one entry per fleet."""

    case: Integers
    """The case (see `cases.py`) that the fleet belongs to."""
    laid: tuple[Integers, ...]
    """For each ship placed so far, its placement."""
    weight: Doubles
    """How many partial fleets this one stands for."""

    def only(self, chosen: slice | Integers | Flags) -> "PartialFleets":
        """Keep only the chosen fleets."""
        laid = tuple([placement[chosen] for placement in self.laid])
        return PartialFleets(self.case[chosen], laid, self.weight[chosen])


class FleetBuilder:
    """The tables for building the fleets of one position, and the steps that use them.

    Ships are numbered in the order they are placed, starting with the one that has the fewest
    placements. Each ship's placements are cut down to the possible ones, and numbered from 0.
    """

    def __init__(self, position: Position) -> None:
        size, touching, lengths, _, hits = position
        table, found = position.table, list_assignments(position, position.possible_set())
        assignments, self.copies, used = plan_count(position, tuple(found))
        held = list(found.values())
        usable = reduce(or_, [held[assignment] for assignment in used], 0)
        flags = unpack_rows([*held, usable], len(table.ship))

        # With no hit open, ships of one length have the same room, and are best left to last.
        twin = [not hits and lengths.count(length) > 1 for length in lengths]
        own = [flags[-1, span].nonzero()[0] for span in table.spans]
        order = sorted(range(len(own)), key=lambda ship: (twin[ship], len(own[ship])))
        placements = np.concatenate([own[ship] + table.spans[ship].start for ship in order])

        self.ships = len(order)
        self.last_two_are_equal = twin[order[-1]] and lengths[order[-1]] == lengths[order[-2]]
        self.widths = [len(own[ship]) for ship in order]
        self.spans = [slice(*ends) for ends in pairwise(accumulate(self.widths, initial=0))]
        self.footprint = table.footprint.take(placements, 0)
        flags = flags.take(placements, 1)
        self.holds = [
            flags[assignments[ship], span] for ship, span in zip(order, self.spans, strict=True)
        ]
        self.fits: dict[tuple[int, int], Flags] = {}
        for (early, one), (late, other) in combinations(enumerate(order), 2):
            fits = compatible(size, touching, lengths[one], lengths[other])
            self.fits[early, late] = fits.take(own[one], 0).take(own[other], 1)

    def start(self) -> PartialFleets:
        """Make one empty fleet for each case."""
        return PartialFleets(np.arange(len(self.copies)), (), self.copies)

    def room(self, fleets: PartialFleets, ship: int) -> Flags:
        """Return where a ship not yet placed could go, as `[fleet, placement]`."""
        room: Flags = self.holds[ship].take(fleets.case, axis=0)
        for earlier, laid in enumerate(fleets.laid):
            room &= self.fits[earlier, ship].take(laid, axis=0)
        return room

    def add_ship(self, fleets: PartialFleets, room: Flags) -> PartialFleets:
        """Add the next ship to each fleet in every way that it has room."""
        parent, placement = np.divmod(room.ravel().nonzero()[0], room.shape[1])
        laid = (*[earlier[parent] for earlier in fleets.laid], placement)
        return PartialFleets(fleets.case[parent], laid, fleets.weight[parent])

    def finish(self, fleets: PartialFleets) -> Doubles:
        """Add the last two ships in every way, and count the fleets that use each placement."""
        last = [self.ships - 2] if self.last_two_are_equal else [self.ships - 2, self.ships - 1]
        using = np.zeros(len(self.footprint))
        for start in range(0, len(fleets.case), _BATCH):
            batch = fleets.only(slice(start, start + _BATCH))
            rooms = [self.room(batch, ship).astype(np.float32) for ship in last]
            using += self.add_two(batch, rooms)[0]
        return using

    def add_two(self, fleets: PartialFleets, rooms: list[Floats]) -> tuple[Doubles, Doubles]:
        """Count the ways to add the next two ships, by placement and by partial fleet.

        `rooms` has each ship's weights as `[fleet, placement]`. Two ships of equal length may
        share one array.
        """
        one, other = len(fleets.laid), len(fleets.laid) + 1
        fits, weight = self.fits[one, other].astype(np.float32), fleets.weight.astype(np.float32)
        using = np.zeros(len(self.footprint))
        ways: Floats = rooms[0] @ fits
        ways *= rooms[-1]
        using[self.spans[other]] = weight @ ways
        finished = fleets.weight * (ways @ np.ones(self.widths[other], np.float32))
        if len(rooms) == 2:
            ways = rooms[1] @ np.ascontiguousarray(fits.T)
            ways *= rooms[0]
        using[self.spans[one]] = weight @ ways
        for ship, laid in enumerate(fleets.laid):
            using[self.spans[ship]] = np.bincount(laid, finished, self.widths[ship])
        return using, finished
