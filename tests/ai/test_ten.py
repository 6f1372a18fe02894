import json
import tracemalloc
from dataclasses import replace
from math import inf
from random import Random
from statistics import fmean

import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks import ten, true_chances
from bot.cli.simulate import simulate
from seabattle.ai import chances, choose_salvo, choose_shot, remember, review_shots
from seabattle.ai.expert import expert_belief
from seabattle.ai.probability.beliefs import estimate_ships
from seabattle.ai.probability.cases import list_assignments, list_cases
from seabattle.ai.probability.counting import EFFORT, count_fleets
from seabattle.ai.probability.large_cases import distinct_cases
from seabattle.ai.probability.positions import Position
from seabattle.ai.review.lessons import Habit, lesson_from
from seabattle.ai.review.scoring import REVIEW_EFFORT
from seabattle.ai.simulated_members import MEMBERS, hide_fleets
from seabattle.ai.simulation import play_duel, play_out
from seabattle.engine import (
    TEN,
    Chart,
    Level,
    RuleSet,
    check_fleet,
    parse_fleet,
    random_fleet,
    rules_for,
)
from tests.support.charts import brute_force, fire, small_rules

TOUCHING = rules_for(RuleSet.TEN, touching=True)
FLEET = "B2-E2 G4-G6 B8-D8 J1-J2 A5-B5 I9-I10 D5 F10 H1 J6"
HUDDLE = "C3-F3 C4-E4 C5-E5 C6-D6 F4-F5 E6-F6 A1 J1 A10 J10"
TEN_HITS = "C3 D3 E3 C4 D4 D5 E5 D6 F4 E6"


def fleets_of(kind, games, seed=1):
    return [fleet for _, fleet in hide_fleets(kind, TEN, games, seed)]


def test_the_exact_count_and_the_plain_sampler_match_brute_force():
    rules = small_rules(4, (3, 2, 1), touching=True)
    for chart, fleets, expected in brute_force(fire(rules, "A1-C1 A2-A3 D4", "B1 C3 A2 D4")):
        exact = true_chances.count_exactly(chart)
        sampled = true_chances.sample(chart, np.random.default_rng(1), 0.003)
        assert exact.fleets == fleets
        for truth, error in ((exact, 1e-9), (sampled, 0.012)):
            by_square = dict(zip(rules.squares, truth.chance, strict=True))
            assert {at: by_square[at] for at in expected} == pytest.approx(expected, abs=error)


def test_the_number_of_legal_fleets_is_the_known_one():
    """The known figure does not tell equal ships apart. They have 2! × 3! × 4! orders."""
    count = count_fleets(Position.of(Chart(TEN)))
    assert count.fleets / 288 == pytest.approx(1_855_545_978_831_780, rel=0.03)
    assert count.chance.sum() == pytest.approx(20, abs=1e-3)
    assert not count.exact


@pytest.mark.parametrize(("rules", "shots"), [(TEN, 25), (TEN, 40), (TEN, 70), (TOUCHING, 50)])
def test_chances_are_within_two_points_of_an_exact_count(rules, shots):
    chart = fire(rules, FLEET, Random(shots).sample(rules.squares, shots))
    truth = true_chances.count_exactly(chart)
    for effort in (EFFORT, REVIEW_EFFORT):
        count = count_fleets(Position.of(chart), effort)
        assert count.chance == pytest.approx(truth.chance, abs=0.02)
        assert count.fleets == pytest.approx(truth.fleets, rel=0.05)
        assert not count.chance[truth.chance == 0].any()


@pytest.mark.parametrize("rules", [TEN, TOUCHING], ids=["apart", "touching"])
def test_early_chances_are_within_two_points_of_an_independent_sampler(rules):
    chart = fire(rules, FLEET, "C2 F7 G5")
    truth = true_chances.sample(chart, np.random.default_rng(1), 0.003)
    assert count_fleets(Position.of(chart)).chance == pytest.approx(truth.chance, abs=0.02)


def test_six_ships_with_little_room_are_counted_exactly():
    rules = small_rules(5, (2, 2, 1, 1, 1, 1), touching=False)
    chart = fire(rules, "A1-B1 E1-E2 A3 C3 A5 E5", "A1 D4 B4")
    count, truth = count_fleets(Position.of(chart), inf), true_chances.count_exactly(chart)
    assert count.exact
    assert count.fleets == truth.fleets
    assert count.chance == pytest.approx(truth.chance, abs=1e-6)


def test_answers_that_no_large_fleet_could_give_are_an_error():
    with pytest.raises(ValueError, match="No legal fleet"):
        count_fleets(Position(3, False, (1,) * 6, blocked=0, hits=0))


def test_a_sample_of_the_cases_stands_for_them_all():
    position = Position.of(fire(TOUCHING, HUDDLE, TEN_HITS))
    assignments = list_assignments(position, position.possible_set())
    places = np.array([held.bit_count() for held in assignments.values()], float)
    every, some = (distinct_cases(assignments, position.afloat, 10, most) for most in (inf, 10))
    assert every.complete
    assert not some.complete
    assert len(some.copies) <= 11 < len(every.copies)
    totals = [places[cases.assignments].prod(1) @ cases.copies for cases in (every, some)]
    assert totals[1] == pytest.approx(totals[0], rel=0.05)


