import json

import pytest
from click.testing import CliRunner

from bot.cli.simulate import simulate

FLEET = "A1-A5 C1-F1 C3-C5 E3-G3 J9-J10"


def run(text, *options):
    arguments = ["--level", "easy", "--json", "--fleets", "-", *options]
    return CliRunner().invoke(simulate, arguments, text)


def hunted(text):
    result = run(text)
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


def test_a_first_fleet_in_cyrillic_letters_is_not_taken_for_a_heading():
    result = run(f"К3-К7 Д5-Д8 Б2-Г2 Б7-Б9 Ж1-Ж2\n{FLEET}")
    fleets = [json.loads(line)["fleet"] for line in result.stdout.splitlines()]
    assert fleets == ["J3-J7 E5-E8 B2-D2 B7-B9 G1-G2", FLEET]
    assert result.stderr == ""


def test_it_says_how_many_headings_it_skipped():
    assert "skipped 1 line above" in run(f"name,fleet\n\n{FLEET}").stderr
    assert "skipped 2 lines above" in run(f"Club fleets\n,,\nname,fleet\n{FLEET}").stderr


def test_printed_games_can_be_hunted_again():
    printed = hunted(f"{FLEET}\n{FLEET}\n")
    assert hunted(printed) == printed


CELLS = FLEET.replace(" ", ",")
DIRECTIONS = "A1,down,C1,across,C3,down,E3,across,J9,down"


@pytest.mark.parametrize("blank", ["", "  ", ",,,,", ";;;;", '"",""'])
def test_a_blank_row_changes_no_game(blank):
    assert hunted(f"{blank}\n{FLEET}\n{blank}\n{FLEET}\n{blank}") == hunted(f"{FLEET}\n{FLEET}")


@pytest.mark.parametrize(
    "heading",
    [
        "sep=;",
        "Club fleets, Q3 2026\n\nExported,2026-10-01T10:00",
        "ship1,ship2,ship3,ship4,ship5",
        "Carrier,Battleship,Destroyer,Submarine,Patrol Boat",
        "Flotten für März",
        "Flotas del año",
        "Flottes de l’été",
        "Frotas do mês",
        "Флоты в 2026 году\nимя;флот",
    ],
)
def test_headings_change_no_game(heading):
    assert hunted(f"{heading}\n{CELLS}\n{CELLS}") == hunted(f"{FLEET}\n{FLEET}")


@pytest.mark.parametrize(
    "line",
    [
        f"{CELLS},a note",
        f"{CELLS},il y a 3 jours,4.1E+01",
        "Ann,a 1 to a 5,c 1 to f 1,c 3 to c 5,e 3 to g 3,j 9 to j 10",
        f"Ann;{FLEET};41,5",
        f'"Smith, Ann",P1,"{CELLS}",2026-10-01',
        f"Олег\t{FLEET}\tигра в 20:00",
        f"| José | {FLEET} |",
        f"3,{DIRECTIONS},4",
        "Ann,5,A1,V,4,C1,H,3,C3,V,3,E3,H,2,J9,V",
        "Ann,Destroyer,J9,V,Carrier,A1,V,Battleship,C1,H,Cruiser,C3,V,Sub,E3,H,won",
        json.dumps({"shots": ["A1"] * 200, "fleet": FLEET}),
        f' {{ "fleet" : "{FLEET}" }}',
    ],
)
def test_other_columns_and_keys_are_left_out(line):
    assert hunted(line) == hunted(FLEET)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (FLEET.replace(" ", "\n"), "line 1: That is a single ship. The file takes one whole fleet"),
        ("ship,at\nCarrier,A1,down\nCruiser,C3,down", "line 2: That is a single ship"),
        ("A1 A2 A3 A4 A5\nC1 D1 E1 F1", "line 1: That is a single ship"),
        (f"{CELLS},A9-B9", "line 1: I count 6 ships"),
        (f"{CELLS.replace('J10', 'J1O')}\n{CELLS}", "line 1: Ship 5 is unreadable"),
        (f"{FLEET.replace('C3-C5', 'В3-В5')}\n{FLEET}", "line 1: That letter is not a Latin"),
        (f"{FLEET}\nTotal,1", "line 2: That is not a fleet"),
        (json.dumps([{"fleet": FLEET}]), "line 1: JSON needs one whole object a line"),
        (json.dumps({"fleet": FLEET}, indent=1), "line 1: JSON needs"),
        ('{"ships": []}', "line 1: JSON needs"),
        ('{"fleet": ""}', "line 1: JSON needs"),
        ("name,fleet", "no fleets found"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, complaint):
    result = run(text)
    assert result.exit_code == 1
    assert complaint in result.stderr


def test_ships_that_start_side_by_side_are_not_taken_for_one_ship():
    result = run("A1 V, B1 V, C1 V, D1 V, E1 V", "--touching")
    assert json.loads(result.stdout)["fleet"] == "A1-A5 B1-B4 C1-C3 D1-D3 E1-E2"
