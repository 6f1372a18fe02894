from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from seabattle.engine import (
    CLASSIC,
    GRID,
    TEN,
    Refusal,
    RuleSet,
    check_fleet,
    clashes,
    dealing,
    format_fleet,
    parse_fleet,
    placements,
    random_fleet,
    rules_for,
)
from seabattle.engine.rules import DESTROYER, PATROL_BOAT


def test_ten_is_the_game_on_paper():
    assert rules_for(RuleSet("ten")) == TEN
    assert TEN.size == 10
    assert [kind.length for kind in TEN.ships] == [4, 3, 3, 2, 2, 2, 1, 1, 1, 1]
    assert (TEN.touching, TEN.extra_shot, TEN.has_setup) == (False, True, True)


@pytest.mark.parametrize(
    ("rules", "released"),
    [
        (CLASSIC, "B7-F7 F1-I1 D3-D5 H7-H9 I3-I4, B5-B9 D5-D8 G3-I3 E1-E3 I8-I9"),
        (GRID, "C4-E4 F1-F2 C2-D2 C3 A2, F4-F6 C4-C5 D1-D2 G6 D4"),
    ],
)
def test_a_seed_deals_the_fleets_that_it_always_has(rules, released):
    rng = Random(1)
    assert ", ".join(format_fleet(random_fleet(rules, rng)) for _ in range(2)) == released


@pytest.mark.parametrize("touching", [False, True])
def test_a_ten_fleet_is_legal_repeatable_and_can_be_stored(touching):
    rules = rules_for(RuleSet.TEN, touching)
    fleets = [random_fleet(rules, Random(seed)) for seed in range(20)]
    for seed, fleet in enumerate(fleets):
        check_fleet(rules, fleet)
        assert parse_fleet(format_fleet(fleet), rules) == fleet == random_fleet(rules, Random(seed))
    assert any(clashes(TEN, fleet) for fleet in fleets) == touching


@pytest.mark.parametrize("touching", [False, True])
def test_the_table_for_dealing_agrees_with_the_rules_on_every_pair(touching):
    rules = replace(TEN, size=5, touching=touching)
    for kinds in product(set(rules.ships), repeat=2):
        pairs = product(*(placements(kind, rules.size) for kind in kinds))
        table = dealing._fit_together(*kinds, rules.size, touching)
        assert table.ravel().tolist() == [not clashes(rules, pair) for pair in pairs]


@pytest.mark.parametrize(("size", "touching"), [(5, False), (3, True)])
def test_six_ships_on_a_cramped_board_are_dealt_uniformly(size, touching, monkeypatch):
    """Whole fleets are too many to tally, so the two Destroyers are, against a full count."""
    monkeypatch.setattr(dealing, "_TRIES_IN_A_BATCH", 2048)
    rules = replace(TEN, size=size, touching=touching, ships=(DESTROYER,) * 2 + (PATROL_BOAT,) * 4)
    ways = Counter()
    for pair in combinations(placements(DESTROYER, size), 2):
        boats = [one for one in placements(PATROL_BOAT, size) if not clashes(rules, (*pair, one))]
        ways[frozenset(pair)] = sum(not clashes(rules, four) for four in combinations(boats, 4))
    rng, deals = Random(1), 1200
    dealt = Counter(frozenset(random_fleet(rules, rng)[:2]) for _ in range(deals))
    expected = {pair: deals * count / ways.total() for pair, count in (+ways).items()}
    assert set(dealt) <= set(expected)
    chi_squared = sum((dealt[pair] - due) ** 2 / due for pair, due in expected.items())
    assert chi_squared < len(expected) + 4 * (2 * len(expected)) ** 0.5


def test_ten_fleets_cover_the_rim_as_often_as_all_legal_fleets_do():
    """The figure is from `benchmarks.true_chances.count_exactly`. Ship by ship gives 7.3."""
    rng = Random(1)
    fleets = (random_fleet(TEN, rng) for _ in range(400))
    on_rim = [sum(0 in at or 9 in at for ship in one for at in ship.squares) for one in fleets]
    assert np.mean(on_rim) == pytest.approx(8.791, abs=3 * np.std(on_rim) / 20)


@pytest.mark.parametrize(
    "changes",
    [
        {"size": 4},
        {"size": 0},
        {"size": 5},
        {"size": 5, "touching": True, "ships": (DESTROYER,) * 13},
        {"ships": (PATROL_BOAT._replace(length=0),)},
    ],
)
def test_ships_that_cannot_fit_are_refused_without_a_try(changes):
    with pytest.raises(Refusal, match="cannot fit"):
        random_fleet(replace(CLASSIC, **changes), rng=None)


@pytest.mark.parametrize("boats", [5, 6], ids=["one at a time", "in batches"])
def test_dealing_gives_up_on_ships_that_have_room_but_no_arrangement(boats):
    with pytest.raises(Refusal, match="too crowded"):
        random_fleet(replace(CLASSIC, size=4, ships=(PATROL_BOAT,) * boats), Random(1))


@pytest.mark.parametrize(
    "changes",
    [{"size": 7}, {"size": 5, "ships": (CLASSIC.ships[0],) * 3}, {"size": 5, "touching": True}],
)
def test_a_crowded_board_is_dealt(changes):
    rules = replace(CLASSIC, **changes)
    check_fleet(rules, random_fleet(rules, Random(1)))
