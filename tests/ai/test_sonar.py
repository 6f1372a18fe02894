"""Sonar's counts, reasons, dealer and chances, checked against a solver that shares no code."""

from random import Random
from statistics import fmean

import pytest

from seabattle.ai import chances, choose_shot, fair_fleet, review_shots
from seabattle.ai.simulation import deal_fleets, hunt_fleets
from seabattle.ai.sonar.dealing import level_of
from seabattle.ai.sonar.explaining import explain
from seabattle.ai.sonar.reasons import Reason, simplest_deduction
from seabattle.engine import (
    CLASSIC,
    SONAR,
    Chart,
    Game,
    Level,
    Outcome,
    RuleSet,
    UnknownRules,
    check_fleet,
    parse_fleet,
    parse_squares,
    random_fleet,
    rules_for,
)
from tests.support.sonar_solver import EVERY_REASON, LINES_ONLY, SHIPS_TOO, Puzzle, is_solved_by

FLEET = parse_fleet("A1-A5 C1-F1 C3-C5 E3-G3 J9-J10", SONAR)
SKILLS = {Level.EASY: LINES_ONLY, Level.MEDIUM: SHIPS_TOO, Level.HARD: EVERY_REASON}


def chart_after(fleet, squares):
    squares = parse_squares(squares, 10) if isinstance(squares, str) else squares
    return Game.start(SONAR, ((), fleet)).play(squares).target_of(0)


def test_a_chart_has_the_counts_and_what_is_left_of_them_but_never_the_fleet():
    chart = chart_after(FLEET, "J9 B1 A1")
    assert chart.row_counts == (5, 1, 5, 2, 2, 0, 0, 0, 1, 1)
    assert chart.column_counts == (5, 0, 4, 1, 2, 2, 1, 0, 0, 2)
    assert chart.rows_left == (4, 1, 5, 2, 2, 0, 0, 0, 0, 1)
    assert chart.columns_left == (4, 0, 4, 1, 2, 2, 1, 0, 0, 1)
    assert {at.row for at in chart.open_water} == {0, 1, 2, 3, 4, 9}
    assert {at.column for at in chart.open_water} == {0, 2, 3, 4, 5, 6, 9}
    assert chart.before(0).rows_left == chart.row_counts
    assert chart.fleet == ()
    assert Game.start(CLASSIC, ((), FLEET)).target_of(0).row_counts is None


@pytest.mark.parametrize("option", ["touching", "extra_shot", "salvo"])
def test_sonar_has_no_options(option):
    with pytest.raises(UnknownRules, match="no options"):
        rules_for(RuleSet.SONAR, **{option: True})


@pytest.mark.parametrize("level", SKILLS)
def test_a_dealt_fleet_needs_its_levels_reasons_and_no_others(level):
    rng = Random(level)
    fleets = {fair_fleet(rng, level) for _ in range(25)}
    assert len(fleets) == 25
    for fleet in fleets:
        check_fleet(SONAR, fleet)
        assert is_solved_by(fleet, SKILLS[level])
        assert level is Level.EASY or not is_solved_by(fleet, SKILLS[level] - 1)


def test_a_fleet_is_called_fair_only_if_the_other_solver_finishes_it():
    fleets = [fleet for _, fleet in deal_fleets(SONAR, 60, seed=2)]
    fair = [level_of(fleet) is not None for fleet in fleets]
    assert fair == [is_solved_by(fleet, EVERY_REASON) for fleet in fleets]
    assert 0 < sum(fair) < 30


@pytest.mark.parametrize("level", SKILLS)
def test_whatever_was_fired_a_fair_fleet_has_a_certain_square_with_a_true_reason(level):
    rng = Random(f"wandering {level}")
    for _ in range(4):
        game = Game.start(SONAR, ((), fleet := fair_fleet(rng, level)))
        while game.winner is None:
            chart = game.target_of(0)
            found = simplest_deduction(chart)
            assert set(found.squares) <= Puzzle(fleet, chart.tried).certain(SKILLS[level])
            assert {chances(chart)[at] for at in found.squares} == {1}
            assert not any(chances(chart)[at] for at in found.water)
            game = game.fire(0, rng.choice(chart.open_water))


def test_chances_are_exact():
    rng, uncertain = Random(3), 0
    for _ in range(12):
        fleet = random_fleet(SONAR, rng)
        fired = rng.sample(SONAR.squares, rng.randrange(3, 14))
        found = chances(chart_after(fleet, fired))
        assert found == pytest.approx(Puzzle(fleet, fired).chances())
        uncertain += any(0 < chance < 1 for chance in found.values())
    assert uncertain


def test_a_chart_made_without_its_counts_is_refused():
    with pytest.raises(ValueError, match=r"Chart\.of"):
        choose_shot(Level.EXPERT, Chart(SONAR), Random(1))


def test_each_kind_of_reason_is_put_into_words_that_name_its_square():
    rng, told = Random(5), {}
    for _ in range(6):
        game = Game.start(SONAR, ((), fair_fleet(rng, Level.HARD)))
        while game.winner is None:
            found = simplest_deduction(game.target_of(0))
            text = told[found.reason, bool(found.water)] = explain(found)
            assert all(str(at) in text for at in found.water)
            assert all(str(ship) in text for ship in found.places)
            assert str(found.square) in text or len(found.places) == 1
            game = game.fire(0, found.square)
        assert len(game.moves) == 17
    assert "corner of a hit" in told[Reason.FULL_LINE, True]
    assert "None of the ships left fits" in told[Reason.NO_OTHER_ROOM, True]
    assert told[Reason.WOUNDED_SHIP, False].startswith("The ship hit at")
    assert told[Reason.ONLY_PLACES, False].startswith("The ship of length")


def test_a_review_has_a_certain_square_for_every_miss():
    fleet = fair_fleet(rng := Random(8), Level.MEDIUM)
    ships = [at for ship in fleet for at in ship.squares]
    water = rng.sample([at for at in SONAR.squares if at not in ships], 7)
    review = review_shots(chart_after(fleet, [*water[:2], *ships[:9], *water[2:], *ships[9:]]))
    assert [one.shot.square for one in review.costliest] == water
    for one in review.shots:
        assert one.deduction is None or one.best == one.deduction.square
        assert one.shot.outcome is Outcome.MISS or one.best == one.shot.square
    for one in review.costliest:
        assert (one.best in ships, one.best_chance, one.accuracy) == (True, 1, 0)
    assert review.advice[0].startswith("7 shots missed while a square was certain. At shot 1")
    assert review_shots(chart_after(fleet, ships)).accuracy == 100


def test_the_levels_are_in_order_and_expert_always_takes_a_likeliest_square():
    def hunts(level, games):
        return [one for _, one in hunt_fleets(level, SONAR, deal_fleets(SONAR, games, 1), 1)]

    played = [hunts(level, 25) for level in (Level.EXPERT, Level.HARD, Level.NORMAL)]
    expert, hard, normal = (fmean(len(chart.shots) for chart in one) for one in played)
    assert expert < 18 < hard < normal < 26
    for chart in [*played[0], *hunts(Level.NEMESIS, 3)]:
        for index, shot in enumerate(chart.shots):
            before = chances(chart.before(index))
            assert before[shot.square] == max(before.values())
