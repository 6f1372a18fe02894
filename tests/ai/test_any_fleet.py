"""A new rule set needs only its definition: made-up fleets work with every part of the computer."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.true_chances import count_exactly
from seabattle.ai import best_salvo, chances, remember, review_shots
from seabattle.ai.review.exercises import (
    generate,
    is_clear,
    reason_for_best,
    right_answers,
    worth_training,
)
from seabattle.ai.review.lessons import lesson_from
from seabattle.ai.simulation import play_duel, play_out
from seabattle.engine import Level, check_fleet, random_fleet
from tests.support.charts import small_rules

SEEDS = range(12)


def made_up_rules(seed):
    """Up to twelve ships of up to five squares, on a board of 5×5 to 10×10, with any options."""
    rng = Random(f"rules {seed}")
    size, touching, lengths = 5 + seed % 6, rng.random() < 0.4, [rng.randint(2, 4)]
    for _ in range(11):
        more = [*lengths, rng.choice([1, 1, 1, 2, 2, 2, 3, 3, 4, 5])]
        # Each ship needs its own squares and the water on two sides.
        if (
            sum(2 * (length + 1) for length in more)
            <= (0.8 if touching else 0.55) * (size + 1) ** 2
        ):
            lengths = more
    flags = ("extra_shot", "has_setup", "normal_crosses_off", "hard_counts_placements")
    rules = small_rules(size, sorted(lengths, reverse=True), touching)
    return replace(rules, **{flag: rng.random() < 0.5 for flag in flags})


@pytest.fixture(params=SEEDS)
def rules(request):
    return made_up_rules(request.param)


def test_the_made_up_fleets_are_varied():
    every = list(map(made_up_rules, SEEDS))
    assert min(len(one.ships) for one in every) <= 3
    assert max(len(one.ships) for one in every) >= 10
    assert {one.touching for one in every if len(one.ships) > 5} == {False, True}


def test_every_level_sinks_a_dealt_fleet_and_nemesis_learns_it(rules):
    rng = Random(1)
    fleet = random_fleet(rules, rng)
    check_fleet(rules, fleet)
    memory = remember(rules, [fleet] * 3)
    hunts = {level: play_out(level, rules, fleet, rng, memory) for level in Level}
    assert all(set(hunt.wrecks) == set(fleet) for hunt in hunts.values())
    assert not hunts[Level.NEMESIS].misses
    assert lesson_from(rules, [fleet] * 3).tries_latest_first


def test_a_salvo_duel_is_played_and_hinted(rules):
    rng, rules = Random(2), replace(rules, salvo=True, extra_shot=False)
    fleets = (random_fleet(rules, rng), random_fleet(rules, rng))
    game = play_duel((Level.EXPERT, Level.HARD), rules, fleets, rng)
    assert not game.target_of(game.winner).afloat
    opened = game.target_of(0).before(rules.opening_salvo)
    assert len(set(best_salvo(opened, 3)) & set(opened.open_water)) == 3


def test_hints_are_near_the_truth_and_a_review_agrees_with_them(rules):
    rng = Random(3)
    game = play_out(Level.EASY, rules, random_fleet(rules, rng), rng)
    chart = game.before(len(game.shots) // 2)
    truth = dict(zip(rules.squares, count_exactly(chart).chance, strict=True))
    assert chances(chart) == pytest.approx({at: truth[at] for at in chart.untried}, abs=0.02)

    review = review_shots(game.before(5))
    assert review.shots[4].chances == pytest.approx(chances(game.before(4)), abs=0.04)
    assert 0 <= review.accuracy <= 100
    assert review.advice
    assert all(is_clear(review.shots[known].chances) for known in worth_training(review))


def test_an_exercise_has_a_clear_answer_and_a_reason(rules):
    chart = generate(Random(4), rules)
    chance = chances(chart)
    assert chart.rules == rules
    assert is_clear(chance)
    assert str(right_answers(chance)[0]) in reason_for_best(chart, chance).translated()


def test_rules_too_simple_for_an_exercise_say_so():
    with pytest.raises(ValueError, match="no position"):
        generate(Random(1), small_rules(3, (1,), touching=False))
