"""Estimate the count of fleets when more than five ships are afloat.

Thousands of fleets are built side by side, one ship at a time. While they are few, each is
continued in every way it can be. After that an evenly spread sample of the ways is kept, which
favours the fleets that leave most room for the ships to come, and is weighted to make up for that.

The finished fleets are not simply tallied. Each ship is lifted out in turn, and every place where
it could be put back gets a share of the fleet's weight. That about halves the error.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seabattle.ai.probability.cases import list_assignments
from seabattle.ai.probability.large_cases import distinct_cases
from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import (
    Doubles,
    Flags,
    Integers,
    compatible,
    table_of,
    unpack_rows,
)

_Sets = NDArray[np.uint64]
"""`[word, set]`: many sets of one ship's placements, with one bit for each placement."""

# The share of a fleet's weight that is spread over the places where a ship could be put back. The
# rest stays where it lay. Any share is right on average, and this one gave the smallest errors.
_SPREAD = 0.75

# Fleets in a row whose shares of the sample are rounded together.
_RUN = 32

# Sets unpacked at a time: few enough for the processor's cache.
_BATCH = 512

# [byte, n]: where the byte's n-th set bit is, counting from 0.
_NTH_BIT = np.argsort(1 - (np.arange(256)[:, None] >> np.arange(8) & 1), axis=1, kind="stable")


class _Fleets(NamedTuple):
    """Fleets with their first few ships placed. Each array has one entry per fleet."""

    case: Integers
    laid: list[Integers]
    """For each ship placed so far, its placement."""
    weight: Doubles
    """How many fleets this one stands for."""


def count_many(position: Position, size: float) -> tuple[float, Doubles, bool]:
    """Return how many fleets fit, how many have a ship on each square, and whether that is exact.

    `size` is the number of fleets in the sample. If none of them can be finished, the count is 0.
    """
    assignments, lengths = list_assignments(position, position.possible_set()), position.afloat
    cases = distinct_cases(assignments, lengths, position.hits.bit_count(), size)
    if not len(cases.copies):
        return 0.0, np.zeros(position.size**2), True
    holds = unpack_rows(list(assignments.values()), len(position.table.ship))
    sampler = _Sampler(position, holds, cases.assignments)
    fleets, exact = sampler.build(cases.copies, size)
    return float(fleets.weight.sum()), sampler.tally(fleets), exact and cases.complete


class _Sampler:
    """The tables for one position. Each length's placements are cut down to the possible ones.

    Ships of one length with the same assignment in every case are *alike*, and share their work.
    """

    def __init__(self, position: Position, holds: Flags, cases: Integers) -> None:
        size, touching, self._lengths, _, _ = position
        self._size = size
        held = [holds[cases[:, ship], span] for ship, span in enumerate(position.table.spans)]
        own = {
            length: np.flatnonzero(holds[:, span].any(axis=0))
            for length, span in zip(self._lengths, position.table.spans, strict=True)
        }
        self._footprint = {
            length: table_of(size, (length,)).footprint[own[length]] for length in own
        }
        self._fits = {
            (one, other): _pack(compatible(size, touching, one, other)[own[one]][:, own[other]])
            for one in own
            for other in own
        }
        # Each ship's work is done by the last ship that is like it.
        keys = [
            (length, flags.tobytes()) for length, flags in zip(self._lengths, held, strict=True)
        ]
        last = {key: ship for ship, key in enumerate(keys)}
        self._like = [last[key] for key in keys]
        self._holds = {
            ship: _pack(held[ship][:, own[self._lengths[ship]]]) for ship in last.values()
        }

    def build(self, copies: Doubles, size: float) -> tuple[_Fleets, bool]:
        """Build a sample of about `size` whole fleets, and say whether it is all of them.

        A fleet's *potential* is its weight, times the ways to finish it if the ships still to come
        could not clash with each other.
        """
        fleets, rooms, exact = _Fleets(np.arange(len(copies)), [], copies), self._holds, True
        rng = np.random.default_rng(0)  # Fixed, so that a position always gets the same figures.
        for ship, like in enumerate(self._like):
            places = {each: _count(room) for each, room in rooms.items()}
            potential = fleets.weight.copy()
            for each in self._like[ship:]:
                potential *= places[each]
            ways = places[like] * (potential > 0)
            parent, rank, factor = _choose(ways, potential, size, rng)
            exact = exact and len(parent) == int(ways.sum())
            placed = _nth_member(rooms[like].take(parent, axis=1), rank)
            laid = [*(earlier[parent] for earlier in fleets.laid), placed]
            fleets = _Fleets(fleets.case[parent], laid, fleets.weight[parent] * factor)
            rooms = {
                each: room.take(parent, axis=1) & self._clear_of(ship, placed, each)
                for each, room in rooms.items()
                if each > ship
            }
        return fleets, exact

    def tally(self, fleets: _Fleets) -> Doubles:
        """Count the fleets with a ship on each square, by lifting ships and putting them back."""
        on_square = np.zeros(self._size**2)
        for ship, holds in self._holds.items():
            room = holds.take(fleets.case, axis=1)
            for other, placed in enumerate(fleets.laid):
                if other != ship:
                    room &= self._clear_of(other, placed, ship)
            footprint = self._footprint[self._lengths[ship]]
            using = _add_up(room, fleets.weight * _SPREAD / _count(room), len(footprint))
            using += np.bincount(fleets.laid[ship], fleets.weight * (1 - _SPREAD), len(footprint))
            on_square += self._like.count(ship) * using @ footprint
        return on_square

    def _clear_of(self, laid: int, placed: Integers, ship: int) -> _Sets:
        """For each given placement of the ship `laid`, return those of `ship` that fit with it."""
        return self._fits[self._lengths[laid], self._lengths[ship]].take(placed, axis=1)


