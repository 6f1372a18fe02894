"""Simulated members. Each hides fleets without end, by a habit of their own."""

from collections.abc import Callable, Iterator
from itertools import count, cycle
from random import Random
from typing import NamedTuple

from seabattle.ai.habits import rim_contact
from seabattle.engine import Fleet, Rules, Ship, Square, clashes, placements, random_fleet

Habit = Callable[[Rules, Random], Iterator[Fleet]]


def turned(rules: Rules, fleet: Fleet, rng: Random) -> Fleet:
    """Any of its seven other mirror images and rotations."""
    symmetry, last = rng.randrange(1, 8), rules.size - 1

    def image(square: Square) -> Square:
        column, row = reversed(square) if symmetry & 4 else square
        return Square(last - column if symmetry & 1 else column, last - row if symmetry & 2 else row)

    ends = [sorted(map(image, ship.squares)) for ship in fleet]
    return tuple(
        Ship(ship.kind, squares[0], squares[0].row == squares[-1].row)
        for ship, squares in zip(fleet, ends, strict=True)
    )


def moved(rules: Rules, fleet: Fleet, rng: Random) -> Fleet:
    """With any one ship moved to any other place where it fits."""
    index = rng.randrange(len(fleet))
    while True:
        ship = rng.choice(placements(fleet[index].kind, rules.size))
        changed = (*fleet[:index], ship, *fleet[index + 1 :])
        if changed != fleet and not clashes(rules, changed):
            return changed


def changing(*changes: Callable[[Rules, Fleet, Random], Fleet]) -> Habit:
    """Each fleet is the last with one of these changes."""

    def habit(rules: Rules, rng: Random) -> Iterator[Fleet]:
        fleet = random_fleet(rules, rng)
        while True:
            yield fleet
            fleet = rng.choice(changes)(rules, fleet, rng)

    return habit


def varying(rules: Rules, rng: Random) -> Iterator[Fleet]:
    usual = random_fleet(rules, rng)
    return (moved(rules, usual, rng) for _ in count())


def taking_turns(fleets: int) -> Habit:
    return lambda rules, rng: cycle([random_fleet(rules, rng) for _ in range(fleets)])


def keeping_to(suits: Callable[[Ship, int], bool]) -> Habit:
    """Uniformly random among the fleets whose every ship suits."""

    def habit(rules: Rules, rng: Random) -> Iterator[Fleet]:
        size = rules.size
        ships = [[one for one in placements(kind, size) if suits(one, size)] for kind in rules.ships]
        drawn = (tuple(map(rng.choice, ships)) for _ in count())
        return (fleet for fleet in drawn if not clashes(rules, fleet))

    return habit


class Member(NamedTuple):
    about: str
    habit: Habit
    first: int
    """The first game that counts."""
    target: float | None = None
    """The most shots that Nemesis should need on Classic, on average."""


MEMBERS = {
    "repeats": Member("repeats one fleet", taking_turns(1), 4, 22),
    "turns": Member("mirrors or turns it", changing(turned), 4, 30),
    "moves": Member("moves one ship of the last fleet", changing(moved), 4, 30),
    "varies": Member("moves one ship of a usual fleet", varying, 4, 30),
    "mixes": Member("mirrors, turns or moves one ship", changing(turned, moved), 4, 30),
    "three": Member("takes turns with three fleets", taking_turns(3), 10, 27),
    "rim": Member(
        "hides along the rim", keeping_to(lambda ship, size: rim_contact(ship, size) == 1), 4, 28
    ),
    "middle": Member(
        "keeps off the rim", keeping_to(lambda ship, size: not rim_contact(ship, size)), 4
    ),
    "side": Member(
        "keeps to the left 60%",
        keeping_to(lambda ship, size: ship.squares[-1].column < 0.6 * size),
        4,
    ),
    "random": Member("deals at random", keeping_to(lambda ship, size: True), 1, 38.8),
}
