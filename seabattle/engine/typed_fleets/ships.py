"""Turning the entries of a typed fleet into placed ships, or saying what is wrong with them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from seabattle.engine.errors import MalformedFleet, OffBoard, Refusal
from seabattle.engine.fleets import Fleet, Ship
from seabattle.engine.rules import Rules, ShipClass
from seabattle.engine.squares import Square, parse_square
from seabattle.engine.typed_fleets.entries import Entry, is_unbroken_line
from seabattle.engine.typed_fleets.words import Direction, Mark
from seabattle.language import Phrase, current_language, phrase, plural_phrase


class _PartialShip(NamedTuple):
    """What one entry says of its ship. A missing name or length is worked out from the rest."""

    kind: ShipClass | None
    length: int | None
    start: Square
    direction: Direction


def fleet_from(entries: list[Entry], rules: Rules) -> Fleet:
    """Place a ship for each entry, or raise a `Refusal` that names the first one at fault."""
    for place, entry in enumerate(entries, 1):
        if Mark.UNKNOWN in entry.words or not entry.squares:
            raise MalformedFleet(
                phrase(
                    "Ship {place} is unreadable. Write each by its two ends, as A1-A3, or by a "
                    "square and a direction, as A1 down.",
                    place=place,
                )
            )
    if not entries:
        raise MalformedFleet(phrase("That fleet has no ships. {advice}", advice=advice_for(rules)))
    if len(entries) > len(rules.ships):
        raise _wrong_count(len(entries), rules)
    partials = [_partial_ship(entry, place, rules) for place, entry in enumerate(entries, 1)]
    kinds = _kinds(partials, rules)
    ships = (_placed(kind, one, rules.size) for kind, one in zip(kinds, partials, strict=True))
    return tuple(sorted(ships, key=lambda ship: rules.ships.index(ship.kind)))


def advice_for(rules: Rules) -> Phrase:
    """Say which ships the rules need and how to write them, for the end of a refusal."""
    lengths = _listed(kind.length for kind in rules.ships)
    return phrase(
        "It needs lengths {lengths}, each ship written by its two ends, as A1-A3.", lengths=lengths
    )


def _partial_ship(entry: Entry, place: int, rules: Rules) -> _PartialShip:
    """Read one entry, and check that its words agree. `place` counts entries from 1."""
    start, end = _ends(entry, place, rules.size)
    kind = min(entry.kinds, default=None)
    lengths = entry.lengths | {one.length for one in entry.kinds}
    directions = entry.directions
    if start == end and not directions and min(lengths, default=rules.ships[-1].length) > 1:
        raise MalformedFleet(
            phrase(
                "Ship {place} has only one square, {square}. Add its other end or a direction, "
                "as in A1-A3 or A1 down.",
                place=place,
                square=start,
            )
        )
    if len(entry.squares) > 1 or not directions:
        length = end.column - start.column + end.row - start.row + 1
        if kind and kind.length != length:
            raise MalformedFleet(
                phrase(
                    "The {ship} needs length {wanted}, but {start}-{end} has length {length}.",
                    ship=kind.title,
                    wanted=kind.length,
                    start=start,
                    end=end,
                    length=length,
                )
            )
        lengths.add(length)
        # The ends settle which way the ship runs. A direction need only lie along the same line.
        along = Direction.RIGHT if start.row == end.row else Direction.DOWN
        directions = {along, *(one for one in directions if one.is_across != along.is_across)}
    impossible_lengths = entry.lengths - {one.length for one in rules.ships}
    if max(len(entry.kinds), len(lengths), len(directions)) > 1 or impossible_lengths:
        raise MalformedFleet(
            phrase(
                "Ship {place} has a name, number or direction that does not fit it. "
                "Write it by its two ends alone, as A1-A3.",
                place=place,
            )
        )
    return _PartialShip(kind, min(lengths, default=None), start, directions.pop())


def _ends(entry: Entry, place: int, size: int) -> tuple[Square, Square]:
    try:
        letters = current_language().letters
        squares = sorted(parse_square(one.translated(), size, letters) for one in entry.squares)
    except Refusal as refusal:
        text = phrase("{reason} Check ship {place}.", reason=refusal.args[0], place=place)
        raise type(refusal)(text) from refusal
    start, end = squares[0], squares[-1]
    if len(squares) > 2 and not is_unbroken_line(squares):
        raise MalformedFleet(
            phrase(
                "The squares of ship {place} do not make one unbroken line. "
                "Write it by its two ends, as A1-A3.",
                place=place,
            )
        )
    if start.row != end.row and start.column != end.column:
        raise MalformedFleet(
            phrase(
                "{start}-{end} is not straight. Ships lie along a row or a column.",
                start=start,
                end=end,
            )
        )
    return start, end


def _kinds(partials: list[_PartialShip], rules: Rules) -> list[ShipClass]:
    """Decide each ship's class. One with no name is the next free one of its length."""
    unnamed = list(rules.ships)
    for kind in (partial.kind for partial in partials if partial.kind):
        if kind not in unnamed:
            raise MalformedFleet(
                phrase(
                    "That fleet has one {ship} too many. {advice}",
                    ship=kind.title,
                    advice=advice_for(rules),
                )
            )
        unnamed.remove(kind)
    return [
        partial.kind or unnamed.pop([kind.length for kind in unnamed].index(length))
        for partial, length in zip(partials, _lengths(partials, rules), strict=True)
    ]


def _lengths(partials: list[_PartialShip], rules: Rules) -> list[int]:
    """Decide each ship's length. Those with only a direction take what is left, longest first."""
    wanted = [kind.length for kind in rules.ships]
    known = [partial.length for partial in partials if partial.length]
    if len(known) < len(partials) < len(wanted):
        raise _wrong_count(len(partials), rules)
    left = (Counter(wanted) - Counter(known)).elements()
    lengths = [partial.length or next(left) for partial in partials]
    if sorted(lengths, reverse=True) != wanted:
        raise MalformedFleet(
            phrase(
                "That fleet has ships of length {lengths}. {advice}",
                lengths=_listed(lengths),
                advice=advice_for(rules),
            )
        )
    return lengths


def _placed(kind: ShipClass, partial: _PartialShip, size: int) -> Ship:
    start, (right, down) = partial.start, partial.direction.value
    end = start.step(right * (kind.length - 1), down * (kind.length - 1))
    if not end.is_on(size):
        raise OffBoard(
            phrase(
                "The {ship} has length {length}, so from {square} it runs off the board. "
                "Move it or turn it. Ships with no name are taken longest first.",
                ship=kind.title,
                length=kind.length,
                square=start,
            )
        )
    return Ship(kind, min(start, end), across=start.row == end.row)


def _wrong_count(found: int, rules: Rules) -> MalformedFleet:
    return MalformedFleet(
        plural_phrase(
            "I count {count} ship, not {wanted}. Put commas between ships. {advice}",
            "I count {count} ships, not {wanted}. Put commas between ships. {advice}",
            found,
            wanted=len(rules.ships),
            advice=advice_for(rules),
        )
    )


def _listed(lengths: Iterable[int]) -> str:
    return ", ".join(map(str, lengths))
