import re
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from cachetools import LRUCache
from sqlalchemy import event

from seabattle.ai.nemesis import MOST_FLEETS
from seabattle.engine import CLASSIC, TEN, Game, format_fleet, random_fleet
from seabattle.features.computer import nemesis
from seabattle.play import games
from tests.support.bot.nemesis import FLEET, OTHER, battle, hide, hits, shots_taken
from tests.support.bot.world import ships


async def test_it_learns_from_games_at_any_level_and_has_its_own_stats(world):
    ann = world.ann
    await hide(ann, FLEET, level="easy")
    await hide(ann, FLEET, level="hard", touching=True)
    board = await battle(ann, FLEET)
    assert "Nemesis" in board.text
    await shots_taken(ann, board, 17)
    assert await hits(world, board) == 17
    assert (await world.match(board)).winner == 1

    review = await ann.click(await ann.click(board, "Review"), "Nemesis")
    assert review.ephemeral
    assert "remembers 3 fleets" in review.text
    assert "You use the same fleets again" in review.text
    (alt,) = [alt for _, alt in review.files if "Nemesis" in alt]
    assert set(re.findall(r"[A-J]\d+", alt)[:8]) <= set(
        map(str, ships(await world.match(board), 0))
    )
    assert "Classic · Nemesis**\nPlayed 1 · won 0" in (await ann.page("stats", "The computer")).text

    again = await ann.click(await ann.click(board, "Rematch"), "Start battle")
    assert "Nemesis" in again.text


@pytest.mark.postgres_too
async def test_text_mode_gets_the_lesson_in_words_and_other_levels_get_none(world):
    ann = world.ann
    await ann.click(await ann.slash("settings"), "Text mode: turn on")
    first = await hide(ann, FLEET)
    review = await ann.page("review", "Nemesis")
    assert "remembers 1 fleet of" in review.text
    assert "no clear habit" in review.text
    assert "Likeliest squares: " in review.text
    assert not review.files
    await hide(ann, FLEET, level="expert")
    assert "Nemesis" not in (await ann.slash("review")).buttons
    assert (
        "remembers 1 fleet of"
        in (await ann.click(await ann.click(first, "Review"), "Nemesis")).text
    )


async def test_after_one_game_it_warns_of_the_fleet_that_it_then_sinks_without_a_miss(world):
    ann = world.ann
    await hide(ann, FLEET)
    review = (await ann.page("review", "Nemesis")).text
    assert "It will try this game's fleet first." in review
    assert "**Shuffle**" in review
    board = await battle(ann, FLEET)
    await shots_taken(ann, board, 3)
    assert await hits(world, board) == 3


async def test_of_two_fleets_it_tries_the_later_first(world):
    ann = world.ann
    await hide(ann, FLEET)
    await hide(ann, OTHER)
    assert "It will try this game's fleet first." in (await ann.page("review", "Nemesis")).text
    board = await battle(ann, OTHER)
    await shots_taken(ann, board, 3)
    assert await hits(world, board) == 3
    async with world.context.database.read() as connection:
        read = await nemesis.latest_fleets(
            connection, ann.id, CLASSIC, world.env.now(), MOST_FLEETS
        )
    assert list(map(format_fleet, read)) == [FLEET, OTHER]


async def test_ten_fleets_are_remembered_apart_from_classic_ones(world):
    ann, context = world.ann, world.context
    classic = await world.match(await hide(ann, FLEET))
    fleet = random_fleet(TEN, Random(1))
    ten = replace(classic, game=Game.start(TEN, (fleet, fleet)))
    async with context.database.write() as connection:
        await games.add(connection, ten)
    learnt = [await nemesis.lesson_after(context, match) for match in (classic, ten)]
    assert [lesson.fleets for lesson in learnt] == [1, 1]
    assert max(learnt[1].chances, key=learnt[1].chances.get) in ships(ten, 0)


async def test_it_aims_salvos_by_its_memory(world):
    ann = world.ann
    for _ in range(2):
        await hide(ann, OTHER)
    board = await battle(ann, OTHER, salvo=True, touching=True)
    await ann.type(board, "A1 A2 A3")
    assert await hits(world, board) == 5


@pytest.mark.postgres_too
async def test_on_grid_it_plays_and_says_that_there_is_nothing_to_learn(world):
    ann = world.ann
    await hide(ann, FLEET)
    board = await ann.start(rules="grid", level="nemesis")
    await ann.win(board, misses=2)
    assert (await world.match(board)).game.target_of(1).shots
    assert (
        "dealt at random, so it plays as Expert"
        in (await ann.click(await ann.click(board, "Review"), "Nemesis")).text
    )
    assert "Grid · Nemesis**\nPlayed 1 · won 1" in (await ann.page("stats", "The computer")).text
    assert "Nemesis" in (await ann.slash("leaderboard", board="grid-records")).text
    await hide(ann, FLEET)
    assert "remembers 2 fleets" in (await ann.page("review", "Nemesis")).text


async def test_deleting_data_erases_the_memory(world):
    ann = world.ann
    await hide(ann, FLEET)
    await hide(ann, FLEET)
    asked = await ann.click(await ann.slash("data"), "Delete my data")
    await ann.click(asked, next(iter(asked.buttons)))
    board = await battle(ann, FLEET)
    assert await nemesis.memory_for(world.context, await world.match(board)) is None
    await shots_taken(ann, board, 1)
    await ann.resign(board)
    assert "remembers 1 fleet of" in (await ann.page("review", "Nemesis")).text


async def test_a_long_history_is_read_once_and_a_damaged_game_is_passed_over(world, monkeypatch):
    ann, context = world.ann, world.context
    match = await world.match(await hide(ann, FLEET))
    async with context.database.write() as connection:
        for age in range(1, 2 * MOST_FLEETS):
            ended = match.ended_at - timedelta(seconds=age)
            await games.add(connection, replace(match, ended_at=ended))
    await world.overwrite(match.id, fleet_0="nonsense")
    read, latest = [], nemesis.latest_fleets

    async def counting(*arguments):
        read.append(len(fleets := await latest(*arguments)))
        return fleets

    monkeypatch.setattr(nemesis, "latest_fleets", counting)
    nemesis._MEMORIES.set(world.context, memories := LRUCache(1))
    board = await battle(ann, FLEET)
    await shots_taken(ann, board, 3)
    assert await hits(world, board) == 3
    assert read == [MOST_FLEETS - 1]
    assert list(memories) == [board.game_id]


@pytest.mark.sqlite_only
async def test_the_history_is_found_without_reading_other_games(world):
    async with world.context.database.read() as connection:
        sent = []
        event.listen(
            connection.sync_connection,
            "before_cursor_execute",
            lambda *call: sent.append(call[2:4]),
        )
        await nemesis.latest_fleets(connection, 1, CLASSIC, world.env.now(), MOST_FLEETS)
        query, values = sent[-1]
        plan = str((await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", values)).all())
    assert "games_results (player_0=? AND mode=? AND rule_set=? AND ended_at<?)" in plan
    assert "B-TREE FOR ORDER BY" not in plan
