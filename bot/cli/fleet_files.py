"""Reading the file that `simulate --fleets` names."""

import re
from io import StringIO

import click
from charset_normalizer import from_bytes

from seabattle.ai import simulation
from seabattle.engine import Fleet, Refusal, Rules

_ENCODINGS = ["utf_8", "cp1252", *(f"utf_{n}{end}" for n in (16, 32) for end in ("", "_le", "_be"))]


def read_fleet_file(path: str, rules: Rules) -> list[tuple[int, Fleet]]:
    name = click.format_filename(path)
    try:
        with click.open_file(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise click.ClickException(f"{name}: {error.strerror}.") from error
    # Any amount of nonsense is let through, so that the line that it spoils can be named.
    text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf")).best() or "")
    try:
        return simulation.read_fleets(
            "\n".join(map(_fleet_on, StringIO(text, newline=None))), rules
        )
    except Refusal as refusal:
        raise click.ClickException(f"{name}: {refusal}") from refusal


def _fleet_on(line: str) -> str:
    """Without the rest of a line that `--json` printed, or a spreadsheet's empty cells."""
    printed = re.match(r'\{"fleet": ?"([^"]*)"', line)
    return printed[1] if printed else line.strip(",; \t\n")
