from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.engine import (
    CLASSIC,
    IllegalFleet,
    Refusal,
    RuleSet,
    Ship,
    Square,
    check_fleet,
    clashes,
    parse_fleet,
    placements,
    random_fleet,
    rules_for,
)
from seabattle.engine.rules import CARRIER, CRUISER, DESTROYER


def test_known_placement_counts():
    cover = Counter(
        square for kind in CLASSIC.ships for ship in placements(kind, 10) for square in ship.squares
    )
    assert (cover[Square(4, 4)], cover[Square(0, 0)]) == (34, 10)
    assert sum(kind.length for kind in CLASSIC.ships) == 17


def test_water_round_a_ship_in_open_sea():
    assert len(Ship(DESTROYER, Square(4, 4), True).surroundings(10)) == 10
    assert len(Ship(CARRIER, Square(4, 2), False).surroundings(10)) == 16


def test_corners_count_as_touching():
    fleet = parse_fleet("A1-A5 B6-E6 H1-J1 H3-J3 J9-J10", CLASSIC)
    with pytest.raises(IllegalFleet, match="The Carrier touches the Dreadnought at A5, B6"):
        check_fleet(CLASSIC, fleet)
    assert clashes(rules_for(RuleSet.CLASSIC, touching=True), fleet) == []


def test_ships_never_overlap():
    rules = rules_for(RuleSet.CLASSIC, touching=True)
    with pytest.raises(IllegalFleet, match="overlaps the Dreadnought at A5"):
        check_fleet(rules, parse_fleet("A1-A5 A5-D5 H1-J1 H3-J3 J9-J10", rules))


def test_dealing_is_uniform_on_a_cramped_board():
    rules = replace(CLASSIC, size=4, ships=(CRUISER, DESTROYER))
    every = product(placements(CRUISER, 4), placements(DESTROYER, 4))
    legal = [fleet for fleet in every if not clashes(rules, fleet)]
    rng, each = Random(1), 200
    dealt = Counter(random_fleet(rules, rng) for _ in range(each * len(legal)))
    assert set(dealt) == set(legal)
    chi_squared = sum((count - each) ** 2 / each for count in dealt.values())
    # Ship-by-ship placement scores in the thousands here.
    assert chi_squared < 1.5 * len(legal)


@given(st.sampled_from(placements(CARRIER, 10)), st.integers(-12, 12), st.integers(-12, 12))
def test_moving_and_turning_keep_a_ship_on_the_board(ship, right, down):
    assert ship.moved(right, down, 10) in placements(CARRIER, 10)
    assert ship.turned(10) in placements(CARRIER, 10)
    assert ship.turned(10).across != ship.across


@pytest.mark.parametrize(
    "change",
    [
        lambda fleet: (fleet[0]._replace(start=Square(8, 0), across=True), *fleet[1:]),
        lambda fleet: (fleet[0]._replace(start=Square(0, -1)), *fleet[1:]),
        lambda fleet: fleet[1:],
        lambda fleet: (fleet[0]._replace(kind=fleet[1].kind), *fleet[1:]),
    ],
)
def test_a_fleet_that_could_not_be_read_back_is_refused(change):
    fleet = parse_fleet("A1-A5 C8-F8 C3-C5 E3-G3 J9-J10", CLASSIC)
    check_fleet(CLASSIC, fleet)
    with pytest.raises(IllegalFleet):
        check_fleet(CLASSIC, change(fleet))


def test_an_unknown_rule_set_is_refused():
    with pytest.raises(Refusal, match="no such rule set"):
        rules_for("salvo")