def _choose(
    places: Integers, potential: Doubles, size: float, rng: np.random.Generator
) -> tuple[Integers, Integers, Doubles]:
    """Choose about `size` of the ways to add a ship, sharing them out by each fleet's `potential`.

    `places` is how many ways each fleet has. For each chosen way, this returns its fleet, its rank
    among that fleet's ways, and the factor on its weight.
    """
    due = places.astype(np.float64)
    if due.sum() > size:
        due = np.minimum(potential * (size / potential.sum()), due)
    # Round up or down, carrying the remainder on. A fresh start every so often keeps the rounding
    # from falling into step with a pattern in the fleets.
    ends = due.cumsum() + rng.random(len(due) // _RUN + 1).repeat(_RUN)[: len(due)]
    taken = np.clip(ends.astype(np.int64) - (ends - due).astype(np.int64), 0, places)
    parent = np.arange(len(places)).repeat(taken)
    nth = np.arange(len(parent)) - (taken.cumsum() - taken)[parent]
    stride = (places / np.maximum(taken, 1))[parent]
    rank = ((nth + rng.random(len(parent))) * stride).astype(np.int64)
    # A fleet that is due less than one way is kept only sometimes, and then counts for more.
    return parent, rank, stride / np.minimum(due[parent], 1)


def _pack(flags: Flags) -> _Sets:
    """Turn `[set, placement]` booleans into sets of bits."""
    padded = np.zeros((len(flags), (flags.shape[1] + 63) // 64 * 64), bool)
    padded[:, : flags.shape[1]] = flags
    return np.ascontiguousarray(np.packbits(padded, axis=1, bitorder="little").view("<u8").T)


def _add_up(sets: _Sets, weight: Doubles, placements: int) -> Doubles:
    """For each placement, add up the weights of the sets that have it."""
    rows, single = np.ascontiguousarray(sets.T, "<u8").view(np.uint8), weight.astype(np.float32)
    total = np.zeros(placements)
    for start in range(0, len(rows), _BATCH):
        flags = np.unpackbits(rows[start : start + _BATCH], bitorder="little")
        by_set = flags.astype(np.float32).reshape(-1, 64 * len(sets))
        total += (single[start : start + _BATCH] @ by_set)[:placements]
    return total


def _count(sets: _Sets) -> Integers:
    """Count the members of each set."""
    counts: Integers = np.bitwise_count(sets).sum(axis=0, dtype=np.uint16).astype(np.int64)
    return counts


def _nth_member(sets: _Sets, rank: Integers) -> Integers:
    """Find the member of each set that has `rank` smaller ones, by narrowing down to a byte."""
    # Bytes are much quicker than wider numbers, and enough: a ship has at most 180 placements.
    left, skipped = rank.astype(np.uint8), np.zeros(len(rank), np.uint8)
    word = sets[0]
    for later in sets[1:]:
        count = np.bitwise_count(word)
        onwards = (left >= count).view(np.uint8)
        word = word + (later - word) * onwards
        left -= count * onwards
        skipped += 64 * onwards
    for half in (32, 16, 8):
        count = np.bitwise_count(word & np.uint64((1 << half) - 1))
        onwards = (left >= count).view(np.uint8)
        word = word >> half * onwards
        left -= count * onwards
        skipped += half * onwards
    member: Integers = skipped + _NTH_BIT.take(word.astype(np.uint8).astype(np.int64) * 8 + left)
    return member
