"""Search patterns: small sets of squares that are sure to hit a ship, wherever it lies.

A set of squares is an integer with one bit for each square, in reading order.
"""

from functools import lru_cache


@lru_cache(maxsize=32)
def diagonals(size: int, spacing: int) -> tuple[int, ...]:
    """List the patterns made of every `spacing`-th diagonal. Each hits any ship that long."""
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
    """Return the squares of `water` on the diagonal pattern with the fewest left to search.

    If several patterns tie, the squares of all of them are returned.
    """
    left = [water & squares for squares in diagonals(size, spacing)]
    fewest, best = min(map(int.bit_count, left)), 0
    for squares in left:
        if squares.bit_count() == fewest:
            best |= squares
    return best


def destroyer_cover(water: int, size: int) -> int:
    """Return the squares that belong to some smallest pattern that must hit a two-square ship.

    The ship lies somewhere in `water`. Neighbouring squares are paired off, making as many pairs
    as possible. By Kőnig's theorem a smallest pattern has one square of each pair, so the answer
    is the squares that every such pairing uses.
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
    """A matching of neighbouring squares, which starts greedy and is enlarged by `grow`.

    `across` has the left square of each side-by-side pair, `down` has the upper square of each
    other pair, and `single` has the unpaired squares.
    """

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
        """Return the water that shares an edge with any of these squares."""
        sideways = (squares & self.not_last) << 1 | squares >> 1 & self.not_last
        return (sideways | squares << self.size | squares >> self.size) & self.water

    def partners(self, squares: int) -> int:
        """Return the squares that these are paired with."""
        across, down, size = self.across, self.down, self.size
        sideways = (squares & across) << 1 | squares >> 1 & across
        return sideways | (squares & down) << size | squares >> size & down

    def grow(self, dark: int) -> bool:
        """Add one pair by re-pairing along a path between two unpaired squares, if there is one.

        `dark` is one colour of the checkerboard. Returns whether a pair was added.
        """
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
            old_partner = self.partners(square)
            self._toggle(square, light)
            if old_partner:
                self._toggle(square, old_partner)
            light = old_partner
        self.single ^= square
        return True

    def _toggle(self, one: int, other: int) -> None:
        """Pair two neighbouring squares, or part them if they are a pair."""
        first, second = (one, other) if one < other else (other, one)
        if first << 1 == second:
            self.across ^= first
        else:
            self.down ^= first


@lru_cache(maxsize=8)
def _stripes(size: int) -> tuple[int, tuple[int, int], tuple[int, int]]:
    """Return masks: all columns but the last, the even and odd ones of those, even and odd rows."""
    column, row = sum(1 << line * size for line in range(size)), (1 << size) - 1
    even, odd = (sum(column << at for at in range(first, size - 1, 2)) for first in (0, 1))
    upper, lower = (sum(row << at * size for at in range(first, size, 2)) for first in (0, 1))
    return even | odd, (even, odd), (upper, lower)
