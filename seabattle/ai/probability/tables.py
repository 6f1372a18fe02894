"""Lookup tables of ships' placements, built on first use and shared read-only between threads.

A *placement* is one position of one ship. A square's number is its index in reading order.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, compress, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from seabattle.engine import ShipClass, placements

Flags = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
"""Single precision, for speed."""
Doubles = NDArray[np.float64]
Integers = NDArray[np.int64]


class Table(NamedTuple):
    """Every placement of some ships on an empty board, one ship after another."""

    spans: tuple[slice, ...]
    """For each ship, the slice of the placements that are its own."""
    ship: Integers
    """For each placement, the number of its ship."""
    length: Integers
    """For each placement, the length of its ship."""
    covers: Flags
    """`[square, placement]`: whether the placement lies on the square."""
    borders: Flags
    """`[square, placement]`: whether the square is in the water round the placement."""
    footprint: Floats
    """`covers` transposed, as numbers: `weights @ footprint` adds weights up by square."""


@lru_cache(maxsize=64)
def table_of(size: int, lengths: tuple[int, ...]) -> Table:
    """Build the table for ships of these lengths, on a board of this size."""
    each = [_covers_and_borders(size, length) for length in lengths]
    none = np.zeros((size * size, 0), bool)  # For a position with no ship afloat.
    covers, borders = (np.hstack([none, *(own[part] for own in each)]) for part in (0, 1))
    counts = [own.shape[1] for own, _ in each]
    return Table(
        spans=tuple(slice(*ends) for ends in pairwise(accumulate(counts, initial=0))),
        ship=np.repeat(np.arange(len(lengths)), counts),
        length=np.repeat(lengths, counts),
        covers=covers,
        borders=borders,
        footprint=np.ascontiguousarray(covers.T, np.float32),
    )


@lru_cache(maxsize=32)
def _covers_and_borders(size: int, length: int) -> tuple[Flags, Flags]:
    ships = placements(ShipClass("", length), size)
    hull, reach = np.zeros((2, size, size, len(ships)), bool)
    for index, ship in enumerate(ships):
        (left, top), (right, bottom) = ship.start, ship.squares[-1]
        hull[top : bottom + 1, left : right + 1, index] = True
        reach[max(top - 1, 0) : bottom + 2, max(left - 1, 0) : right + 2, index] = True
    return hull.reshape(size * size, -1), (reach & ~hull).reshape(size * size, -1)


@lru_cache(maxsize=64)
def compatible(size: int, touching: bool, first: int, second: int) -> Flags:
    """Return whether two ships fit together, as `[first's placement, second's placement]`."""
    one, other = table_of(size, (first,)), table_of(size, (second,))
    claimed = other.covers if touching else other.covers | other.borders
    fits: Flags = one.footprint @ claimed.astype(np.float32) == 0
    return fits


class PlacementSets(NamedTuple):
    """Sets of a table's placements, one bit for each. Integers combine faster than arrays."""

    on: tuple[int, ...]
    """For each square, the placements that lie on it."""
    round: tuple[int, ...]
    """For each square, the placements that touch it without lying on it."""
    of_ship: tuple[int, ...]
    """For each ship, all its placements."""


@lru_cache(maxsize=64)
def placement_sets(size: int, lengths: tuple[int, ...]) -> PlacementSets:
    table = table_of(size, lengths)
    return PlacementSets(
        on=tuple(map(to_bits, table.covers)),
        round=tuple(map(to_bits, table.borders)),
        of_ship=tuple((1 << span.stop) - (1 << span.start) for span in table.spans),
    )


def sets_for_squares(sets: tuple[int, ...], squares: int) -> Iterator[int]:
    """Yield `sets[square]` for each square in the set `squares`, in reading order."""
    return compress(sets, bin(squares)[:1:-1].encode().replace(b"0", b"\0"))


def to_flags(squares: int, size: int) -> Flags:
    """Turn a set of squares, one bit for each, into an array with one boolean for each."""
    return unpack(squares, size * size)


def unpack(bits: int, count: int) -> Flags:
    """Turn the lowest `count` bits of an integer into booleans, lowest first."""
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, None, count, "little").view(bool)


def unpack_rows(rows: Sequence[int], count: int) -> Flags:
    """`unpack` several integers, into one row each."""
    width = count // 8 + 1
    packed = b"".join([row.to_bytes(width, "little") for row in rows])
    table = np.ndarray((len(rows), width), np.uint8, packed)
    return np.unpackbits(table, 1, count, "little").view(bool)


def to_bits(flags: Flags) -> int:
    """Turn booleans into the bits of an integer: the reverse of `unpack`."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