def test_a_lone_hit_could_be_any_of_the_six_longer_ships():
    position = Position.of(fire(TEN, FLEET, "G5"))
    assert len(np.unique(list_cases(position, position.possible()).assignments, axis=0)) == 6


def test_solving_equal_ships_once_changes_nothing(monkeypatch):
    position = Position.of(fire(TEN, FLEET, "C2 F7 D5"))
    merged = estimate_ships(position, position.possible(), np.ones(3))
    monkeypatch.setattr("seabattle.ai.probability.beliefs.MOST_SHIPS_LISTED_IN_FULL", 10)
    plain = estimate_ships(position, position.possible(), np.ones(3))
    assert merged.chance == pytest.approx(plain.chance, abs=1e-5)
    assert merged.log_weight == pytest.approx(plain.log_weight)


def test_ten_open_hits_among_touching_ships_fit_in_memory():
    chart, memory = fire(TOUCHING, HUDDLE, TEN_HITS), remember(TOUCHING, fleets_of("random", 30))
    tracemalloc.start()
    try:
        chance = chances(chart)
        salvos = [choose_salvo(level, chart, 10, Random(1), memory) for level in Level]
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()
    assert sum(chance.values()) == pytest.approx(10, abs=1e-3)
    assert all(len(set(salvo) - chart.tried) == 10 for salvo in salvos)


@pytest.mark.parametrize("touching", [False, True])
@pytest.mark.parametrize("level", Level)
def test_every_level_plays_with_the_extra_shot_and_without(level, touching):
    rules, rng = rules_for(RuleSet.TEN, touching, extra_shot=touching), Random(1)
    for each in (rules, replace(rules, extra_shot=not touching)):
        fleets = (random_fleet(each, rng), random_fleet(each, rng))
        game = play_duel((level, Level.EASY), each, fleets, rng)
        assert len(game.target_of(game.winner).wrecks) == 10


def test_normal_crosses_off_water():
    chart = fire(TEN, FLEET, "D5 J6 F10")
    chosen = {choose_shot(Level.NORMAL, chart, Random(seed)) for seed in range(600)}
    assert chosen == set(chart.open_water)


def test_expert_wastes_few_shots_round_a_pack():
    """Finding the boats in the other 60 squares takes 41 shots at best, and the pack has 16."""
    rng = Random(1)
    hunts = (play_out(Level.EXPERT, TEN, ten.with_boats(ten.EXAMPLE, rng), rng) for _ in range(8))
    water = ten.water_left_by(ten.EXAMPLE)
    assert fmean(len(hunt.misses - water) for hunt in hunts) < 62.5 - 41 - 16


def test_expert_expects_a_pack_once_ships_sink_along_one_side():
    fleet = ten.with_boats(ten.EXAMPLE, Random(1))
    chart = fire(TEN, fleet, "C1 C2 C3 C5 C6 C7 C9 C10 A9 A10 E9 F2 G5 H8 I3")
    position = Position.of(chart)
    expected = expert_belief(chart, position, position.possible()) @ position.table.footprint
    assert expected[20] > 1.5 * chances(chart)[TEN.squares[20]]


def test_nemesis_knows_a_fleet_whatever_the_order_of_its_equal_ships():
    fleet = parse_fleet(FLEET, TEN)
    swapped = tuple(reversed(fleet))
    assert lesson_from(TEN, [fleet, swapped]).habit is Habit.REPEATS
    assert not play_out(Level.NEMESIS, TEN, fleet, Random(1), remember(TEN, [swapped] * 2)).misses


@pytest.mark.parametrize(
    ("kind", "habit"),
    [("turns", Habit.TURNS), ("moves", Habit.MOVES), ("rim", Habit.RIM), ("random", Habit.NONE)],
)
def test_nemesis_names_a_habit_and_profits_by_it(kind, habit):
    *earlier, fleet = fleets_of(kind, 9)
    assert lesson_from(TEN, earlier).habit is habit
    hunt = play_out(Level.NEMESIS, TEN, fleet, Random(1), remember(TEN, earlier))
    assert len(hunt.shots) <= (75 if habit is Habit.NONE else 50)


def test_every_simulated_member_hides_legal_fleets():
    for kind in MEMBERS:
        fleets = fleets_of(kind, 2)
        assert [check_fleet(TEN, fleet) for fleet in fleets] == [None, None]


def test_a_salvo_game_opens_short_and_can_be_reviewed():
    rules, rng = rules_for(RuleSet.TEN, salvo=True), Random(1)
    fleets = (random_fleet(rules, rng), random_fleet(rules, rng))
    game = play_duel((Level.EXPERT, Level.EXPERT), rules, fleets, rng)
    salvos = game.final_view().salvos_of(0)
    assert salvos[0] == 5 < salvos[1]
    assert review_shots(game.target_of(0), salvos).accuracy == 100


def test_simulate_plays_ten():
    printed = CliRunner().invoke(simulate, ["--rules", "ten", "--games", "2", "--json"]).stdout
    games = [json.loads(line) for line in printed.splitlines()]
    assert [len(game["fleet"].split()) for game in games] == [10, 10]
    assert all(not fire(TEN, game["fleet"], " ".join(game["shots"])).afloat for game in games)
