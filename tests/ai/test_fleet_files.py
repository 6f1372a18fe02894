import json

from click.testing import CliRunner

from bot.cli.simulate import simulate

FLEET = "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10"


def hunted(text):
    result = CliRunner().invoke(simulate, ["--level", "easy", "--json", "--fleets", "-"], text)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_a_file_may_write_each_fleet_in_any_form():
    lines = [
        "A1 V, C1 H, C3 V, E3 H, J9 V",
        ",,,,",
        '"A1","A5","C1","F1","C3","C5","E3","G3","J9","J10"',
        "Ａ１－Ａ５\tC1-F1\tC3-C5\tE3-G3\tJ9-J10.",
    ]
    games = map(json.loads, hunted("\r\n".join(lines)).splitlines())
    assert [game["fleet"] for game in games] == [FLEET] * 3


def test_printed_games_can_be_hunted_again():
    printed = hunted(f"{FLEET}\n{FLEET}\n")
    assert hunted(printed) == printed
