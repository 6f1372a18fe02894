import json
from math import inf
from pathlib import Path
from random import Random

import numpy as np
import pytest

from seabattle.ai import chances
from seabattle.ai.probability.beliefs import estimate_ships
from seabattle.ai.probability.counting import EFFORT, count_fleets
from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import table_of
from seabattle.ai.review.scoring import REVIEW_EFFORT
from seabattle.engine import CLASSIC, GRID, Chart, Square, random_fleet
from tests.support.charts import (
    ALL_RULES,
    FLEET,
    GRID_APART,
    TOUCHING,
    brute_force,
    fire,
    name_of,
    small_rules,
)

# In a board, "." is untried, "x" an open hit, and "o" a square no ship afloat can use.
KNOWN = [
    json.loads(line)
    for line in Path(__file__).with_name("exact-chances.jsonl").read_text().splitlines()
]


def position_of(known):
    marks = "".join(known["board"])
    blocked, hits = (sum(1 << at for at, m in enumerate(marks) if m == mark) for mark in "ox")
    return Position(len(known["board"]), known["touching"], tuple(known["afloat"]), blocked, hits)


@pytest.mark.parametrize("effort", [EFFORT, REVIEW_EFFORT], ids=["hint", "review"])
@pytest.mark.parametrize("known", KNOWN)
def test_known_positions(known, effort):
    position = position_of(known)
    count = count_fleets(position, effort)
    error = abs(count.chance - np.ravel(known["chance"]))[position.open_water].max()
    assert count.exact or len(known["afloat"]) > 3
    if count.exact:
        assert count.fleets == known["fleets"]
        assert error < 1e-5  # The file has five decimals.
    else:
        assert count.fleets == pytest.approx(known["fleets"], rel=0.01)
        assert error < 0.02


@pytest.mark.parametrize("known", KNOWN)
def test_experts_quick_estimate_stays_near_the_truth(known):
    position = position_of(known)
    lies = estimate_ships(position, position.possible(), np.ones(1)).chance
    error = abs(lies @ position.table.footprint - np.ravel(known["chance"]))[position.open_water]
    assert error.max() < (0.06 if len(known["afloat"]) > 2 else 1e-4)


@pytest.mark.parametrize(
    ("size", "lengths", "touching"),
    [
        (4, (3,), False),
        (4, (3, 2, 2), True),
        (5, (4, 3, 2), False),
        (3, (3, 2, 2, 1), True),
        (4, (2, 2, 1, 1), False),
        (3, (3, 2, 1, 1, 1), True),
    ],
)
def test_small_boards_match_brute_force(size, lengths, touching):
    rules, rng = small_rules(size, lengths, touching), Random(1)
    for _ in range(5):
        chart = fire(rules, random_fleet(rules, rng), rng.sample(rules.squares, size * size))
        for known, fleets, expected in brute_force(chart):
            assert chances(known) == pytest.approx(expected, abs=1e-12)
            assert count_fleets(Position.of(known)).fleets == fleets


@pytest.mark.parametrize(
    ("rules", "fleets"), [(CLASSIC, 3_851_502_784), (GRID, 630_038_472), (GRID_APART, 51_610_104)]
)
def test_the_number_of_legal_fleets(rules, fleets):
    assert count_fleets(Position.of(Chart(rules)), inf).fleets == fleets


def test_placements_over_a_centre_square_and_a_corner():
    covering = table_of(10, (5, 4, 3, 3, 2)).covers.sum(axis=1)
    assert (covering[44], covering[0]) == (34, 10)


@pytest.mark.parametrize("rules", ALL_RULES, ids=name_of)
def test_chances_add_up_to_the_squares_not_yet_hit(rules):
    rng = Random(2)
    fleet = random_fleet(rules, rng)
    game = fire(rules, fleet, rng.sample(rules.squares, rules.size**2))
    for fired in [*range(0, len(game.shots), 7), len(game.shots)]:
        chart = game.before(fired)
        chance = chances(chart)
        hidden = {square for ship in fleet for square in ship.squares} - chart.tried
        assert tuple(chance) == chart.untried
        assert sum(chance.values()) == pytest.approx(len(hidden), abs=1e-4)
        assert all(0 < chance[square] <= 1 for square in hidden)
        assert all(chance[square] == 0 for square in chart.crossed_off)


def test_a_ship_wholly_on_hits_would_have_sunk():
    rules = small_rules(5, (3, 2), touching=False)
    assert chances(fire(rules, "A1-C1 E4-E5", "A1 B1"))[Square(2, 0)] == 1


@pytest.mark.parametrize(
    "hits",
    [
        "C3 D3 E3 F3 C4 D4 E4 C5 D5 C6 D6 C7",
        "C3 D3 E3 C4 D4 E4 C5 D5",
        "C3 D3 C4 D4 C5 D5 C6 D6",
        "C3 E3 G3 D4 F4 C5 E5 D6 C7",
        "C3 D3 E3 F3",
        "D3 D4 D5 D6",
    ],
)
def test_many_hits_among_touching_ships(hits):
    position = Position.of(fire(TOUCHING, "C3-G3 C4-F4 C5-E5 C6-E6 C7-D7", hits))
    reference = count_fleets(position, 10 * EFFORT)
    assert position.hits.bit_count() == len(hits.split())
    for effort in (EFFORT, REVIEW_EFFORT):
        assert count_fleets(position, effort).chance == pytest.approx(reference.chance, abs=0.02)


def test_a_sample_that_finds_no_fleet_is_enlarged():
    count = count_fleets(Position.of(Chart(GRID_APART)), effort=1)
    assert count.chance.sum() == pytest.approx(9)


def test_one_position_always_gets_the_same_figures():
    assert chances(fire(CLASSIC, FLEET, "B7 E5 H2")) == chances(fire(CLASSIC, FLEET, "H2 B7 E5"))


def test_answers_that_no_fleet_could_give_are_an_error():
    with pytest.raises(ValueError, match="No legal fleet"):
        count_fleets(Position(3, True, (2,), blocked=0, hits=0b101))
