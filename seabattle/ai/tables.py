"""Ships' placements as arrays, built on first use and shared read-only between threads.

A square's number is its place in reading order. The caches hold every table that the
two rule sets need.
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
    """Which placements are each ship's."""
    ship: Integers
    """Whose each placement is."""
    length: Integers
    """How long each placement is."""
    covers: Flags
    """Square by placement: the placement lies on the square."""
    borders: Flags
    """Square by placement: the square is in the water round the placement."""
    footprint: Floats
    """Placement by square: `covers` turned over, for summing weights onto the board."""


@lru_cache(maxsize=64)
def table_of(size: int, lengths: tuple[int, ...]) -> Table:
    each = [placements(ShipClass("", length), size) for length in lengths]
    counts = [len(ships) for ships in each]
    hull, reach = np.zeros((2, size, size, sum(counts)), bool)
    for index, ship in enumerate(ship for ships in each for ship in ships):
        (left, top), (right, bottom) = ship.start, ship.squares[-1]
        hull[top : bottom + 1, left : right + 1, index] = True
        reach[max(top - 1, 0) : bottom + 2, max(left - 1, 0) : right + 2, index] = True
    covers = hull.reshape(size * size, -1)
    return Table(
        spans=tuple(slice(*ends) for ends in pairwise(accumulate(counts, initial=0))),
        ship=np.repeat(np.arange(len(lengths)), counts),
        length=np.repeat(lengths, counts),
        covers=covers,
        borders=reach.reshape(covers.shape) & ~covers,
        footprint=np.ascontiguousarray(covers.T, np.float32),
    )


@lru_cache(maxsize=64)
def compatible(size: int, touching: bool, first: int, second: int) -> Flags:
    """Placement by placement: whether ships of these two lengths can both lie there."""
    one, other = table_of(size, (first,)), table_of(size, (second,))
    claimed = other.covers if touching else other.covers | other.borders
    fits: Flags = one.footprint @ claimed.astype(np.float32) == 0
    return fits


class PlacementSets(NamedTuple):
    """Sets of a table's placements, as the bits of an integer: quicker than flags to combine."""

    on: tuple[int, ...]
    """For each square, those that lie on it."""
    round: tuple[int, ...]
    """For each square, those that have it in the water round them."""
    of_ship: tuple[int, ...]


@lru_cache(maxsize=64)
def placement_sets(size: int, lengths: tuple[int, ...]) -> PlacementSets:
    table = table_of(size, lengths)
    return PlacementSets(
        on=tuple(map(to_bits, table.covers)),
        round=tuple(map(to_bits, table.borders)),
        of_ship=tuple((1 << span.stop) - (1 << span.start) for span in table.spans),
    )


def of_squares(sets: tuple[int, ...], squares: int) -> Iterator[int]:
    """From a set for each square, those of some squares, in reading order."""
    return compress(sets, bin(squares)[:1:-1].encode().replace(b"0", b"\0"))


def to_flags(squares: int, size: int) -> Flags:
    """A set of squares, held as the bits of an integer, as one flag a square."""
    return unpack(squares, size * size)


def unpack(bits: int, count: int) -> Flags:
    """The lowest bits of an integer, as flags."""
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, None, count, "little").view(bool)


def unpack_rows(rows: Sequence[int], count: int) -> Flags:
    """A row of flags for each integer."""
    width = count // 8 + 1
    packed = b"".join([row.to_bytes(width, "little") for row in rows])
    table = np.ndarray((len(rows), width), np.uint8, packed)
    return np.unpackbits(table, 1, count, "little").view(bool)


def to_bits(flags: Flags) -> int:
    """The reverse of `to_flags`."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
