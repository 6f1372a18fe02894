"""`seabattle simulate`: measure how many shots a computer level needs."""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import combinations, islice
from typing import TYPE_CHECKING, TypeVar

import click

from seabattle.engine import Chart, Fleet, Level, RuleSet, UnknownRules, format_fleet, rules_for

if TYPE_CHECKING:
    from seabattle.ai.simulation import Summary

DEFAULT_GAMES = 1000

MEMBERS = {
    "random": "deals at random",
    "repeats": "repeats one fleet",
    "turns": "mirrors or turns it",
    "moves": "moves one ship of the last fleet",
    "varies": "moves one ship of a usual fleet",
    "mixes": "turns or moves",
    "three": "takes turns with three fleets",
    "rim": "hides along the rim",
    "middle": "keeps off the rim",
    "left": "keeps to the left",
}
"""The kinds of simulated member, for --help. Importing them from `seabattle.ai` is too slow."""

_YOURS = "Yours"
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
    help="The level that fires.  [default: medium in grid, otherwise normal]",
)
@click.option(
    "--player",
    "player_names",
    multiple=True,
    metavar="MODULE:FUNCTION",
    help="Let your own function fire, and compare it with Expert, or with --level, on the same "
    "fleets. It takes a chart and a random source, and returns a square. Repeat it to compare "
    "several.",
)
@click.option(
    "--touching/--no-touching",
    default=None,
    help="Whether ships may touch.  [default: yes in grid, otherwise no]",
)
@click.option(
    "--games",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"How many fleets to hunt.  [default: {DEFAULT_GAMES}]",
)
@click.option(
    "--fleets",
    "fleet_file",
    type=click.Path(allow_dash=True, readable=False),
    metavar="FILE",
    help="Hunt these fleets instead, one a line: A1-A5 C1-F1 C3-C5 E3-G3 J9-J10.",
)
@click.option(
    "--member",
    type=click.Choice(list(MEMBERS), case_sensitive=False),
    metavar="KIND",
    help="Who hides the fleets: "
    + "; ".join(f"'{kind}' {habit}" for kind, habit in MEMBERS.items())
    + ".  [default: random]",
)
@click.option(
    "--from-game",
    "first",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Play the games before this one, but leave them out of the results.",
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
    player_names: tuple[str, ...],
    member: str | None,
    first: int,
) -> None:
    """Measure how many shots a computer level, or your own player, needs to sink a fleet.

    Nemesis learns from game to game, as if one member had hidden all the fleets in that order.
    """
    for option, value in (("--games", games), ("--member", member)):
        if value is not None and fleet_file is not None:
            raise click.UsageError(f"Give either {option} or --fleets, not both.")
    if as_json and len(set(player_names)) > 1:
        raise click.UsageError("--json prints one player's games. Run it once for each --player.")
    from seabattle.ai.simulated_members import hide_fleets
    from seabattle.ai.simulation import hunt_fleets, use_one_blas_thread

    from .fleet_files import read_fleet_file
    from .own_player import hunts_by_player, load_players

    use_one_blas_thread()
    try:
        rules = rules_for(rule_set, touching)
    except UnknownRules as refusal:
        raise click.UsageError(str(refusal)) from None
    players = load_players(player_names)
    level = level or (Level.EXPERT if players else rules.default_level)
    from_file = None if fleet_file is None else read_fleet_file(fleet_file, rules)
    total = len(from_file) if from_file else games or DEFAULT_GAMES
    if first > total:
        raise click.UsageError(f"--from-game is {first}, but the last game is {total}.")

    def fleets() -> Iterable[tuple[int, Fleet]]:
        return from_file or hide_fleets(member or "random", rules, total, seed)

    def counted(hunts: Iterator[tuple[Fleet, Chart]]) -> Iterator[tuple[Fleet, Chart]]:
        """Play all the games with a progress bar, and yield those from --from-game on."""
        # The bar would garble JSON that is printed to the same terminal.
        if not (as_json and sys.stdout.isatty()):
            hunts = _with_progress(hunts, total)
        return islice(hunts, first - 1, None)

    runs = {
        name if len(players) > 1 else _YOURS: hunts_by_player(name, player, rules, fleets(), seed)
        for name, player in players.items()
    }
    runs[level.title()] = hunt_fleets(level, rules, fleets(), seed)
    if as_json:
        for fleet, chart in counted(next(iter(runs.values()))):
            squares = [str(shot.square) for shot in chart.shots]
            click.echo(json.dumps({"fleet": format_fleet(fleet), "shots": squares}))
        return
    shots = {name: [len(chart.shots) for _, chart in counted(run)] for name, run in runs.items()}
    about = [
        f"{' and '.join(players) or level.title()} on {rules.rule_set.title()}",
        "ships may touch" if rules.touching else "ships may not touch",
        *([f"member {member}"] if member else []),
        *([f"from game {first}"] if first > 1 else []),
        f"seed {seed}",
    ]
    _print_table(", ".join(about), shots)
    for one, other in combinations(shots, 2):
        _print_difference(one, other, shots)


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


def _print_table(title: str, shots: dict[str, list[int]]) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    from seabattle.ai.simulation import summarise

    rows = []
    for name, summary in zip(shots, map(summarise, shots.values()), strict=True):
        rows.append(
            ({"Player": name} if len(shots) > 1 else {})
            | {
                "Games": f"{summary.games}",
                "Mean shots": f"{summary.mean:.2f}",
                "Standard error": _standard_error(summary),
                "Fewest": f"{summary.fewest}",
                "Median": f"{summary.median:g}",
                "Most": f"{summary.most}",
            }
        )
    table = Table(
        *(Column(heading, justify="right", overflow="fold") for heading in rows[0]), title=title
    )
    for row in rows:
        table.add_row(*row.values())
    Console(markup=False, emoji=False).print(table)


def _print_difference(one: str, other: str, shots: dict[str, list[int]]) -> None:
    from seabattle.ai.simulation import summarise

    difference = summarise([a - b for a, b in zip(shots[one], shots[other], strict=True)])
    whose = "yours" if one == _YOURS else f"{one}'s"
    click.echo(
        f"Paired difference, {whose} less {other}'s: {difference.mean:+.2f} shots, "
        f"standard error {_standard_error(difference)}. Below zero, {whose} is better."
    )


def _standard_error(summary: "Summary") -> str:
    return "n/a" if summary.standard_error is None else f"{summary.standard_error:.2f}"
