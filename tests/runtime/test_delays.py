"""Nobody loses a game or a point to the bot's own delays, in one process or in two."""

from contextlib import asynccontextmanager
from datetime import timedelta
from random import Random

import pytest

from seabattle.engine import GRID, Level, RuleSet
from seabattle.features.events.hunt import hunts
from seabattle.hosting.installation import Installation
from seabattle.model import Place, Shards
from seabattle.play import deadlines, matches
from seabattle.play.session import enter
from seabattle.runtime import outages
from tests.support.bot.events import Arena, wait
from tests.support.bot.games import miss
from tests.support.bot.world import DAY, MINUTE, jump, set_clock
from tests.support.starting import play_computer
from tests.support.stopped_clock import ANN, BOB, HOUR, START, go_to

PLACES = Place(2 << 22, 1), Place(1 << 22, 1)
"""A channel on each of two shards."""


async def seconds_left(world, game):
    return ((await world.match(game)).timer.deadline - world.env.now()).total_seconds()


async def nearly_late(world):
    """A duel whose second player has had their reminder, and has about three seconds left."""
    board, first, second = await world.duel(rules="grid")
    await miss(world, board, first)
    while (left := await seconds_left(world, board)) > 3.5:
        await world.pass_time(min(10, left - 3))
    assert left > 2
    return board, second, left


def stall_once(world, monkeypatch, seconds, game_id):
    """The next load of a game takes this long, and meanwhile its deadline is looked at."""
    load, stalls = matches.load, [seconds]

    async def slow(context, match_id):
        if stalls:
            jump(world, stalls.pop())
            await deadlines.wake(context, await load(context, game_id))
        return await load(context, match_id)

    monkeypatch.setattr(matches, "load", slow)


@pytest.mark.postgres_too
async def test_a_tap_that_waits_past_the_deadline_gets_its_time_back(world, monkeypatch):
    board, player, left = await nearly_late(world)
    stall_once(world, monkeypatch, 4, board.game_id)
    await player.click(board, "A")
    assert not (await world.match(board)).is_over
    assert await seconds_left(world, board) == pytest.approx(left + 4, abs=0.1)
    await wait(world, 10)
    assert "ran out of time" in board.text


async def test_a_shot_from_the_page_that_waits_past_the_deadline_counts(world, monkeypatch):
    await world.serve_page()
    board, player, _left = await nearly_late(world)
    tab = await player.open_board(board)
    stall_once(world, monkeypatch, 4, board.game_id)
    await tab.fire(tab.untried[0])
    match = await world.match(board)
    assert (match.is_over, match.shots_fired) == (False, 2)


async def test_a_tap_that_comes_too_late_gets_nothing_back(world):
    board, player, left = await nearly_late(world)
    jump(world, left + 1)
    await player.click(board, "A")
    await wait(world, 5)
    assert "ran out of time" in board.text


async def test_a_day_ahead_and_back_moves_neither_an_arenas_end_nor_a_night(world):
    await world.admin.slash("seabattle-admin night", day="friday", time="20:00")
    other = world.ann.at(world.guild.create_text_channel("other"))
    arena = Arena(world, await other.slash("arena", minutes=15))
    await wait(world, 5)
    await set_clock(world, DAY)
    await wait(world, 5)
    await set_clock(world, 0)
    await wait(world, 5)
    await world.pass_time(14 * MINUTE)
    assert "Join" in arena.post.buttons
    await world.pass_time(2 * MINUTE)
    await wait(world, 5)
    assert "This arena is over" in arena.post.text
    await world.go_to("2026-01-02T19:00Z")
    await wait(world, 5)
    assert "Join" in world.public()[0].buttons


async def test_a_game_won_while_its_server_is_unavailable_scores_past_the_first_end(world):
    await world.serve_page()
    arena = await Arena.opened(world, world.ann, minutes=15)
    await world.pass_time(15 * MINUTE - 20)
    await arena.join(world.bob)
    match = await arena.game_of(world.ann)
    world.context.uptime.set_available(world.guild.id, False, world.env.now())
    await world.pass_time(2 * MINUTE)
    async with world.elsewhere(world.bob, match.id) as session:
        await session.resign(None)
    assert await arena.points() == {"ann": 2, "bob": 0}


@asynccontextmanager
async def process(url, folder, shard, at):
    async with Installation(folder, url).open(lambda: at, Random(shard)) as context:
        await beat(context, shard, at)
        yield context


async def beat(context, shard, at):
    """A heartbeat after a break, as at a start or once a jump of the clock has been noticed."""
    go_to(context, at)
    context.uptime.interrupt()
    await context.uptime.beat(context.database, Shards(2, frozenset({shard})), at)


async def test_an_hour_ahead_and_back_is_repaired_by_each_process(postgres_url, tmp_path):
    async with (
        process(postgres_url, tmp_path, 0, START) as one,
        process(postgres_url, tmp_path, 1, START) as other,
    ):
        games = [await play_computer(one, ANN, place, GRID, Level.EASY) for place in PLACES]
        for at in (START + HOUR, START + timedelta(seconds=15)):
            for shard, context in enumerate((one, other)):
                await beat(context, shard, at)
        for context, game in zip((one, other), games, strict=True):
            left = (await matches.load(context, game.id)).timer.deadline - context.now()
            assert 24 * HOUR - timedelta(seconds=15) <= left <= 24 * HOUR


async def test_a_page_may_fire_in_a_hunt_whose_own_process_is_down(postgres_url, tmp_path):
    minute = timedelta(minutes=1)
    async with process(postgres_url, tmp_path, 0, START) as own:
        hunt_id = await hunts.start(own, BOB, PLACES[0], RuleSet.GRID, 10)
        game = await hunts.join(own, hunt_id, ANN)
        async with own.database.write() as connection:
            await outages.beat(connection, [0], START + 9 * minute, total=2)
    async with (
        process(postgres_url, tmp_path, 1, START + 10.5 * minute) as other,
        enter(other, game, ANN, on_page=True) as session,
    ):
        await session.fire(GRID.squares[0], None)
        assert session.view.shots_fired == 1
