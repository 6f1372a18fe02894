import re
from random import Random

import pytest

from seabattle.ai import chances
from seabattle.ai.review.exercises import generate, is_clear, reason_for_best, right_answers
from seabattle.engine import CLASSIC, Chart, Outcome, Shot, parse_square

A1, B1, C1, D1, E1, F1 = CLASSIC.squares[:6]


def test_a_square_counts_within_two_points_and_a_position_needs_a_lead_of_four():
    assert right_answers({A1: 0.47, B1: 0.48, C1: 0.5}) == [C1, B1]
    assert is_clear({A1: 0.45, B1: 0.48, C1: 0.5})
    assert not is_clear({A1: 0.47, B1: 0.48, C1: 0.5})
    assert not is_clear(dict.fromkeys((A1, B1, C1, D1, E1), 0.5) | {F1: 0.1})
    assert not is_clear(chances(Chart(CLASSIC)))


@pytest.mark.parametrize("seed", range(12))
def test_a_generated_position_has_a_clear_answer_and_a_reason_that_names_it(seed):
    chart = generate(Random(seed))
    chance = chances(chart)
    first, _, third = sorted(chance.values(), reverse=True)[:3]
    assert first - third >= 0.04
    assert chart == generate(Random(seed))
    best, reason = right_answers(chance)[0], reason_for_best(chart, chance).translated()
    assert best in chart.open_water
    assert re.search(rf"\b{best}\b", reason)
    assert reason.count(".") == 1


def test_the_count_in_a_reason_is_the_one_that_a_player_would_make():
    """From a corner, ships of 5, 4, 3, 3 and 2 squares each lie one way along the open side."""
    shots = (("A1", Outcome.HIT), ("A3", Outcome.MISS))
    chart = Chart(CLASSIC, tuple(Shot(parse_square(at, 10), outcome) for at, outcome in shots))
    reason = reason_for_best(chart, chances(chart)).translated()
    assert "across B1 and the hit at A1 in 5 ways" in reason
