"""Deal Sonar fleets that are fair: reasoning alone sinks them, without a miss."""

from random import Random

from seabattle.ai.sonar.clues import Clues, Placement, all_placements, lines, to_bits
from seabattle.ai.sonar.reasons import HARDEST_REASONS, deductions
from seabattle.engine import SONAR, Fleet, Level

SONAR_LEVELS = tuple(HARDEST_REASONS)


def fair_fleet(rng: Random, level: Level) -> Fleet:
    """Deal a fair Sonar fleet. Its level is Easy, Medium or Hard, by the reasons that it needs.

    >>> level_of(fair_fleet(Random(1), Level.HARD))
    <Level.HARD: 'hard'>
    """
    if level not in SONAR_LEVELS:
        raise ValueError(f"A Sonar fleet's level is one of: {', '.join(SONAR_LEVELS)}.")
    while _level_of(fleet := _draw(rng), up_to=level) != level:
        pass
    return tuple(place.ship for place in fleet)


def level_of(fleet: Fleet) -> Level | None:
    """Return the lowest level whose reasons solve a fleet, or None if it is not fair."""
    return _level_of([Placement.of(ship, SONAR.size) for ship in fleet], Level.HARD)


def _draw(rng: Random) -> list[Placement]:
    """Draw a fleet ship by ship.

    That is many times quicker than `random_fleet`, which matters as under one in a hundred is Easy.
    It favours some fleets, but that helps only a player who guesses.
    """
    fleet, taken = [], 0
    for kind in SONAR.ships:
        while (place := rng.choice(all_placements(kind, SONAR.size))).squares & taken:
            pass
        fleet.append(place)
        taken |= place.squares | place.surroundings
    return fleet


def _level_of(fleet: list[Placement], up_to: Level) -> Level | None:
    size, ships = SONAR.size, sum(place.squares for place in fleet)
    counts = tuple([(line & ships).bit_count() for line in lines(size)])
    clues = Clues(SONAR, SONAR.ships, (1 << size * size) - 1, 0, counts).after_hits(0, fleet)
    for level in SONAR_LEVELS[: SONAR_LEVELS.index(up_to) + 1]:
        while found := list(deductions(clues, HARDEST_REASONS[level])):
            certain = {square for one in found for square in one.squares}
            clues = clues.after_hits(to_bits(certain, size), fleet)
        if not clues.afloat:
            return level
    return None
