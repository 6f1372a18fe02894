"""Who meets whom in an arena."""

from datetime import UTC, datetime, timedelta
from random import Random

from seabattle.features.events.arena.rules import ArenaPlayer, champions, pair_up, standings
from seabattle.model import Member

START = datetime(2026, 1, 1, tzinfo=UTC)


def player(number, points=0, last=None, *, earned=True, shown=True):
    since = START + timedelta(seconds=number)
    return ArenaPlayer(Member(number, ""), points, 0, 1, 1, earned, False, shown, None, last, since)


def ids(pairs):
    return [(one.member.id, other.member.id) for one, other in pairs]


def test_the_longest_waiting_meets_the_nearest_score():
    assert ids(pair_up([player(3, 8), player(1, 10), player(2, 0)])) == [(1, 3)]


def test_a_rematch_happens_only_when_nobody_else_is_free():
    assert ids(pair_up([player(1, last=2), player(2, last=1)])) == [(1, 2)]
    for seed in range(300):
        rng = Random(seed)
        numbers = rng.sample(range(1, 99), rng.randint(3, 12))
        met = rng.randint(0, len(numbers) // 2)
        last = {numbers[at]: numbers[at ^ 1] for at in range(2 * met)}
        pairs = ids(pair_up(player(one, rng.randrange(0, 9, 2), last.get(one)) for one in numbers))
        assert len({one for pair in pairs for one in pair}) == len(numbers) // 2 * 2
        assert not any(last.get(one) == other for one, other in pairs), seed


def test_equal_points_share_a_place_and_a_title_needs_a_game():
    players = [player(1, 4), player(2, 6, shown=False), player(3, 4, earned=False), player(4, 2)]
    assert [(place, one.member.id) for place, one in standings(players)] == [(1, 1), (1, 3), (3, 4)]
    assert champions(players) == players[:1]
