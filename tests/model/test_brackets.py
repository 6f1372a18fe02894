from collections import Counter
from datetime import UTC, datetime
from random import Random

import pytest

from seabattle.model.brackets import NOBODY, Bracket
from seabattle.model.tournaments import FEWEST_ENTRANTS, MOST_ENTRANTS
from seabattle.times.typed_starts import parse_start
from seabattle.times.typed_times import BadTime

SIZES = range(FEWEST_ENTRANTS, MOST_ENTRANTS + 1)


def played_out(size, rng, decide):
    """Games end in any order. Returns the last bracket, and the pairings that were played."""
    winners, played, still_in = {}, [], set(range(1, size + 1))
    while (bracket := Bracket(size, winners)).champion is None:
        waiting = [seed for one in bracket.pairings if one.winner is None for seed in one.players]
        assert sorted(waiting) == sorted(still_in)
        played.append(pairing := rng.choice(bracket.playable))
        winners[pairing.spot] = winner = decide(pairing.players)
        still_in -= set(pairing.players) - {winner}
    assert still_in == {bracket.champion} - {NOBODY} and not bracket.playable
    return bracket, played


def test_byes_go_to_the_top_seeds_and_the_best_meet_as_late_as_they_can():
    for size in SIZES:
        bracket, played = played_out(size, Random(size), min)
        first = bracket.rounds[0]
        byes = sorted(one.players[0] for one in first if len(one.players) == 1)
        assert byes == list(range(1, 2 * len(first) - size + 1)) and len(byes) < len(first)
        assert bracket.champion == 1 and len(played) == size - 1
        assert all(sum(one.players) == one.spot.round_of + 1 for one in played)


def test_any_results_in_any_order_end_it_with_no_game_played_twice():
    champions = Counter()
    for size in SIZES:
        rng = Random(size)
        bracket, played = played_out(size, rng, lambda two, rng=rng: rng.choice([*two, NOBODY]))
        assert len({one.spot for one in played}) == len(played) < size
        champions[bracket.champion == NOBODY] += 1
    assert champions[True] and champions[False]


NOON = datetime(2026, 3, 28, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "zone", "expected"),
    [
        ("30m", None, "03-28 12:30"),
        ("in 1 hour and 5 minutes", None, "03-28 13:05"),
        ("1,5 Std", None, "03-28 13:30"),
        ("7d", None, "04-04 12:00"),
        ("8 PM", None, "03-28 20:00"),
        ("20h30", "Europe/Paris", "03-28 19:30"),
        ("9:00", "Europe/Paris", "03-29 07:00"),  # The clocks go forward that night.
    ],
)
def test_a_start_is_a_delay_or_the_next_coming_of_a_time(text, zone, expected):
    assert f"{parse_start(text, NOON, zone).astimezone(UTC):%m-%d %H:%M}" == expected


@pytest.mark.parametrize("text", ["soon", " ", "0m", "8d", "25:00", "9" * 20 + "d", "1m" * 500])
def test_any_other_start_is_refused(text):
    with pytest.raises(BadTime):
        parse_start(text, NOON, None)
