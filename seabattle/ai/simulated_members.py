"""Simulated players who hide fleets by a fixed habit, for measuring how well Nemesis learns."""

from collections.abc import Callable, Iterator
from itertools import count, cycle, islice
from random import Random

from seabattle.ai.probability.habits import rim_contact
from seabattle.ai.simulation import deal_fleets
from seabattle.engine import Fleet, Rules, Ship, Square, clashes, placements, random_fleet

Member = Callable[[Rules, Random], Iterator[Fleet]]
"""A function that yields one player's fleets, game after game, without end."""

# A larger fleet, kept to part of the board, would take millions of redraws to avoid a clash.
_MOST_SHIPS_REDRAWN = 5
_MOST_STARTS = 100_000


def hide_fleets(member: str, rules: Rules, games: int, seed: int) -> Iterator[tuple[int, Fleet]]:
    """Yield a simulated player's fleets, numbered from 1. `member` is in `MEMBERS`, or "random"."""
    if member == "random":
        return deal_fleets(rules, games, seed)
    return enumerate(islice(MEMBERS[member](rules, Random(f"{member} {seed}")), games), 1)


def _turned(rules: Rules, fleet: Fleet, rng: Random) -> Fleet:
    """Mirror or rotate a fleet, in one of the seven possible ways."""
    symmetry, last = rng.randrange(1, 8), rules.size - 1

    def image(square: Square) -> Square:
        column, row = reversed(square) if symmetry & 4 else square
        return Square(
            last - column if symmetry & 1 else column, last - row if symmetry & 2 else row
        )

    images = [sorted(map(image, ship.squares)) for ship in fleet]
    return tuple(
        Ship(ship.kind, squares[0], squares[0].row == squares[-1].row)
        for ship, squares in zip(fleet, images, strict=True)
    )


def _moved(rules: Rules, fleet: Fleet, rng: Random) -> Fleet:
    """Move one ship, chosen at random, to another place where it fits."""
    index = rng.randrange(len(fleet))
    while True:
        ship = rng.choice(placements(fleet[index].kind, rules.size))
        changed = (*fleet[:index], ship, *fleet[index + 1 :])
        if changed != fleet and not clashes(rules, changed):
            return changed


def _changing(*changes: Callable[[Rules, Fleet, Random], Fleet]) -> Member:
    """Make a player who changes their last fleet in one of these ways before each game."""

    def member(rules: Rules, rng: Random) -> Iterator[Fleet]:
        fleet = random_fleet(rules, rng)
        while True:
            yield fleet
            fleet = rng.choice(changes)(rules, fleet, rng)

    return member


def _varying(rules: Rules, rng: Random) -> Iterator[Fleet]:
    """Yield the same usual fleet again and again, each time with one ship moved."""
    usual = random_fleet(rules, rng)
    return (_moved(rules, usual, rng) for _ in count())


def _taking_turns(fleets: int) -> Member:
    """Make a player who goes round and round this many fixed fleets."""
    return lambda rules, rng: cycle([random_fleet(rules, rng) for _ in range(fleets)])


def _hiding_only_where(suits: Callable[[Ship, int], bool]) -> Member:
    """Make a player who hides at random, but only in places where `suits(ship, size)` is true."""

    def member(rules: Rules, rng: Random) -> Iterator[Fleet]:
        size = rules.size
        ships = [
            [one for one in placements(kind, size) if suits(one, size)] for kind in rules.ships
        ]
        if len(ships) > _MOST_SHIPS_REDRAWN:
            return (place_one_by_one(rules, ships, rng) for _ in count())
        drawn = (tuple(map(rng.choice, ships)) for _ in count())
        return (fleet for fleet in drawn if not clashes(rules, fleet))

    return member


def place_one_by_one(rules: Rules, choices: list[list[Ship]], rng: Random) -> Fleet:
    """Put each ship on one of its `choices` that is still free, and start again at a dead end.

    This is how a person would do it. Unlike `random_fleet`, it favours some fleets over others.
    """
    for _ in range(_MOST_STARTS):
        fleet, taken = [], set[Square]()
        for ships in choices:
            if not (free := [ship for ship in ships if taken.isdisjoint(ship.squares)]):
                break
            fleet.append(ship := rng.choice(free))
            taken.update(ship.squares, () if rules.touching else ship.surroundings(rules.size))
        else:
            return tuple(fleet)
    raise ValueError("The ships do not seem to fit in those places.")


MEMBERS: dict[str, Member] = {
    "repeats": _taking_turns(1),
    "turns": _changing(_turned),
    "moves": _changing(_moved),
    "varies": _varying,
    "mixes": _changing(_turned, _moved),
    "three": _taking_turns(3),
    "rim": _hiding_only_where(lambda ship, size: rim_contact(ship, size) == 1),
    "middle": _hiding_only_where(lambda ship, size: rim_contact(ship, size) == 0),
    "left": _hiding_only_where(lambda ship, size: ship.squares[-1].column < 0.6 * size),
}
