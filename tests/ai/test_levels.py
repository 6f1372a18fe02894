from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from seabattle.ai import chances, choose_shot
from seabattle.ai.expert import _best_squares, expert_choices
from seabattle.ai.simulation import deal_fleets, hunt_fleets, mean_shots, play_out
from seabattle.engine import (
    CLASSIC,
    GRID,
    Chart,
    GameOver,
    Level,
    clashes,
    parse_fleet,
    placements,
    random_fleet,
)
from tests.support.charts import ALL_RULES, FLEET, GRID_APART, TOUCHING, fire, name_of, small_rules

MEAN_SHOTS = {
    Level.EASY: (95.4, 95.4, 45.0),
    Level.MEDIUM: (67.7, 63.8, 38.75),
    Level.NORMAL: (52.3, 50.6, 37.85),
    Level.HARD: (39.2, 44.7, 36.95),
    Level.EXPERT: (38.67, 44.19, 36.5),
}
MEAN_SHOTS[Level.NEMESIS] = MEAN_SHOTS[Level.EXPERT]  # With nothing to remember.


def squares_chosen(level, chart, tries=100):
    return {str(choose_shot(level, chart, Random(seed))) for seed in range(tries)}


@pytest.mark.parametrize("rules", ALL_RULES[:3], ids=name_of)
@pytest.mark.parametrize("level", Level)
def test_each_level_is_as_strong_as_its_figure(level, rules):
    """As closely as a short run can tell. benchmarks/opponents.py plays 20,000 games."""
    games = 40 if level in (Level.EXPERT, Level.NEMESIS) else 100
    played = hunt_fleets(level, rules, deal_fleets(rules, games, seed=5), seed=5)
    shots = [len(chart.shots) for _, chart in played]
    figure = MEAN_SHOTS[level][ALL_RULES.index(rules)]
    assert fmean(shots) == pytest.approx(figure, abs=3 * stdev(shots) / sqrt(games))


def test_the_first_to_fire_has_a_small_edge_on_grid():
    # A miss passes the turn, so the first to fire wins unless they need more misses.
    played = hunt_fleets(Level.MEDIUM, GRID, deal_fleets(GRID, 1000, seed=5), seed=5)
    misses = [len(chart.misses) for _, chart in played]
    wins = fmean(first <= second for first in misses for second in misses)
    assert wins == pytest.approx(0.522, abs=0.005)


@pytest.mark.parametrize("rules", ALL_RULES, ids=name_of)
@pytest.mark.parametrize("level", Level)
def test_shots_depend_only_on_the_answers(level, rules):
    """Two fleets get the same shots up to and including the first they answer differently."""
    rng, shared = Random(3), 0
    for seed in range(3):
        fleet = random_fleet(rules, rng)
        game = play_out(level, rules, fleet, Random(seed))
        # Move the ship that was found last, so that the games agree for a long while.
        found = {
            ship: min(map([s.square for s in game.shots].index, ship.squares)) for ship in fleet
        }
        other = moved(rules, fleet, max(fleet, key=found.get), rng)
        other_game = play_out(level, rules, other, Random(seed))
        for shot, other_shot in zip(game.shots, other_game.shots, strict=False):
            assert shot.square == other_shot.square
            if shot != other_shot:
                break
            shared += 1
    assert shared >= 10


def moved(rules, fleet, ship, rng):
    elsewhere = [place for place in placements(ship.kind, rules.size) if place != ship]
    fleets = [tuple(place if each == ship else each for each in fleet) for place in elsewhere]
    return rng.choice([other for other in fleets if not clashes(rules, other)])


@pytest.mark.parametrize("level", Level)
def test_a_fleet_left_on_the_chart_is_not_looked_at(level):
    chart = fire(CLASSIC, FLEET, "B7 E5 H2")
    revealing = replace(chart, fleet=parse_fleet(FLEET, CLASSIC))
    for seed in range(20):
        assert choose_shot(level, revealing, Random(seed)) == choose_shot(
            level, chart, Random(seed)
        )


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    "rules", [*ALL_RULES, small_rules(4, (2, 2, 1, 1), touching=False)], ids=name_of
)
def test_any_level_can_take_over_a_careless_game(rules, level):
    rng = Random(4)
    game = play_out(Level.EASY, rules, random_fleet(rules, rng), rng)
    for chart in map(game.before, range(len(game.shots))):
        crosses_off = level in (Level.HARD, Level.EXPERT)
        assert choose_shot(level, chart, rng) in (
            chart.open_water if crosses_off else chart.untried
        )
    with pytest.raises(GameOver):
        choose_shot(level, game, rng)


@pytest.mark.parametrize("level", Level)
def test_ties_are_broken_at_random(level):
    assert len(squares_chosen(level, Chart(CLASSIC))) >= 4


def test_medium_usually_follows_up_a_hit():
    chart, rng = fire(CLASSIC, FLEET, "F5"), Random(1)
    beside = fmean(choose_shot(Level.MEDIUM, chart, rng) in chart.leads for _ in range(2000))
    assert beside == pytest.approx(0.7 + 0.3 * 4 / 99, abs=0.03)


def test_normal_tries_round_a_hit_and_then_follows_the_line():
    assert squares_chosen(Level.NORMAL, fire(CLASSIC, FLEET, "F5")) == {"F4", "E5", "G5", "F6"}
    assert squares_chosen(Level.NORMAL, fire(CLASSIC, FLEET, "F5 G5")) == {"E5", "H5"}
    assert squares_chosen(Level.NORMAL, fire(CLASSIC, FLEET, "F5 G5 H5")) == {"E5"}


@pytest.mark.parametrize(("shots", "spacing", "squares"), [("A10", 2, 50), ("J9 J10", 3, 33)])
def test_normal_spaces_its_search_by_the_smallest_ship_left(shots, spacing, squares):
    """The diagonals run through its first shot."""
    chart, rng = fire(CLASSIC, FLEET, shots), Random(1)
    chosen = {choose_shot(Level.NORMAL, chart, rng) for _ in range(600)}
    chosen.add(chart.shots[0].square)
    assert len(chosen) == squares
    assert len({(square.row + square.column) % spacing for square in chosen}) == 1


def test_only_hard_crosses_off_water_on_grid():
    chart = fire(GRID_APART, "A1-A3 C1-D1 F1-G1 D4 G7", "D4")
    crossed_off = set(map(str, chart.crossed_off))
    assert crossed_off & squares_chosen(Level.NORMAL, chart)
    assert not crossed_off & squares_chosen(Level.HARD, chart)


def test_expert_takes_a_certain_hit_first():
    chart = fire(CLASSIC, FLEET, "F5 G5 H5")
    assert [chances(chart)[square] for square in expert_choices(chart)] == [1]


@pytest.mark.parametrize(
    ("rules", "most"), [(CLASSIC, 30), (TOUCHING, 35)], ids=["apart", "touching"]
)
def test_hiding_along_the_rim_does_not_fool_expert(rules, most):
    fleet = parse_fleet("B1-F1 J2-J5 A4-A6 C10-E10 H10-I10", rules)
    assert mean_shots(Level.EXPERT, rules, fleet, range(12)) < most
    assert mean_shots(Level.HARD, rules, fleet, range(12)) > 40


def test_threads_play_the_same_games():
    def game(seed):
        return play_out(Level.EXPERT, TOUCHING, random_fleet(TOUCHING, Random(seed)), Random(seed))

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(game, range(8)))
    _best_squares.cache_clear()
    assert together == [game(seed) for seed in range(8)]
