"""Ships' placements as arrays, built on first use and shared read-only between threads.

A square's number is its place in reading order. The caches hold every table that the
two rule sets need.
"""

from functools import lru_cache
from itertools import accumulate, pairwise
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


def to_flags(squares: int, size: int) -> Flags:
    """A set of squares, held as the bits of an integer, as one flag a square."""
    packed = np.frombuffer(squares.to_bytes(size * size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size * size, bitorder="little").view(bool)


def to_bits(flags: Flags) -> int:
    """The reverse of `to_flags`."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
