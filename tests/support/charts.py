"""Charts and rules for the computer's tests, and a count that is too plain to be wrong."""

from collections import Counter
from functools import cache
from itertools import product

from seabattle.engine import (
    CLASSIC,
    GRID,
    Chart,
    Rules,
    RuleSet,
    ShipClass,
    answer,
    clashes,
    parse_fleet,
    parse_square,
    placements,
    rules_for,
)

TOUCHING = rules_for(RuleSet.CLASSIC, touching=True)
GRID_APART = rules_for(RuleSet.GRID, touching=False)
ALL_RULES = [CLASSIC, TOUCHING, GRID, GRID_APART]
FLEET = "A1-A5 C1-F1 C3-C5 E5-G5 J9-J10"


def name_of(rules):
    return f"{rules.rule_set}{rules.size}-{'touching' if rules.touching else 'apart'}"


def small_rules(size, lengths, touching):
    ships = tuple(ShipClass(f"Ship {number}", length) for number, length in enumerate(lengths))
    return Rules(RuleSet.CLASSIC, size, ships, touching, extra_shot=False)


def fire(rules, fleet, squares):
    """The chart after some shots. The fleet and the squares may be given as text."""
    if isinstance(fleet, str):
        fleet = parse_fleet(fleet, rules)
    if isinstance(squares, str):
        squares = [parse_square(word, rules.size) for word in squares.split()]
    chart = Chart(rules)
    for square in squares:
        chart = chart.after(answer(rules, fleet, chart.tried, square))
    return chart


@cache
def every_fleet(rules):
    each = [placements(kind, rules.size) for kind in rules.ships]
    return [fleet for fleet in product(*each) if not clashes(rules, fleet)]


def brute_force(chart):
    """After each shot, the fleets that would have answered alike, and their chances."""
    fleets, tried = every_fleet(chart.rules), set()
    for fired, shot in enumerate(chart.shots, 1):
        fleets = [f for f in fleets if answer(chart.rules, f, tried, shot.square) == shot]
        tried.add(shot.square)
        known = chart.before(fired)
        ships = Counter(square for fleet in fleets for ship in fleet for square in ship.squares)
        yield known, len(fleets), {square: ships[square] / len(fleets) for square in known.untried}
