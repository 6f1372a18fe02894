"""Charts: what is known about one player's grid, built up from the shots fired at it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property
from operator import attrgetter, sub
from typing import NamedTuple

from seabattle.engine.errors import AlreadyFired, OffBoard
from seabattle.engine.fleets import Fleet, Ship, placements_through
from seabattle.engine.rules import Rules, ShipClass
from seabattle.engine.squares import Square
from seabattle.language import phrase


class Outcome(StrEnum):
    MISS = "miss"
    HIT = "hit"
    SUNK = "sunk"


class Shot(NamedTuple):
    """A shot and its answer. Only a sinking names the ship."""

    square: Square
    outcome: Outcome
    sunk: Ship | None = None


@dataclass(frozen=True)
class Chart:
    """The shots fired at one grid, and all that can be deduced from their answers.

    `fleet` is empty unless the viewer may see it: its owner, or anyone once the game is over.
    Everything else follows from the shots, and in Sonar from the counts too.
    """

    rules: Rules
    shots: tuple[Shot, ...] = ()
    fleet: Fleet = field(default=(), repr=False)
    row_counts: tuple[int, ...] | None = field(default=None, repr=False)
    """In Sonar, the number of ship squares in each row, from the top. Otherwise None."""
    column_counts: tuple[int, ...] | None = field(default=None, repr=False)

    @classmethod
    def of(cls, rules: Rules, fleet: Fleet, shots: tuple[Shot, ...] = ()) -> "Chart":
        """Return what the player who hunts a fleet knows of it. The fleet is not on the chart."""
        if not rules.shows_counts:
            return cls(rules, shots)
        squares = [square for ship in fleet for square in ship.squares]
        rows = _tally((square.row for square in squares), rules.size)
        columns = _tally((square.column for square in squares), rules.size)
        return cls(rules, shots, (), rows, columns)

    def after(self, shot: Shot, *more: Shot) -> "Chart":
        """Return the chart with one more shot on it, or several."""
        shots = (*self.shots, shot, *more)
        return Chart(self.rules, shots, self.fleet, self.row_counts, self.column_counts)

    def showing(self, fleet: Fleet) -> "Chart":
        """Return the chart with the fleet on it, for someone who may see that."""
        return Chart(self.rules, self.shots, fleet, self.row_counts, self.column_counts)

    def before(self, index: int) -> "Chart":
        """Return the chart as it was just before `shots[index]`, with no fleet on it."""
        return Chart(self.rules, self.shots[:index], (), self.row_counts, self.column_counts)

    @cached_property
    def tried(self) -> frozenset[Square]:
        return frozenset(shot.square for shot in self.shots)

    @cached_property
    def misses(self) -> frozenset[Square]:
        return frozenset(shot.square for shot in self.shots if shot.outcome is Outcome.MISS)

    @cached_property
    def wrecks(self) -> tuple[Ship, ...]:
        """The sunk ships, in the order they went down."""
        return tuple(shot.sunk for shot in self.shots if shot.sunk)

    @cached_property
    def open_hits(self) -> tuple[Square, ...]:
        """Hits on ships still afloat, oldest first."""
        wrecked = {square for ship in self.wrecks for square in ship.squares}
        return tuple(
            shot.square
            for shot in self.shots
            if shot.outcome is Outcome.HIT and shot.square not in wrecked
        )

    @cached_property
    def afloat(self) -> tuple[ShipClass, ...]:
        """The ships not yet sunk, longest first."""
        left = list(self.rules.ships)
        for ship in self.wrecks:
            left.remove(ship.kind)
        return tuple(left)

    @cached_property
    def rows_left(self) -> tuple[int, ...] | None:
        """In Sonar, the ship squares not yet hit in each row. A row with none is finished."""
        return self._less_hits(self.row_counts, attrgetter("row"))

    @cached_property
    def columns_left(self) -> tuple[int, ...] | None:
        return self._less_hits(self.column_counts, attrgetter("column"))

    def _less_hits(
        self, counts: tuple[int, ...] | None, line_of: Callable[[Square], int]
    ) -> tuple[int, ...] | None:
        if counts is None:
            return None
        return tuple(map(sub, counts, _tally(map(line_of, self.tried - self.misses), len(counts))))

    @cached_property
    def crossed_off(self) -> frozenset[Square]:
        """The untried squares that are plainly water.

        They lie next to a sunk ship, unless ships may touch, or in a finished line of Sonar.
        """
        if self.rules.touching:
            return frozenset()
        water = set[Square]().union(*(ship.surroundings(self.rules.size) for ship in self.wrecks))
        if (rows := self.rows_left) and (columns := self.columns_left):
            water.update(at for at in self.rules.squares if not rows[at.row] * columns[at.column])
        return frozenset(water - self.tried)

    @cached_property
    def untried(self) -> tuple[Square, ...]:
        """Every legal target, in reading order."""
        tried = self.tried
        return tuple(square for square in self.rules.squares if square not in tried)

    @cached_property
    def open_water(self) -> tuple[Square, ...]:
        """The untried squares that are not crossed off, in reading order."""
        crossed_off = self.crossed_off
        return tuple(square for square in self.untried if square not in crossed_off)

    @cached_property
    def leads(self) -> tuple[Square, ...]:
        """Untried squares that could continue a wounded ship.

        Squares that extend a line come first, then those beside the latest hits.
        """
        if not self.open_hits:
            return ()
        size, hits, water = self.rules.size, set(self.open_hits), set(self.open_water)
        usable, extends_line = hits | water, dict[Square, bool]()
        for hit in reversed(self.open_hits):
            for square in hit.beside(size):
                if square in water and any(
                    usable.issuperset(ship.squares)
                    and (self.rules.touching or hits.isdisjoint(ship.surroundings(size)))
                    for kind in reversed(self.afloat)
                    for ship in _placements_through_both(hit, square, kind, size)
                ):
                    behind = hit.step(hit.column - square.column, hit.row - square.row)
                    extends_line[square] = extends_line.get(square, False) or behind in hits
        return tuple(sorted(extends_line, key=lambda square: not extends_line[square]))


def _tally(lines: Iterable[int], size: int) -> tuple[int, ...]:
    return tuple(map(list(lines).count, range(size)))


@cache
def _placements_through_both(one: Square, other: Square, kind: ShipClass, size: int) -> Fleet:
    return tuple(ship for ship in placements_through(one, kind, size) if other in ship.squares)


def check_target(rules: Rules, tried: set[Square] | frozenset[Square], at: Square) -> None:
    """Raise `OffBoard` or `AlreadyFired` if a square cannot be fired at."""
    if not at.is_on(rules.size):
        raise OffBoard(phrase("That square is not on this board. Pick one that is."))
    if at in tried:
        raise AlreadyFired(
            phrase("You have already fired at {square}. Pick another square.", square=at)
        )


def answer(rules: Rules, fleet: Fleet, tried: set[Square] | frozenset[Square], at: Square) -> Shot:
    """Answer a shot at a fleet with a miss, a hit or a sinking. No other code decides this."""
    check_target(rules, tried, at)
    for ship in fleet:
        if at in ship.squares:
            if all(square == at or square in tried for square in ship.squares):
                return Shot(at, Outcome.SUNK, ship)
            return Shot(at, Outcome.HIT)
    return Shot(at, Outcome.MISS)
