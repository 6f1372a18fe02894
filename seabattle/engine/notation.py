"""Fleets as text: `A1-A5 C1-F1 C3-C5 E3-G3 J9-J10`, with a one-square ship as `D4`."""

from functools import cache, lru_cache

from seabattle.engine.fleets import Fleet, Ship, placements
from seabattle.engine.rules import Rules, ShipClass
from seabattle.engine.typed_fleets import read_fleet
from seabattle.language import LATIN, lettered


@lru_cache(maxsize=2048)  # Every shot writes its game's fleets out several times.
def _format(fleet: Fleet) -> str:
    return " ".join(map(str, fleet))


def format_fleet(fleet: Fleet) -> str:
    """Write a fleet as text, in the form that is stored and that `parse_fleet` reads."""
    return _format(tuple(fleet))


def parse_fleet(text: str, rules: Rules) -> Fleet:
    """Read a fleet: each ship by its two ends, by a square and a direction, or square by square.

    A name decides which ship it is. Otherwise ships with a direction take the longest length
    left, and ships of equal length take their names in the order typed. Clashes are not looked
    for, so that a draft can show them: see `check_fleet`.

    >>> from seabattle.engine import GRID
    >>> format_fleet(parse_fleet("g7, a3 - a1, c1-d1, c3-c4, e5", GRID))
    'A1-A3 C1-D1 C3-C4 G7 E5'
    >>> format_fleet(parse_fleet("Destroyer C1 across, A1 down, C3 C4, G7, E5.", GRID))
    'A1-A3 C1-D1 C3-C4 G7 E5'
    """
    if stored := _as_stored(text, rules):
        return stored
    with lettered(LATIN):
        return read_fleet(text, rules)


def _as_stored(text: str, rules: Rules) -> Fleet | None:
    """Read text in exactly the form that `format_fleet` writes, or return None.

    Every stored game is loaded this way, so it skips the slower reader of typed fleets.
    """
    try:
        pairs = zip(rules.ships, text.split(" ", len(rules.ships)), strict=True)
        return tuple(_by_text(kind, rules.size)[word] for kind, word in pairs)
    except (KeyError, ValueError):
        return None


@cache
def _by_text(kind: ShipClass, size: int) -> dict[str, Ship]:
    return {str(ship): ship for ship in placements(kind, size)}
