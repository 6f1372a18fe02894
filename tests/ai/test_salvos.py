from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from seabattle.ai import best_salvo, chances, choose_salvo, choose_shot, review_shots
from seabattle.ai.simulation import deal_fleets, mean_shots, play_duel, play_out, turns_to_sink
from seabattle.engine import Chart, GameOver, Level, answer, parse_fleet, parse_square, random_fleet
from tests.support.charts import ALL_RULES, FLEET, every_fleet, fire, name_of, small_rules

SALVO_RULES = [replace(rules, salvo=True, extra_shot=False) for rules in ALL_RULES]
CLASSIC = SALVO_RULES[0]


def squares(text):
    return [parse_square(word, 10) for word in text.split()]


def duel(levels, rules, seed):
    rng = Random(seed)
    return play_duel(levels, rules, (random_fleet(rules, rng), random_fleet(rules, rng)), rng)


def review_of(*salvos):
    chart = fire(CLASSIC, FLEET, " ".join(salvos))
    return review_shots(chart, [len(salvo.split()) for salvo in salvos])


@pytest.mark.parametrize("rules", SALVO_RULES, ids=name_of)
@pytest.mark.parametrize("level", Level)
def test_any_level_fills_a_salvo_at_any_point_of_a_careless_game(level, rules):
    rng = Random(4)
    game = play_out(Level.EASY, rules, random_fleet(rules, rng), rng)
    for chart in map(game.before, range(len(game.shots))):
        count = min(5, len(chart.open_water))
        salvo = choose_salvo(level, chart, count, rng)
        water = chart.open_water if level in (Level.HARD, Level.EXPERT) else chart.untried
        assert len(salvo) == len(set(salvo).intersection(water)) == count
    with pytest.raises(GameOver):
        choose_salvo(level, game, 1, rng)


@pytest.mark.parametrize("level", Level)
def test_a_salvo_of_one_is_the_usual_shot(level):
    chart = fire(CLASSIC, FLEET, "B7 E5 H2")
    for seed in range(10):
        shot = choose_shot(level, chart, Random(seed))
        assert choose_salvo(level, chart, 1, Random(seed)) == [shot]


@pytest.mark.parametrize("level", Level)
def test_a_salvo_does_not_look_at_the_fleet(level):
    chart = fire(CLASSIC, FLEET, "B7 E5 H2")
    revealing = replace(chart, fleet=parse_fleet(FLEET, CLASSIC))
    assert choose_salvo(level, revealing, 5, Random(1)) == choose_salvo(level, chart, 5, Random(1))


def test_normal_fires_at_both_ends_of_a_line_and_then_searches():
    salvo = choose_salvo(Level.NORMAL, fire(CLASSIC, FLEET, "F5 G5"), 5, Random(1))
    assert set(salvo[:2]) == set(squares("E5 H5"))
    assert all(sum(square) % 2 == sum(*squares("F5")) % 2 for square in salvo[2:])


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD, Level.EXPERT])
def test_a_search_is_spread_out(level):
    for seed in range(10):
        salvo = choose_salvo(level, Chart(CLASSIC), 5, Random(seed))
        assert all(set(salvo).isdisjoint(square.beside(10)) for square in salvo)


def test_better_levels_need_fewer_turns():
    def turns(level):
        fleets = deal_fleets(CLASSIC, 60, seed=5)
        return fmean(turns_to_sink(level, CLASSIC, fleet, Random(n), 5) for n, fleet in fleets)

    easy, medium, normal, hard, expert = (turns(one) for one in Level if one != Level.NEMESIS)
    assert easy > medium > normal > hard > expert


def test_single_shots_are_as_before_under_salvo_rules():
    fleet = parse_fleet(FLEET, CLASSIC)
    shots = mean_shots(Level.EXPERT, ALL_RULES[0], fleet, [1])
    assert mean_shots(Level.EXPERT, CLASSIC, fleet, [1]) == shots
    assert turns_to_sink(Level.EXPERT, CLASSIC, fleet, Random(1), 1) == shots


@pytest.mark.parametrize("rules", [CLASSIC, ALL_RULES[0]], ids=["salvo", "single shots"])
def test_a_duel_goes_to_the_far_better_side(rules):
    assert duel((Level.EASY, Level.EXPERT), rules, seed=1).winner == 1


def test_threads_play_the_same_duels():
    def moves(seed):
        return duel((Level.EXPERT, Level.EXPERT), CLASSIC, seed).moves

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(moves, range(4))) == list(map(moves, range(4)))


