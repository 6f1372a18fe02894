"""Fleets as text: `A1-A5 C1-F1 C3-C5 E3-G3 J9-J10`, with a one-square ship as `D4`."""

import re

from seabattle.engine.errors import MalformedFleet
from seabattle.engine.fleets import Fleet, Ship
from seabattle.engine.rules import Rules
from seabattle.engine.squares import Square, parse_square
from seabattle.language import Phrase, phrase

MAX_FLEET_TEXT = 200

_DASH = re.compile(r"\s*[-‐‑–—−]\s*|\s+to\s+", re.IGNORECASE)
_BETWEEN_SHIPS = re.compile(r"[\s,;]+")


def format_fleet(fleet: Fleet) -> str:
    return " ".join(map(str, fleet))


def parse_fleet(text: str, rules: Rules) -> Fleet:
    """Read a fleet, with its ships in any order and their ends either way round.

    Ships of equal length take their names in the order typed. Clashes are not looked
    for, so that a draft can show them: see `check_fleet`.

    >>> from seabattle.engine import GRID
    >>> format_fleet(parse_fleet("g7, a3 - a1, c1-d1, c3-c4, e5", GRID))
    'A1-A3 C1-D1 C3-C4 G7 E5'
    """
    if len(text) > MAX_FLEET_TEXT:
        raise MalformedFleet(
            phrase("That is too long for a fleet. {advice}", advice=_wanted(rules))
        )
    words = [word for word in _BETWEEN_SHIPS.split(_DASH.sub("-", text)) if word]
    spans = [_parse_span(word, place, rules) for place, word in enumerate(words, 1)]
    spans.sort(key=lambda span: -span[0])
    lengths = [length for length, _, _ in spans]
    if not lengths:
        raise MalformedFleet(phrase("That fleet has no ships. {advice}", advice=_wanted(rules)))
    if lengths != [kind.length for kind in rules.ships]:
        raise MalformedFleet(
            phrase(
                "That fleet has ships of length {lengths}. {advice}",
                lengths=_listed(lengths),
                advice=_wanted(rules),
            )
        )
    return tuple(
        Ship(kind, start, across)
        for kind, (_, start, across) in zip(rules.ships, spans, strict=True)
    )


def _parse_span(word: str, place: int, rules: Rules) -> tuple[int, Square, bool]:
    """A ship's length, its start, and whether it lies across."""
    ends = word.split("-")
    if len(ends) > 2 or not all(re.fullmatch(r"[A-Za-z][0-9]+|[0-9]+[A-Za-z]", e) for e in ends):
        raise MalformedFleet(
            phrase("Ship {place} is unreadable. Write each by its two ends, as A1-A3.", place=place)
        )
    squares = [parse_square(end, rules.size) for end in ends]
    start, end = min(squares), max(squares)
    if start.row == end.row:
        return end.column - start.column + 1, start, True
    if start.column == end.column:
        return end.row - start.row + 1, start, False
    raise MalformedFleet(
        phrase(
            "{start}-{end} is not straight. Ships lie along a row or a column.",
            start=start,
            end=end,
        )
    )


def _wanted(rules: Rules) -> Phrase:
    lengths = _listed([kind.length for kind in rules.ships])
    return phrase(
        "It needs lengths {lengths}, each ship written by its two ends, as A1-A3.", lengths=lengths
    )


def _listed(lengths: list[int]) -> str:
    return ", ".join(map(str, lengths))
