"""Ships and fleets: placing them, and checking that they are legal."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from seabattle.engine.errors import IllegalFleet
from seabattle.engine.rules import Rules, ShipClass
from seabattle.engine.squares import Square
from seabattle.language import Phrase, phrase


class Ship(NamedTuple):
    """A ship in position. `start` is its top or left end; a one-square ship lies across."""

    kind: ShipClass
    start: Square
    across: bool

    def __str__(self) -> str:
        return str(self.start) if self.kind.length == 1 else f"{self.start}-{self.squares[-1]}"

    def translated(self) -> str:
        """Return its two ends, in the reader's column letters."""
        return "-".join(at.translated() for at in dict.fromkeys((self.start, self.squares[-1])))

    @property
    def squares(self) -> tuple[Square, ...]:
        return _squares_of(self)

    def surroundings(self, size: int) -> frozenset[Square]:
        """The water round the ship, corners included."""
        return _surroundings_of(self, size)

    def moved(self, right: int, down: int, size: int) -> "Ship":
        """Return the ship shifted right and down, stopping at the edge of the board."""
        width, height = (self.kind.length, 1) if self.across else (1, self.kind.length)
        column = max(0, min(self.start.column + right, size - width))
        row = max(0, min(self.start.row + down, size - height))
        return self._replace(start=Square(column, row))

    def turned(self, size: int) -> "Ship":
        """Return the ship turned about its start, and pushed back if it would leave the board."""
        return self._replace(across=not self.across or self.kind.length == 1).moved(0, 0, size)


Fleet = tuple[Ship, ...]
"""One ship for each of `Rules.ships`, in the same order."""


class Clash(NamedTuple):
    """Two ships that overlap or touch, and the squares where they do."""

    first: Ship
    second: Ship
    overlap: bool
    squares: frozenset[Square]

    def __str__(self) -> str:
        return str(self.description)

    @property
    def description(self) -> Phrase:
        values = {
            "ship": self.first.kind.title,
            "other": self.second.kind.title,
            "squares": ", ".join(at.translated() for at in sorted(self.squares)),
        }
        if self.overlap:
            return phrase("The {ship} overlaps the {other} at {squares}.", **values)
        return phrase("The {ship} touches the {other} at {squares}.", **values)


@cache
def placements(kind: ShipClass, size: int) -> tuple[Ship, ...]:
    """List every position of one ship on an empty board."""
    starts = [(along, line) for line in range(size) for along in range(size - kind.length + 1)]
    across = [Ship(kind, Square(along, line), True) for along, line in starts]
    down = [Ship(kind, Square(line, along), False) for along, line in starts]
    return tuple(across if kind.length == 1 else across + down)


@cache
def placements_through(square: Square, kind: ShipClass, size: int) -> tuple[Ship, ...]:
    """List the positions of one ship that cover a square."""
    return tuple(ship for ship in placements(kind, size) if square in ship.squares)


def clashes(rules: Rules, fleet: Fleet) -> list[Clash]:
    """List the pairs of ships that overlap, or that touch where the rules forbid it."""
    found = []
    for first, second in combinations(fleet, 2):
        if shared := frozenset(first.squares).intersection(second.squares):
            found.append(Clash(first, second, True, shared))
        elif not rules.touching and (
            near := first.surroundings(rules.size).intersection(second.squares)
        ):
            near |= second.surroundings(rules.size).intersection(first.squares)
            found.append(Clash(first, second, False, near))
    return found


def check_ships(rules: Rules, fleet: Fleet) -> None:
    """Raise `IllegalFleet` unless these are the rules' ships, all on the board. They may clash."""
    if sorted(ship.kind for ship in fleet) != sorted(rules.ships):
        raise IllegalFleet(phrase("Those are not the ships that these rules ask for."))
    for ship in fleet:
        if not all(square.is_on(rules.size) for square in ship.squares):
            raise IllegalFleet(
                phrase("The {ship} is off the board. Move it back on.", ship=ship.kind.title)
            )


def check_fleet(rules: Rules, fleet: Fleet) -> None:
    """Raise `IllegalFleet`, naming the first fault, unless the fleet is legal.

    An empty fleet passes, because in a hunt the player who fires has no ships.
    """
    if fleet:
        check_ships(rules, fleet)
    if found := clashes(rules, fleet):
        raise IllegalFleet(phrase("{clash} Move one of them first.", clash=found[0].description))


@cache
def _squares_of(ship: Ship) -> tuple[Square, ...]:
    right, down = (1, 0) if ship.across else (0, 1)
    return tuple(ship.start.step(right * i, down * i) for i in range(ship.kind.length))


@cache
def _surroundings_of(ship: Ship, size: int) -> frozenset[Square]:
    near = {
        square.step(right, down)
        for square in ship.squares
        for right in (-1, 0, 1)
        for down in (-1, 0, 1)
    }
    return frozenset(square for square in near if square.is_on(size)).difference(ship.squares)
