"""`simulate --player`: loading the function, and saying what went wrong with it."""

import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from random import Random

import click

from seabattle.ai.own_players import Player, PlayerFailed, hunt_with
from seabattle.engine import Chart, Fleet, Rules, Square, format_fleet


def load_players(names: Iterable[str]) -> dict[str, Player]:
    """Load each player, by name.

    Modules from a player's own folder are forgotten before the next is loaded, so that
    old/mine.py and new/mine.py, and any helpers beside them, are not taken for each other.
    """
    players: dict[str, Player] = {}
    known = set(sys.modules)
    for name in dict.fromkeys(names):
        if players:
            _forget_modules_in(Path(sys.path[0]), set(sys.modules) - known)
        players[name] = _load_player(name)
    return players


def _forget_modules_in(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        file = getattr(sys.modules[name], "__file__", None)
        if file and Path(file).is_relative_to(folder):
            top = Path(file).relative_to(folder).parts[0].removesuffix(".py")
            if top == name.partition(".")[0]:  # Not a library in a virtual environment there.
                del sys.modules[name]


def _load_player(name: str) -> Player:
    """Import MODULE:FUNCTION, looking in the working folder first. MODULE may be a file's path."""
    module_name, _, function_name = name.rpartition(":")
    if not module_name or not function_name:
        raise _bad_player(f"write it as MODULE:FUNCTION, such as mine:shoot, not {name!r}.")
    folder = Path.cwd()
    if module_name.endswith(".py"):
        folder, module_name = Path(module_name).resolve().parent, Path(module_name).stem
    sys.path.insert(0, str(folder))
    try:
        with redirect_stdout(sys.stderr):
            module = import_module(module_name)
    except (Exception, SystemExit) as error:
        raise _bad_player(f"importing {module_name} failed. {_summary(error)}") from None
    try:
        function: Player = attrgetter(function_name)(module)
    except AttributeError:
        raise _bad_player(f"{module_name} has no function named {function_name}.") from None
    if not callable(function):
        raise _bad_player(f"{function_name} in {module_name} is not a function.")
    return function


def hunts_by_player(
    name: str, player: Player, rules: Rules, fleets: Iterable[tuple[int, Fleet]], seed: int
) -> Iterator[tuple[Fleet, Chart]]:
    def call_player(chart: Chart, rng: Random) -> Square | str:
        """Call the player with its prints sent to stderr, where they cannot spoil --json."""
        with redirect_stdout(sys.stderr):
            return player(chart, rng)

    try:
        yield from hunt_with(call_player, rules, fleets, seed)
    except PlayerFailed as failure:
        shots = " ".join(str(shot.square) for shot in failure.chart.shots)
        report = [
            f"seed {seed}, {failure}",
            f"Player: {name}",
            f"Fleet: {format_fleet(failure.fleet)}",
            f"Shots so far: {shots or 'none'}",
        ]
        if cause := failure.__cause__:
            # The first two frames are `hunt_with` and `call_player`.
            report += map(str.rstrip, traceback.format_tb(cause.__traceback__)[2:])
        raise click.ClickException("\n".join(report)) from None


def _summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def _bad_player(problem: str) -> click.BadParameter:
    return click.BadParameter(problem, param_hint="--player")
