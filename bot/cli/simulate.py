"""`seabattle simulate`: measure how many shots a computer level needs."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from io import StringIO
from typing import TYPE_CHECKING, TypeVar

import click

from seabattle.engine import Fleet, Level, Refusal, Rules, RuleSet, format_fleet, rules_for

if TYPE_CHECKING:
    from seabattle.ai.simulation import Summary

DEFAULT_GAMES = 1000

_ENCODINGS = ["utf_8", "cp1252", *(f"utf_{n}{end}" for n in (16, 32) for end in ("", "_le", "_be"))]

_T = TypeVar("_T")


@click.command()
@click.option(
    "--rules",
    "rule_set",
    type=click.Choice(RuleSet, case_sensitive=False),
    default=RuleSet.CLASSIC.value,
    show_default=True,
    help="The rule set.",
)
@click.option(
    "--level",
    type=click.Choice(Level, case_sensitive=False),
    help="The level that fires.  [default: normal in classic, medium in grid]",
)
@click.option(
    "--touching/--no-touching",
    default=None,
    help="Whether ships may touch.  [default: no in classic, yes in grid]",
)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"How many random fleets to hunt.  [default: {DEFAULT_GAMES}]",
)
@click.option(
    "--fleets",
    "fleet_file",
    type=click.Path(allow_dash=True, readable=False),
    metavar="FILE",
    help="Hunt these fleets instead, one a line: A1-A5 C1-F1 C3-C5 E3-G3 J9-J10.",
)
@click.option(
    "--seed",
    type=int,
    default=0,
    show_default=True,
    metavar="N",
    help="The same seed gives the same games.",
)
@click.option("--json", "as_json", is_flag=True, help="Print each game's fleet and shots.")
def simulate(
    rule_set: RuleSet,
    level: Level | None,
    touching: bool | None,
    games: int | None,
    fleet_file: str | None,
    seed: int,
    as_json: bool,
) -> None:
    """Measure how many shots a computer level needs to sink a fleet."""
    if games is not None and fleet_file is not None:
        raise click.UsageError("Give either --games or --fleets, not both.")
    from seabattle.ai import simulation

    simulation.use_one_blas_thread()
    rules = rules_for(rule_set, touching)
    level = level or rules.default_level
    fleets: Iterable[tuple[int, Fleet]]
    if fleet_file is None:
        games = games or DEFAULT_GAMES
        fleets = simulation.deal_fleets(rules, games, seed)
    else:
        fleets = _read_fleets(fleet_file, rules)
        games = len(fleets)

    hunts = simulation.hunt_fleets(level, rules, fleets, seed)
    # A bar redrawn on the terminal that the games are printed to would garble them.
    if not (as_json and sys.stdout.isatty()):
        hunts = _with_progress(hunts, games)
    if as_json:
        for fleet, chart in hunts:
            shots = [str(shot.square) for shot in chart.shots]
            click.echo(json.dumps({"fleet": format_fleet(fleet), "shots": shots}))
    else:
        summary = simulation.summarise([len(chart.shots) for _, chart in hunts])
        _print_table(rules, level, seed, summary)


def _read_fleets(path: str, rules: Rules) -> list[tuple[int, Fleet]]:
    from charset_normalizer import from_bytes

    from seabattle.ai.simulation import read_fleets

    name = click.format_filename(path)
    try:
        with click.open_file(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise click.ClickException(f"{name}: {error.strerror}.") from error
    # Any amount of nonsense is let through, so that the line that it spoils can be named.
    text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf")).best() or "")
    try:
        return read_fleets("\n".join(map(_fleet_on, StringIO(text, newline=None))), rules)
    except Refusal as refusal:
        raise click.ClickException(f"{name}: {refusal}") from refusal


def _fleet_on(line: str) -> str:
    """Without the rest of a line that `--json` printed, or a spreadsheet's empty cells."""
    printed = re.match(r'\{"fleet": ?"([^"]*)"', line)
    return printed[1] if printed else line.strip(",; \t\n")


def _with_progress(items: Iterable[_T], total: int) -> Iterator[_T]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    hidden = not console.is_terminal
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=hidden
    ) as progress:
        yield from progress.track(items, total=total, description="Hunting")


def _print_table(rules: Rules, level: Level, seed: int, summary: "Summary") -> None:
    from rich.console import Console
    from rich.table import Column, Table

    touching = "ships may touch" if rules.touching else "ships may not touch"
    error = summary.standard_error
    cells = {
        "Games": f"{summary.games}",
        "Mean shots": f"{summary.mean:.2f}",
        "Standard error": "n/a" if error is None else f"{error:.2f}",
        "Fewest": f"{summary.fewest}",
        "Median": f"{summary.median:g}",
        "Most": f"{summary.most}",
    }
    table = Table(
        *(Column(heading, justify="right") for heading in cells),
        title=f"{level.title()} on {rules.rule_set.title()}, {touching}, seed {seed}",
    )
    table.add_row(*cells.values())
    Console().print(table)
