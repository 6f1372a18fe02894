from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from seabattle.ai import review_shots
from seabattle.ai.review.exercises import worth_training
from seabattle.ai.simulation import deal_fleets, hunt_fleets, play_out
from seabattle.engine import CLASSIC, Chart, Level, Outcome, parse_fleet, random_fleet
from tests.support.charts import ALL_RULES, FLEET, every_fleet, fire, name_of, small_rules


def advice_on(shots):
    return " ".join(review_shots(fire(CLASSIC, FLEET, shots)).advice)


def test_no_shots():
    review = review_shots(Chart(CLASSIC))
    assert (review.shots, review.costliest) == ((), ())
    assert (review.accuracy, review.hits, review.luck) == (0, 0, 0)
    assert review.advice == ("No shots were fired, so there is nothing to judge.",)


def test_one_shot_into_a_corner():
    review = review_shots(fire(CLASSIC, FLEET, "A1"))
    (shot,) = review.shots
    assert (shot.index, len(shot.chances), review.hits) == (0, 100, 1)
    assert (shot.chance, shot.best_chance) == pytest.approx((0.119, 0.205), abs=0.02)
    assert review.accuracy == pytest.approx(100 * shot.chance / shot.best_chance)
    assert review.luck == pytest.approx(1 - shot.chance)
    assert review.costliest == (shot,)
    assert review.advice[0].startswith("Shot 1 at A1 searched unlikely water")


def test_a_game_of_a_hundred_shots():
    review = review_shots(fire(CLASSIC, FLEET, CLASSIC.squares))
    assert [shot.index for shot in review.shots] == list(range(100))
    assert review.hits == 17
    assert review.expected_hits == pytest.approx(sum(shot.chance for shot in review.shots))
    assert all(0 <= shot.accuracy <= 100 for shot in review.shots)
    costs = [shot.cost for shot in review.costliest]
    assert costs == sorted(costs, reverse=True)
    assert costs[0] == max(s.cost for s in review.shots)
    assert len({shot.best for shot in review.costliest}) == 3
    assert len(review.advice) == 4


@pytest.mark.parametrize(
    "overlooking",
    [
        "F5 G5 H5 B8 D9 H8",  # E5 is a certain hit.
        "F5 F8 I4 C8",  # The far shots change which side of F5 is likeliest, by a hair.
    ],
)
def test_overlooking_one_square_three_times_is_one_lesson(overlooking):
    review = review_shots(fire(CLASSIC, FLEET, f"J1 {overlooking}"))
    repeated = review.shots[-3:]
    assert all(shot.cost > review.shots[0].cost > 0 for shot in repeated)
    assert [shot in repeated for shot in review.costliest].count(True) == 1
    assert review.shots[0] in review.costliest
    assert sum(known >= repeated[0].index for known in worth_training(review)) <= 1


def test_a_shot_is_judged_without_hindsight():
    chart = fire(CLASSIC, FLEET, "B7 F5 F6 G5")
    revealing = replace(chart, fleet=parse_fleet(FLEET, CLASSIC))
    assert review_shots(revealing).shots[:2] == review_shots(chart.before(2)).shots


@pytest.mark.parametrize("rules", ALL_RULES, ids=name_of)
def test_experts_own_choices_score_full_marks(rules):
    rng = Random(1)
    games = (play_out(Level.EXPERT, rules, random_fleet(rules, rng), rng) for _ in range(3))
    reviews = [review_shots(game) for game in games]
    assert {(review.accuracy, review.costliest) for review in reviews} == {(100, ())}
    assert any(shot.chance < shot.best_chance for review in reviews for shot in review.shots)
    assert all(one.advice[0].startswith(f"Each of your {len(one.shots)} shots") for one in reviews)


def test_accuracy_ranks_the_levels():
    def accuracy(level):
        played = hunt_fleets(level, CLASSIC, deal_fleets(CLASSIC, 2, seed=1), seed=1)
        return fmean(review_shots(chart).accuracy for _, chart in played)

    easy, medium, normal, hard, expert = (accuracy(one) for one in Level if one != Level.NEMESIS)
    assert easy < medium < normal < hard < expert


@pytest.mark.parametrize("level", [Level.EASY, Level.EXPERT])
def test_luck_averages_exactly_zero_over_every_fleet(level):
    rules = small_rules(3, (3, 2), touching=True)
    games = [play_out(level, rules, fleet, Random(1)) for fleet in every_fleet(rules)]
    luck = [review_shots(game).luck for game in games]
    assert fmean(luck) == pytest.approx(0, abs=1e-9)
    assert min(luck) < -0.5 < 0.5 < max(luck)


def test_advice_on_firing_beside_a_wreck():
    assert "Shot 3 at I9 fell beside a sunk ship" in advice_on("J9 J10 I9")


def test_advice_on_water_with_no_room():
    assert "Shot 3 at J1 went into water that could hold no ship" in advice_on("I1 J2 J1")


def test_advice_on_a_hit_left_unfinished():
    advice = advice_on("F5 B9 D9")
    assert "2 shots, such as shot " in advice
    assert "left a hit unfinished: next to the hit at F5" in advice


def test_advice_on_the_cramped_side_of_a_hit():
    chart = fire(CLASSIC, FLEET, "A2 A3 A1")
    assert chart.shots[-1].outcome is Outcome.HIT  # It hit, but that was luck.
    assert "Shot 3 at A1 tried a less likely side of a hit (A4 had" in advice_on("A2 A3 A1")
