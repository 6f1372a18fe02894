"""A member of two servers takes a game from one to the other, and their nickname stays behind."""

import pytest

from tests.support.bot.seasons import fix_puzzles, play, table


@pytest.fixture
async def alias(world):
    """Ann in another server, where she has a nickname."""
    return world.join(world.ann, *await world.server(), nick="Secret")


async def test_a_daily_counts_in_the_server_whose_page_shows_its_result(world, alias):
    await world.serve_page()
    await fix_puzzles(world, 2)
    await play(world.bob, 18)
    await play(world.ann, 20)
    tab = await alias.open_home()
    assert "Place 1 of 1 · ⭐ 40 points" in (await tab.press("Play today"))["result"]
    assert await table(world.bob, "today") == ["1. bob · 18 shots", "2. ann · 20 shots"]
    assert await table(alias, "today") == ["1. Secret · 20 shots"]


async def test_a_private_game_is_shown_in_a_channel_under_the_name_used_there(world, alias):
    await alias.slash("new", rules="grid", private=True)
    board = await world.ann.click(await world.ann.slash("play"), "Resume")
    await world.ann.click(board, "Show in channel")
    (shown,) = world.public()
    assert "**ann** vs" in shown.text
    assert "Secret" not in shown.text


async def test_a_game_whose_channel_is_deleted_moves_under_the_name_used_there(world, alias):
    await alias.start(rules="grid")
    await world.bot.get_channel(alias.channel.id).delete()
    await world.env.settle()
    board = await world.ann.slash("board")
    assert "**ann** vs" in board.text
    assert "Secret" not in board.text