def test_a_hint_completes_the_salvo_round_the_picks():
    chart = fire(CLASSIC, FLEET, "J9 J10 F5 G5 H5")
    whole = best_salvo(chart, 5)
    assert whole[0] == parse_square("E5", 10)
    assert len(set(whole).intersection(chart.open_water)) == 5
    assert [best_salvo(chart, 5, whole[:picks]) for picks in range(6)] == [
        whole[picks:] for picks in range(6)
    ]
    assert best_salvo(chart, 3, squares("I9 I10")) == whole[:1]


def test_a_hint_fills_the_last_open_water():
    chart = fire(CLASSIC, FLEET, [at for at in CLASSIC.squares if at not in squares("J10 A10 B10")])
    assert best_salvo(chart, 3) == squares("J10 A10 B10")


@pytest.mark.parametrize("rules", SALVO_RULES, ids=name_of)
def test_experts_own_salvos_score_full_marks(rules):
    game = duel((Level.EXPERT, Level.EXPERT), rules, seed=1)
    for side in (0, 1):
        review = review_shots(game.target_of(side), game.final_view().salvos_of(side))
        assert (review.accuracy, review.costliest) == (100, ())


def test_a_hinted_salvo_scores_full_marks_in_any_order():
    hinted = " ".join(map(str, reversed(best_salvo(fire(CLASSIC, FLEET, "B7 F5 H2"), 5))))
    assert [shot.accuracy for shot in review_of("B7 F5 H2", hinted).shots[3:]] == [100] * 5


def test_a_salvo_is_not_blamed_for_answers_that_it_did_not_have():
    shots = "J9 J10 I9 F5 B8"
    alone = " ".join(review_shots(fire(CLASSIC, FLEET, shots)).advice)
    assert "beside a sunk ship" in alone
    assert "left a hit unfinished" in alone
    review = review_of(shots)
    assert "beside a sunk ship" not in " ".join(review.advice)
    assert "left a hit unfinished" not in " ".join(review.advice)
    assert review.shots[4].chances == pytest.approx(chances(Chart(CLASSIC)), abs=0.02)


def test_a_review_says_what_was_known_and_never_suggests_another_pick():
    review = review_of("B7 F5 H2", "F4 F6 E5 G5 A10")
    assert [shot.known for shot in review.shots] == [0, 0, 0, 3, 3, 3, 3, 3]
    assert review.shots[-1].best not in squares("F4 F6 E5 G5")
    assert [shot.known for shot in review_shots(fire(CLASSIC, FLEET, "B7 F5")).shots] == [0, 1]


def test_the_costliest_shots_are_each_from_a_different_salvo():
    review = review_of("B7 F5 H2", "A10 B10 J1 J2 J3", "E5 G5 C3 D10 E10", "I1 I2")
    assert sum(shot.cost > 0 for shot in review.shots if shot.known == 3) > 1
    shown = [shot.known for shot in review.costliest]
    assert {3, 13} <= set(shown)
    assert len(shown) == len(set(shown))


def test_advice_on_a_bunched_salvo():
    bunched, spread = review_of("D7 E7 F7 G7 H7"), review_of("B7 D9 F7 H4 D3")
    assert "looked for the same ships as the rest of their salvo" in bunched.advice[0]
    assert bunched.accuracy < 60 < 75 < spread.accuracy


def test_salvos_must_add_up_to_the_shots():
    with pytest.raises(ValueError, match="add up"):
        review_shots(fire(CLASSIC, FLEET, "A1 B2"), [3])


@pytest.mark.parametrize("level", [Level.EASY, Level.EXPERT])
def test_luck_averages_exactly_zero_though_the_last_salvo_is_cut_short(level):
    rules, luck = replace(small_rules(3, (3, 2), touching=True), salvo=True), []
    for fleet in every_fleet(rules):
        chart, salvos, rng = Chart(rules), [], Random(1)
        while chart.afloat:
            salvos.append(0)
            for square in choose_salvo(level, chart, min(4, len(chart.open_water)), rng):
                if chart.afloat:
                    chart = chart.after(answer(rules, fleet, chart.tried, square))
                    salvos[-1] += 1
        luck.append(review_shots(chart, salvos).luck)
    assert fmean(luck) == pytest.approx(0, abs=1e-9)
    assert min(luck) < -0.5 < 0.5 < max(luck)
