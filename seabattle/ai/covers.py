"""The fewest squares that a ship cannot hide between.

Sets of squares are the bits of an integer, in reading order.
"""

from functools import lru_cache


@lru_cache(maxsize=32)
def diagonals(size: int, spacing: int) -> tuple[int, ...]:
    """Each set of parallel diagonals that every ship of length `spacing` must cross."""
    return tuple(
        sum(
            1 << row * size + column
            for row in range(size)
            for column in range(size)
            if (row + slope * column) % spacing == offset
        )
        for slope in (1, -1)
        for offset in range(spacing)
    )


def best_diagonals(water: int, size: int, spacing: int) -> int:
    """The water on whichever sets of diagonals have the least of it left to search."""
    left = [water & squares for squares in diagonals(size, spacing)]
    fewest, best = min(map(int.bit_count, left)), 0
    for squares in left:
        if squares.bit_count() == fewest:
            best |= squares
    return best


def destroyer_cover(water: int, size: int) -> int:
    """The squares of every smallest set that meets all two-square placements in `water`.

    By Kőnig's theorem such a set has one square from each pair of a largest pairing of
    neighbours, and the squares wanted are those that no largest pairing can leave out.
    """
    pairing = _Pairing(water, size)
    dark = diagonals(size, 2)[0]
    while pairing.grow(dark):
        pass
    spare = frontier = pairing.single
    while frontier:
        frontier = pairing.partners(pairing.beside(frontier)) & ~spare
        spare |= frontier
    return water & ~spare


class _Pairing:
    """Neighbouring squares paired off. A pair is noted by its left or upper square."""

    def __init__(self, water: int, size: int) -> None:
        self.water, self.size = water, size
        self.not_last, columns, rows = _stripes(size)
        self.across = self.down = 0
        for stripe in columns:
            pairs = water & water >> 1 & stripe
            self.across |= pairs
            water &= ~(pairs | pairs << 1)
        for stripe in rows:
            pairs = water & water >> size & stripe
            self.down |= pairs
            water &= ~(pairs | pairs << size)
        self.single = water

    def beside(self, squares: int) -> int:
        sideways = (squares & self.not_last) << 1 | squares >> 1 & self.not_last
        return (sideways | squares << self.size | squares >> self.size) & self.water

    def partners(self, squares: int) -> int:
        across, down, size = self.across, self.down, self.size
        sideways = (squares & across) << 1 | squares >> 1 & across
        return sideways | (squares & down) << size | squares >> size & down

    def grow(self, dark: int) -> bool:
        """Make one more pair, by re-pairing along a path between two single squares."""
        layers, seen = [self.single & dark], 0
        while True:
            reached = self.beside(layers[-1]) & ~seen
            if not reached:
                return False
            if ends := reached & self.single:
                break
            seen |= reached
            layers.append(self.partners(reached))
        light = ends & -ends
        self.single ^= light
        for layer in reversed(layers):
            choices = self.beside(light) & layer
            square = choices & -choices
            jilted = self.partners(square)
            self._toggle(square, light)
            if jilted:
                self._toggle(square, jilted)
            light = jilted
        self.single ^= square
        return True

    def _toggle(self, one: int, other: int) -> None:
        first, second = (one, other) if one < other else (other, one)
        if first << 1 == second:
            self.across ^= first
        else:
            self.down ^= first


@lru_cache(maxsize=8)
def _stripes(size: int) -> tuple[int, tuple[int, int], tuple[int, int]]:
    """All but the last column; its even and odd columns; the even and odd rows."""
    column, row = sum(1 << line * size for line in range(size)), (1 << size) - 1
    even, odd = (sum(column << at for at in range(first, size - 1, 2)) for first in (0, 1))
    upper, lower = (sum(row << at * size for at in range(first, size, 2)) for first in (0, 1))
    return even | odd, (even, odd), (upper, lower)
