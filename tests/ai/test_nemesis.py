import json
from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest
from click.testing import CliRunner

from benchmarks import tuning
from bot.cli.simulate import MEMBERS as OFFERED
from bot.cli.simulate import simulate
from seabattle.ai import choose_salvo, choose_shot, remember
from seabattle.ai.nemesis import MOST_FLEETS
from seabattle.ai.review.lessons import Habit, lesson_from
from seabattle.ai.simulated_members import MEMBERS, hide_fleets
from seabattle.ai.simulation import play_out, turns_to_sink
from seabattle.engine import CLASSIC, GRID, TEN, Chart, Level, answer, check_fleet, rules_for
from tests.support.charts import ALL_RULES, FLEET, TOUCHING, name_of


def fleets_of(kind, games, seed=1, rules=CLASSIC):
    return [fleet for _, fleet in hide_fleets(kind, rules, games, seed)]


def run(arguments, **options):
    return CliRunner().invoke(simulate, arguments.split(), catch_exceptions=False, **options)


def games(arguments, **options):
    return list(map(json.loads, run(f"--json {arguments}", **options).stdout.splitlines()))


@pytest.mark.parametrize(
    ("kind", "first", "most"),
    [("repeats", 4, 22), ("turns", 4, 30), ("moves", 4, 30), ("three", 10, 27), ("rim", 4, 28)],
)
def test_it_learns_each_kind_of_member(kind, first, most):
    played = games(f"--level nemesis --member {kind} --games {first + 9} --from-game {first}")
    assert len(played) == 10
    assert fmean(len(game["shots"]) for game in played) <= most


def test_the_games_of_a_file_are_one_members_and_the_first_is_experts():
    ours, experts = (
        games(f"--level {level} --fleets -", input=f"{FLEET}\n" * 4)
        for level in ("nemesis", "expert")
    )
    assert ours[0] == experts[0]
    assert len(ours[3]["shots"]) == 17 < len(experts[3]["shots"])


def test_the_table_says_which_games_it_counts_and_senseless_options_are_refused():
    table = " ".join(run("--level nemesis --member repeats --games 5 --from-game 4").stdout.split())
    assert "member repeats, from game 4" in table
    assert " 17.00 " in table
    assert "the last game is 5" in run("--games 5 --from-game 6").stderr
    assert "either --member or --fleets" in run("--member rim --fleets -").stderr


@pytest.mark.parametrize("rules", ALL_RULES, ids=name_of)
def test_every_member_on_offer_hides_legal_fleets(rules):
    assert set(OFFERED) == {"random", *MEMBERS}
    for kind in MEMBERS:
        for fleet in fleets_of(kind, 4, rules=rules):
            check_fleet(rules, fleet)


def test_the_members_change_what_they_say_they_do():
    moves, turns = fleets_of("moves", 9), fleets_of("turns", 60)
    assert {len(set(one) - set(other)) for one, other in pairwise(moves)} == {1}
    assert len(set(turns)) == 8
    assert len(set(fleets_of("three", 9))) == 3
    assert len(set(fleets_of("rim", 9))) == 9


@pytest.mark.parametrize("rules", ALL_RULES, ids=name_of)
@pytest.mark.parametrize("salvo", [1, 4])
def test_a_member_who_drops_a_habit_is_still_sunk_by_legal_shots(rules, salvo):
    other_options, rng = rules_for(rules.rule_set, not rules.touching), Random(1)
    for before, now in (("repeats", "random"), ("rim", "middle")):
        memory = remember(rules, fleets_of(before, 40, rules=other_options))
        chart, (fleet,) = Chart(rules), fleets_of(now, 1, rules=rules)
        while chart.afloat:
            count = min(salvo, len(chart.open_water))
            squares = choose_salvo(Level.NEMESIS, chart, count, rng, memory)
            assert len(set(squares) & set(chart.open_water)) == count
            for square in squares:
                chart = chart.after(answer(rules, fleet, chart.tried, square))
        assert len(chart.shots) < 75


def test_a_repeated_fleet_takes_the_fewest_salvos_possible():
    rules = replace(TOUCHING, salvo=True)
    *earlier, fleet = fleets_of("repeats", 4, rules=rules)
    assert turns_to_sink(Level.NEMESIS, rules, fleet, Random(1), 5, remember(rules, earlier)) == 4


def test_other_levels_ignore_a_memory_and_one_for_other_rules_is_refused():
    (fleet,) = fleets = fleets_of("random", 1)
    memory = remember(CLASSIC, fleets)
    with_one, without = (
        play_out(Level.EXPERT, CLASSIC, fleet, Random(1), m) for m in (memory, None)
    )
    assert with_one == without
    with pytest.raises(ValueError, match="other rules"):
        choose_shot(Level.NEMESIS, Chart(GRID), Random(1), memory)


def test_old_fleets_are_forgotten():
    latest = fleets_of("random", MOST_FLEETS)
    assert lesson_from(CLASSIC, fleets_of("repeats", 500) + latest) == lesson_from(CLASSIC, latest)


@pytest.mark.parametrize(
    ("kind", "habit"),
    [
        ("repeats", Habit.REPEATS),
        ("three", Habit.REPEATS),
        ("turns", Habit.TURNS),
        ("moves", Habit.MOVES),
        ("rim", Habit.RIM),
        ("middle", Habit.MIDDLE),
        ("left", Habit.FAVOURITES),
        ("random", Habit.NONE),
    ],
)
def test_the_lesson_names_the_members_habit(kind, habit):
    for seed in range(5):
        lesson = lesson_from(CLASSIC, fleets_of(kind, 15, seed))
        assert (lesson.fleets, lesson.habit) == (15, habit)
        assert sum(lesson.chances.values()) == pytest.approx(17, abs=0.01)


def test_tuning_keeps_a_real_gain_and_nothing_else():
    def shots(weights, seed):
        return abs(weights["useful"] - 2) + Random(f"{weights} {seed}").gauss(0, 0.3)

    best = tuning.tune(shots, {"useful": 1, "idle": 1}, 2, range(200))
    assert best == {"useful": 2, "idle": 1}


@pytest.mark.parametrize("level", tuning.TUNED)
def test_tuning_reaches_the_weights_that_are_played_with(level):
    tuned = tuning.TUNED[level](TEN if level == "boats" else GRID)
    present = tuned.present()
    changed = {name: tuning.stepped(name, value, 20) for name, value in present.items()}
    assert tuned.shots(changed, 1) != tuned.shots(present, 1)
    assert tuned.present() == present
