import json
from random import Random
from statistics import fmean, stdev

import pytest
from click.testing import CliRunner
from threadpoolctl import threadpool_info

from bot.cli.simulate import simulate
from seabattle.ai.simulation import mean_shots, play_out, use_one_blas_thread
from seabattle.engine import CLASSIC, Level, parse_fleet
from tests.support.charts import FLEET, fire

OTHER = "B2-F2 J1-J4 A8-C8 E6-E8 H9-H10"
SIDE_BY_SIDE = "A1-E1 A2-D2 A3-C3 A4-C4 A5-B5"


def run(*arguments):
    return CliRunner().invoke(simulate, list(map(str, arguments)), catch_exceptions=False)


def games(*arguments):
    result = run("--json", *arguments)
    assert (result.exit_code, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "fleets.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return save


def test_a_hunt_stops_at_the_last_sinking_and_hides_the_fleet():
    chart = play_out(Level.NORMAL, CLASSIC, parse_fleet(FLEET, CLASSIC), Random(1))
    assert (chart.afloat, chart.fleet) == ((), ())
    assert chart.shots[-1].sunk


def test_mean_shots_plays_one_hunt_a_seed():
    fleet, seeds = parse_fleet(FLEET, CLASSIC), [1, "two", 3]
    shots = [len(play_out(Level.NORMAL, CLASSIC, fleet, Random(seed)).shots) for seed in seeds]
    assert mean_shots(Level.NORMAL, CLASSIC, fleet, iter(seeds)) == fmean(shots)


def test_blas_is_held_to_one_thread():
    use_one_blas_thread()
    assert all(pool["num_threads"] == 1 for pool in threadpool_info() if pool["user_api"] == "blas")


def test_json_has_one_whole_game_a_line():
    played = games("--rules", "classic", "--level", "expert", "--games", 3)
    assert len({game["fleet"] for game in played}) == 3
    for game in played:
        assert list(game) == ["fleet", "shots"]
        chart = fire(CLASSIC, game["fleet"], " ".join(game["shots"]))
        assert chart.shots[-1].sunk
        assert not chart.afloat


def test_the_table_sums_up_the_same_games():
    arguments = ("--rules", "grid", "--no-touching", "--level", "hard", "--games", 16)
    shots = [len(game["shots"]) for game in games(*arguments)]
    table = run(*arguments).stdout
    assert "Hard on Grid, ships may not touch" in table
    assert f" {fmean(shots):.2f} " in table
    assert f" {stdev(shots) / 4:.2f} " in table


def test_one_game_has_no_standard_error():
    assert "n/a" in run("--games", 1).stdout


def test_the_seed_settles_the_games():
    assert games("--games", 2, "--seed", 7) == games("--games", 3, "--seed", 7)[:2]
    assert games("--games", 2, "--seed", 7) != games("--games", 2, "--seed", 8)


def test_dealt_fleets_replay_from_a_file(saved):
    dealt = games("--level", "expert", "--games", 3)
    path = saved("\n".join(game["fleet"] for game in dealt))
    assert games("--level", "expert", "--fleets", path) == dealt


def test_a_game_depends_on_its_place_but_not_on_other_lines(saved):
    first, second = games("--fleets", saved(f"{FLEET}\n{FLEET}\n"))
    assert first != second
    assert games("--fleets", saved(f"{OTHER}\n{FLEET}\n"))[1] == second
    assert games("--fleets", saved(f"\n{FLEET}\n\n{FLEET}\n")) == [first, second]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_files_as_windows_saves_them(saved, encoding, newline):
    plain = games("--fleets", saved(f"{FLEET}\n{OTHER}\n"))
    text = newline.join([f"{FLEET.lower()} ", OTHER, "", ""])
    assert games("--fleets", saved(text, encoding)) == plain


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"{FLEET}\n\nA1-A5 C1-F1\n", "line 3: That fleet has ships of length 5, 4."),
        (f"{FLEET}\n{SIDE_BY_SIDE}", "line 2: The Carrier touches the Dreadnought"),
        (FLEET.replace("J9-J10", "K9-K10"), "line 1: There is no column K"),
        (f"{FLEET}\nTotal", "line 2: That is not a fleet."),
        ("\n \n", "no fleets found."),
    ],
)
def test_a_bad_file_gets_one_line_and_no_games(saved, text, complaint):
    result = run("--json", "--fleets", saved(text, "latin-1"))
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert f"fleets.txt: {complaint}" in line


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
def test_a_file_in_another_encoding_is_told_to_use_utf_8(saved, encoding):
    result = run("--json", "--fleets", saved(f"José,{FLEET}\r\n", encoding))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "fleets.txt: this is not UTF-8 text" in result.stderr


def test_touching_lets_ships_lie_side_by_side(saved):
    (game,) = games("--touching", "--fleets", saved(SIDE_BY_SIDE))
    assert game["fleet"] == SIDE_BY_SIDE


def test_games_and_fleets_exclude_each_other(saved):
    result = run("--games", 2, "--fleets", saved(FLEET))
    assert result.exit_code == 2
    assert "either --games or --fleets" in result.stderr


def test_a_missing_file_is_named(tmp_path):
    result = run("--fleets", tmp_path / "absent.txt")
    assert result.exit_code != 0
    (line,) = result.stderr.splitlines()
    assert "absent.txt" in line


def test_the_progress_bar_keeps_to_stderr():
    runner = CliRunner(env={"FORCE_COLOR": "1", "TERM": "xterm"})
    result = runner.invoke(simulate, ["--json", "--games", "3"])
    assert "Hunting" in result.stderr
    assert [json.loads(line) for line in result.stdout.splitlines()] == games("--games", 3)
