import json
import sys
from statistics import fmean, stdev

import pytest
from click.testing import CliRunner

from bot.cli.simulate import simulate
from tests.support.charts import FLEET

PLAYERS = """
import sys
import numpy
from seabattle.ai import choose_shot
from seabattle.engine import Square

print("loading")
size = 10
games = []

def expert(chart, rng):
    return choose_shot("expert", chart, rng)

def chatty(chart, rng):
    print("thinking")
    assert not chart.fleet
    square = rng.choice(chart.open_water)
    return rng.choice([str(square), Square(*numpy.array(square))])

def tires(chart, rng):
    games.extend([1] * (not chart.shots))
    return chart.untried[0 if len(games) < 2 or len(chart.shots) < 3 else 1 // 0]

stuck = lambda chart, rng: Square(0, 0)
astray = lambda chart, rng: Square(-1, 0)
silent = lambda chart, rng: None
pair = lambda chart, rng: (1, 2)
between = lambda chart, rng: Square(0.5, 0)
leaves = lambda chart, rng: sys.exit()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "captain.py").write_text(PLAYERS)
    (tmp_path / "broken.py").write_text("def shoot(:")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    sys.modules.pop("captain", None)


def run(arguments):
    return CliRunner().invoke(simulate, arguments.split(), catch_exceptions=False)


def games(arguments):
    return [json.loads(line) for line in run(f"--json {arguments}").stdout.splitlines()]


def test_the_difference_is_paired_on_the_same_fleets():
    common = "--rules grid --games 9 --seed 3"
    ours, theirs = games(f"{common} --player captain:chatty"), games(f"{common} --level expert")
    assert [game["fleet"] for game in ours] == [game["fleet"] for game in theirs]
    ours, theirs = ([len(game["shots"]) for game in played] for played in (ours, theirs))
    differences = [one - other for one, other in zip(ours, theirs, strict=True)]
    result = run(f"{common} --player captain:chatty")
    assert (
        f"{fmean(differences):+.2f} shots, standard error {stdev(differences) / 3:.2f}"
        in result.stdout
    )
    for name, shots in (("Yours", ours), ("Expert", theirs)):
        assert any(
            name in line and f"{fmean(shots):.2f}" in line for line in result.stdout.splitlines()
        )
    assert "thinking" in result.stderr
    assert "thinking" not in result.stdout


def test_expert_as_a_player_ties_with_expert_and_can_meet_another_level(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    player = f"--games 3 --player {folder.name}/captain.py:expert"
    assert "+0.00 shots, standard error 0.00" in run(player).stdout
    assert "yours less Easy's: -" in run(f"{player} --level easy").stdout


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("stuck", "shot 2: the player returned Square(column=0, row=0). You have already fired"),
        ("astray", "shot 1: the player returned Square(column=-1, row=0). That square is not on"),
        ("silent", "shot 1: the player returned None. Return a Square"),
        ("pair", "shot 1: the player returned (1, 2). Return a Square"),
        ("between", "shot 1: the player returned Square(column=0.5, row=0). Return a Square"),
        ("leaves", "shot 1: the player raised SystemExit()"),
    ],
)
def test_an_illegal_shot_is_reported_with_its_game(folder, name, complaint):
    (folder / "fleets.txt").write_text(f"\n{FLEET}")
    result = run(f"--fleets fleets.txt --player captain:{name}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"game 1, {complaint}" in result.stderr
    assert f"Fleet: {FLEET}" in result.stderr


def test_an_exception_is_reported_with_its_game_and_the_players_own_line():
    result = run("--games 3 --player captain:tires")
    assert result.exit_code == 1
    for words in ("game 2, shot 4", "ZeroDivisionError", "Shots so far: A1 B1 C1", "in tires"):
        assert words in result.stderr
    assert "own_player" not in result.stderr


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("captain", "write it as MODULE:FUNCTION"),
        ("captain:", "write it as MODULE:FUNCTION"),
        ("absent:shoot", "No module named 'absent'"),
        ("broken:shoot", "SyntaxError"),
        ("captain:shoot", "captain has no function named shoot"),
        ("captain:size", "is not a function"),
    ],
)
def test_a_player_that_cannot_be_loaded_gets_one_line(name, complaint):
    result = run(f"--player {name}")
    assert result.exit_code == 2
    assert complaint in result.stderr.splitlines()[-1]


def test_every_player_is_compared_with_every_other():
    told = run("--player captain:expert --player captain:chatty --games 2").stdout
    assert "captain:expert's less Expert's: +0.00" in told
    assert "captain:expert's less captain:chatty's: -" in told
    assert "captain:chatty's less Expert's: +" in told


def test_two_players_in_files_of_one_name_are_told_apart(folder):
    for name, shot in (("old", "chart.untried[0]"), ("new", "None")):
        (folder / name).mkdir()
        (folder / name / "captain.py").write_text(f"shoot = lambda chart, rng: {shot}")
    result = run("--player old/captain.py:shoot --player new/captain.py:shoot --games 1")
    assert "Player: new/captain.py:shoot" in result.stderr


def test_json_is_for_one_player():
    result = run("--player captain:expert --player captain:chatty --json")
    assert "once for each --player" in result.stderr
