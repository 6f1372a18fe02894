"""The daily and new games, on a page whose member can no longer see its channel."""

import pytest

from seabattle.members.access import TRUSTED_SECONDS
from seabattle.model import NO_GUILD
from tests.support.bot.seasons import all_but_finish, fix_puzzles, table


async def lose_the_channel(world, player):
    await world.restrict(player, view_channel=False)
    await world.pass_time(TRUSTED_SECONDS + 1)


@pytest.fixture
async def world(world):
    await world.serve_page()
    await fix_puzzles(world, 2)
    return world


async def test_a_daily_that_they_finish_keeps_their_streak_and_takes_no_place(world):
    board, last = await all_but_finish(world.ann, 20)
    tab = await world.ann.open_board(board)
    await lose_the_channel(world, world.ann)
    result = "\n".join((await tab.fire(last))["result"])
    await world.pass_time(3)  # Their private board in Discord shows the result too.
    assert "Streak: 1 day" in result
    assert "All sunk" in board.text
    assert "Place" not in result + board.text
    assert await table(world.bob) == []


async def test_what_they_start_belongs_to_no_server(world):
    tab = await world.ann.open_home()
    await lose_the_channel(world, world.ann)
    for verb in ("today", "invite", "find-opponent"):
        await tab.do(verb)
    games = (await world.dump("games"))["games"]
    assert [(row["mode"], row["guild_id"]) for row in games] == [
        ("daily", NO_GUILD),
        ("invited", NO_GUILD),
    ]
