"""Reading the file that `simulate --fleets` names: plain text, CSV or JSON Lines."""

import json
import re
from contextlib import suppress

import click

from seabattle.engine import (
    MAX_FLEET_TEXT,
    Fleet,
    MalformedFleet,
    Refusal,
    Rules,
    check_fleet,
    parse_fleet,
)
from seabattle.engine.squares import LETTER
from seabattle.engine.typed_fleets.entries import Entry, is_unbroken_line
from seabattle.engine.typed_fleets.words import Mark, words_in

_CELL = re.compile(r'(?:"[^"]*"|[^,;|\t])+')
_NOT_A_COLUMN = re.compile(rf"(?<={LETTER} ){LETTER}(?= [0-9])|(?<=[0-9])[Ee](?=[+-][0-9]+$)")
_JSON = re.compile(r'[\[\s]*\{\s*("|$)')


def read_fleet_file(path: str, rules: Rules) -> list[tuple[int, Fleet]]:
    """Read a file's fleets and number them from 1. It says how many headings it skipped."""
    name = click.format_filename(path)
    try:
        with click.open_file(path, encoding="utf-8-sig") as file:
            fleets, headings = _parse_lines(file.readlines(), rules)
    except OSError as error:
        raise click.ClickException(f"{name}: {error.strerror}.") from error
    except UnicodeDecodeError:
        raise click.ClickException(
            f"{name}: this is not UTF-8 text. Save it again as UTF-8, or in Excel as CSV UTF-8."
        ) from None
    except Refusal as refusal:
        raise click.ClickException(f"{name}: {refusal}") from refusal
    if headings:
        lines = "1 line" if headings == 1 else f"{headings} lines"
        click.echo(f"{name}: skipped {lines} above the first fleet.", err=True)
    return list(enumerate(fleets, 1))


def _parse_lines(lines: list[str], rules: Rules) -> tuple[list[Fleet], int]:
    """Return the fleets, and the number of headings above the first. Blank lines are neither."""
    fleets: list[Fleet] = []
    headings = 0
    for number, line in enumerate(lines, 1):
        try:
            if text := _in_json(line) if _JSON.match(line) else _in_cells(line.strip(), rules):
                fleet = parse_fleet(text.strip(), rules)
                check_fleet(rules, fleet)
                fleets.append(fleet)
            elif re.search(r"\w", line):
                if fleets:
                    raise MalformedFleet("That is not a fleet. Delete it, or move it to the top.")
                headings += 1
        except Refusal as refusal:
            raise MalformedFleet(f"line {number}: {refusal}") from refusal
    if not fleets:
        raise MalformedFleet("no fleets found. Write one a line, each ship as A1-A3, in UTF-8.")
    return fleets, headings


def _in_json(line: str) -> str:
    """Take the fleet from a line such as `--json` prints."""
    with suppress(ValueError):
        match json.loads(line):
            case {"fleet": str(fleet)} if fleet.strip():
                return " ".join(fleet.split())
    raise MalformedFleet(
        'JSON needs one whole object a line, with no list round them: {"fleet": "A1-A5 ..."}.'
    )


def _in_cells(line: str, rules: Rules) -> str:
    """Cut off the columns before and after the fleet. Return "" if the line has no ships."""
    spans = list(_CELL.finditer(line))
    cells = [_read_cell(span[0][:MAX_FLEET_TEXT], rules) for span in spans]
    kept = [at for at, cell in enumerate(cells) if _places_a_ship(cell, rules)]
    if not kept:
        return ""
    squares = [square for at in kept for square in cells[at].squares]
    has_directions = any(cell.directions for cell in cells)
    if len(squares) <= 2 or (is_unbroken_line(squares) and not has_directions):
        raise MalformedFleet("That is a single ship. The file takes one whole fleet a line.")
    # Names, directions and lengths may have cells of their own. A number at the edge is a length
    # only if there are lengths between the ships too. Otherwise it is a row's number or a score.
    has_lengths = any(cell.lengths and not cell.squares for cell in cells[kept[0] : kept[-1]])
    for at, cell in enumerate(cells):
        describes_a_ship = cell.kinds or cell.directions or (has_lengths and cell.lengths)
        if describes_a_ship and Mark.UNKNOWN not in cell.words:
            kept.append(at)
    return line[spans[min(kept)].start() : spans[max(kept)].end()]


def _read_cell(text: str, rules: Rules) -> Entry:
    """Split a cell into words. There is no square in "il y a 3 jours", or in 4.1E+01."""
    note, count = _NOT_A_COLUMN.subn("?", text)
    return Entry(words_in(note if count == 1 else text, rules))


def _places_a_ship(cell: Entry, rules: Rules) -> bool:
    """Tell squares from labels that look like one, such as P1 or Q3, which are off the board."""
    return len(cell.squares) > 1 or any(square.is_on(rules.size) for square in cell.squares)
