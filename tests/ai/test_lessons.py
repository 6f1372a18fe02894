"""Each sentence of the card "What Nemesis has learnt", against what Nemesis does next."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest

from bot.words.coaching import lesson_text
from renderers.boards.heat import describe_habits
from seabattle.ai import choose_shot, remember
from seabattle.ai.review.lessons import Habit, lesson_from
from seabattle.ai.simulated_members import hide_fleets
from seabattle.ai.simulation import play_out
from seabattle.engine import CLASSIC, Chart, Level, Outcome, Shot

TRIES_IT_FIRST = "It will try this game's fleet first."
RECOGNISES = "It soon recognises a fleet that you have used lately."
SHUFFLE = "**Shuffle** deals a fleet that it can't guess."


class Member:
    """A simulated member after some games, with their card and the fleets that they hide next."""

    def __init__(self, kind, games, seed=1):
        fleets = [fleet for _, fleet in hide_fleets(kind, CLASSIC, games + 12, seed)]
        self.past, self.next = fleets[:games], fleets[games:]
        self.memory, self.lesson = remember(CLASSIC, self.past), lesson_from(CLASSIC, self.past)
        self.card = f"{lesson_text(self.lesson)}\n{describe_habits(self.lesson.chances)}"

    def hunt(self, fleet, level=Level.NEMESIS):
        return play_out(level, CLASSIC, fleet, Random(7), self.memory)

    def misses(self, fleets, level=Level.NEMESIS):
        return fmean(len(self.hunt(fleet, level).misses) for fleet in fleets)

    def search(self):
        """Nemesis's first eight shots, if they all miss."""
        chart = Chart(CLASSIC)
        for seed in range(8):
            square = choose_shot(Level.NEMESIS, chart, Random(seed), self.memory)
            chart = chart.after(Shot(square, Outcome.MISS))
        return chart.tried


def on_rim(squares):
    return sum(not {0, 9}.isdisjoint(square) for square in squares)


@pytest.mark.parametrize("seed", range(12))
def test_after_one_game_it_says_that_it_will_try_that_fleet_and_does(seed):
    member = Member("random", 1, seed)
    assert TRIES_IT_FIRST in member.card
    assert SHUFFLE in member.card
    assert member.misses(member.past) == 0


@pytest.mark.parametrize("games", [2, 12])
@pytest.mark.parametrize("kind", ["random", "turns", "three", "moves", "rim", "left"])
def test_a_fleet_used_again_never_sinks_without_a_warning(kind, games):
    member = Member(kind, games)
    hunt = member.hunt(member.past[-1])
    assert (TRIES_IT_FIRST in member.card) != (RECOGNISES in member.card)
    assert (TRIES_IT_FIRST in member.card) == (hunt.shots[0].outcome is Outcome.HIT)
    assert len(hunt.misses) <= (2 if TRIES_IT_FIRST in member.card else 5)
    assert member.misses(member.past[-4:]) <= 5  # Expert misses about 21 times.


def test_without_a_habit_it_hunts_a_new_fleet_much_as_expert_does():
    member = Member("random", 12)
    assert "hunts a new fleet much as Expert does" in member.card
    assert member.misses(member.next) == pytest.approx(
        member.misses(member.next, Level.EXPERT), abs=4
    )


def test_it_tries_repeated_fleets_first():
    member = Member("three", 9)
    assert "so it tries those first" in member.card
    assert member.misses(member.next[:1]) == 0
    assert member.misses(member.past[:3]) <= 2


def test_it_tries_a_turned_fleet_every_way():
    member = Member("turns", 4)
    assert "so it tries them every way" in member.card
    images = {fleet for _, fleet in hide_fleets("turns", CLASSIC, 60, 1)}
    assert len(images) == 8
    assert all(member.misses([image]) <= 5 for image in images)


def test_it_looks_where_the_unmoved_ships_were():
    member = Member("moves", 6)
    assert "so it looks where the others were" in member.card
    shots = member.hunt(member.next[0]).shots
    assert set(member.past[-1]) & set(member.next[0]) <= {shot.sunk for shot in shots[:20]}


@pytest.mark.parametrize("games", [1, 8])
def test_it_searches_the_edge_or_the_middle_first(games):
    edge, middle = Member("rim", games), Member("middle", games)
    assert "along the edge, so it searches there first" in edge.card
    assert "so it searches the middle first" in middle.card
    assert on_rim(edge.search()) >= 6  # 3 at random.
    assert on_rim(middle.search()) == 0


def test_it_searches_favourite_squares_first():
    member = Member("left", 15)
    assert member.lesson.habit is Habit.FAVOURITES
    assert "searches those first" in member.card
    used = Counter(square for fleet in member.past for ship in fleet for square in ship.squares)
    assert min(used[square] for square in member.search()) > used.total() / 100


@pytest.mark.parametrize("kind", ["repeats", "rim"])
def test_it_cannot_guess_a_shuffled_fleet(kind):
    member = Member(kind, 8)
    assert SHUFFLE in member.card
    assert member.misses(Member("random", 1).next) > 18


def test_the_heat_map_is_hottest_where_it_fires_first():
    member = Member("moves", 6)
    first, chances = member.hunt(member.next[0]).shots[0].square, member.lesson.chances
    assert first in sorted(chances, key=chances.get)[-17:]
