"""Say why a square is certainly a ship, in steps that a player can check on the chart."""

from collections.abc import Iterable

from seabattle.ai.sonar.reasons import Deduction, Line, Reason
from seabattle.engine import Square
from seabattle.language import _, current_language, ngettext


def explain(deduction: Deduction) -> str:
    """Give the reason for a deduction, in one or two sentences."""
    if deduction.line:
        return _why_water(deduction) + _full_line(deduction.line, sorted(deduction.squares))
    places = ", ".join(ship.translated() for ship in deduction.places)
    if deduction.reason is Reason.WOUNDED_SHIP:
        return ngettext(
            "The ship hit at {hit} has only {count} place left: {places}.",
            "The ship hit at {hit} has only {count} places left, and each covers {square}: "
            "{places}.",
            len(deduction.places),
            hit=deduction.hit,
            square=deduction.square,
            places=places,
        )
    return ngettext(
        "The ship of length {length} fits in only {count} place: {places}.",
        "The ship of length {length} fits in only {count} places, and each covers {square}: "
        "{places}.",
        len(deduction.places),
        length=deduction.places[0].kind.length,
        square=deduction.square,
        places=places,
    )


def _why_water(deduction: Deduction) -> str:
    if not deduction.water:
        return ""
    water = _listed(deduction.water)
    if deduction.reason is Reason.FULL_LINE:
        return (
            _("No ship can lie at the corner of a hit, which rules out {water}.", water=water) + " "
        )
    return _("None of the ships left fits at {water}.", water=water) + " "


def _full_line(line: Line, squares: list[Square]) -> str:
    if line.is_row:
        return ngettext(
            "Row {row} needs {count} more ship square, and has room only at {squares}.",
            "Row {row} needs {count} more ship squares, and has room only at {squares}.",
            len(squares),
            row=line.number + 1,
            squares=_listed(squares),
        )
    return ngettext(
        "Column {column} needs {count} more ship square, and has room only at {squares}.",
        "Column {column} needs {count} more ship squares, and has room only at {squares}.",
        len(squares),
        column=current_language().letters[line.number],
        squares=_listed(squares),
    )


def _listed(squares: Iterable[Square]) -> str:
    return ", ".join(map(Square.translated, squares))
