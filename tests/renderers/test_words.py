import re
from random import Random

import pytest

from renderers import describe_chart, describe_fleet, describe_shot, shots_as_emoji
from renderers.words import describe_view, shots_text
from seabattle.engine import CLASSIC, GRID, Chart, Game, RuleSet, parse_fleet, rules_for
from tests.support.pictures import FLEET, OTHER_FLEET, hunt, random_game, squares

NAME = "N" * 60


def test_shots():
    shots = hunt("B4 J9 J10").target_of(0).shots
    assert list(map(describe_shot, shots)) == ["B4: miss", "J9: hit", "J10: sank the Destroyer"]


def test_a_fleet():
    assert describe_fleet(parse_fleet("A1-A3 C1-D1 C3-C4 G7 E5", GRID)) == (
        "Cruiser A1 to A3. Destroyer C1 to D1. Destroyer C3 to C4. Patrol boat G7. Patrol boat E5."
    )


def test_an_untouched_chart():
    assert describe_chart(Chart(GRID), "Ann's fleet") == (
        "Ann's fleet: 5 of 5 ships afloat. Afloat: Cruiser, 2 Destroyers, 2 Patrol boats. "
        "No shots yet."
    )


def test_a_chart_as_its_gunner_and_its_owner_know_it():
    game = hunt("J9 J10 A2 B8 B6 B7 H1")
    water = "Sunk: Destroyer J9 to J10. {}Misses: B6 to B8, H1. Crossed off: I8 to I10, J8."
    assert describe_chart(game.target_of(0), "Ann's fleet") == (
        "Ann's fleet: 4 of 5 ships afloat. Afloat: Carrier, Dreadnought, Cruiser, Submarine. "
        + water.format("Hit but not sunk: A2. ")
    )
    assert describe_chart(game.player_view(1).charts[1], "Your fleet") == (
        "Your fleet: 4 of 5 ships afloat. Carrier A1 to A5, hit at A2. Dreadnought C1 to F1. "
        "Cruiser C3 to C5. Submarine E3 to G3. " + water.format("")
    )


def test_the_water_can_be_read_back_exactly_at_every_turn():
    headings = set()
    for game in random_game(CLASSIC, 4)[9:-1]:
        chart = game.target_of(0)
        heading, listed = re.search(
            r"(Misses|Still open): (.*?)\.", describe_chart(chart, "F")
        ).groups()
        read = set()
        for run in listed.split(", "):
            ends = squares(run.replace(" to ", " "))
            read |= {ends[0].step(0, down) for down in range(ends[-1].row - ends[0].row + 1)}
        assert read == set(chart.misses if heading == "Misses" else chart.open_water)
        headings.add(heading)
    assert headings == {"Misses", "Still open"}


@pytest.mark.parametrize("touching", [False, True])
@pytest.mark.parametrize("sunk", range(5))
def test_the_wordiest_positions_keep_to_the_limits(touching, sunk):
    """Every ship afloat is all but sunk, and the misses are scattered so that none form a line."""
    rules = rules_for(RuleSet.CLASSIC, touching)
    fleet = parse_fleet("A10-E10 G10-J10 A8-C8 E8-G8 I8-J8", rules)
    ships = {square for ship in fleet for square in ship.squares}
    hits = [at for place, ship in enumerate(fleet) for at in ship.squares[place < 5 - sunk :]]
    water = [at for at in rules.squares if at not in ships]
    Random(sunk).shuffle(water)
    water.sort(key=lambda at: (at.column + at.row) % 2)
    game = Game.start(rules, (fleet, fleet)).play(at for at in hits for _ in range(2))
    for at in water:
        game = game.play([at, at])
        for view in (game.spectator_view(), game.final_view()):
            assert len(describe_chart(view.charts[0], NAME)) <= 600
            alt = describe_view(view, (NAME, NAME), 0, f"{NAME} won.")
            assert len(alt) <= 1024
            assert alt.count("ships afloat") == 2
            assert alt.endswith(".")


def test_the_share_line_gives_the_order_of_answers_and_no_square():
    line = shots_as_emoji(hunt("J9 J10 B1 B2 B3 B4 B5 B6 B7 B8 A1", FLEET).target_of(0))
    assert line == "🔥💥\n" + "💧" * 8 + "🔥"
    assert line == shots_as_emoji(
        hunt("J10 J9 E1 E2 E3 E4 E5 F1 F2 F3 H2", OTHER_FLEET).target_of(0)
    )
    assert shots_as_emoji(Chart(CLASSIC)) == ""


def test_plurals():
    assert [shots_text(count) for count in (0, 1, 3)] == ["0 shots", "1 shot", "3 shots"]
