"""The feed tells its listeners of each change to a game."""

from seabattle.engine import GRID, Level
from seabattle.features.computer import COMPUTER_MODE
from seabattle.model import NewGame, Place, Shards, Subject
from seabattle.model.places import SNOWFLAKE_TIME
from seabattle.play import lobby
from seabattle.runtime.feed import Feed
from tests.support.stopped_clock import (
    ANN,
    HERE,
    START,
    members,
)


def play_computer(context, member=ANN, place=HERE, rules=GRID):
    return lobby.start(context, member, place, NewGame(COMPUTER_MODE, rules, Level.EASY))


class Listener:
    def __init__(self, watching=()):
        self.heard, self.watched = [], lambda: watching

    def changed(self, subject, version):
        self.heard.append((subject.id, version))


def test_the_feed_announces_each_version_once_and_never_an_older_one():
    feed = Feed()
    feed.listeners.append(listener := Listener())
    for game_id, version in [(1, 0), (1, 0), (1, 2), (1, 1), (2, 1), (1, 2), (1, 3)]:
        feed.announce(Subject.game(game_id), version)
    assert listener.heard == [(1, 0), (1, 2), (2, 1), (1, 3)]


async def test_a_listener_that_fails_costs_neither_the_move_nor_the_other_listeners(
    context, errors
):
    broken, sound = Listener(), Listener()
    broken.changed = lambda *_: 1 / 0
    context.feed.listeners += [broken, sound]
    game_id = await play_computer(context)
    assert sound.heard == [(game_id, 0)]
    assert "ZeroDivisionError" in errors.take()


async def test_polling_finds_every_watched_game_and_only_this_shards_others(context, monkeypatch):
    monkeypatch.setattr("seabattle.runtime.feed._IDS_AT_A_TIME", 2)
    ours, theirs = Place(2 * SNOWFLAKE_TIME, 6), Place(3 * SNOWFLAKE_TIME, 7)
    *watched, _unwatched = [await play_computer(context, one, theirs) for one in members(6)]
    own = await play_computer(context, place=ours)
    feed = Feed()  # As in another process.
    feed.listeners.append(listener := Listener([*map(Subject.game, watched)]))
    await feed.poll(context.database, Shards(2, frozenset([0])), START)
    assert sorted(game_id for game_id, _ in listener.heard) == [*watched, own]
