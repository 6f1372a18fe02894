"""Discord's messages follow a move that was made somewhere else."""

import pytest

from seabattle.engine import Square
from seabattle.play.session import Draft
from tests.support.bot.world import ships

A1 = Square(0, 0)


async def test_a_public_board_and_the_opponents_panel_follow(world):
    board, first, second = await world.duel(rules="grid")
    panel = await second.click(board, "My fleet")
    async with world.elsewhere(first, board) as session:
        await session.fire(A1, seen=0)
    assert "A1: " in board.text
    assert "A1: " in panel.text
    assert world.public()[-1].id == board.id


@pytest.mark.parametrize("command", ["new", "daily"])
async def test_a_private_board_follows_in_its_owners_language_to_the_end(world, command):
    world.speak("de", world.ann)
    options = {"rules": "grid", "private": True} if command == "new" else {}
    board = await world.ann.slash(command, **options)
    match = await world.match(board)
    for at in ships(match, 1):
        async with world.elsewhere(world.ann, match.id) as session:
            await session.fire(at, seen=None)
        assert session.view.is_over or str(at) in board.text
    assert "🏆" in board.text
    assert "Review" not in board.buttons
    assert world.public() == []


async def test_a_setup_panel_follows_and_the_first_board_is_posted(world):
    panel = await world.ann.slash("new")
    before = panel.files
    async with world.elsewhere(world.ann, panel) as session:
        await session.shuffle(Draft(0, 0))
    assert panel.files != before
    assert world.public() == []
    async with world.elsewhere(world.ann, panel) as session:
        await session.confirm_fleet(Draft(0, 1))
    (board,) = world.public()
    assert "Start battle" not in panel.buttons
    assert "A1" in (await world.ann.fire(board, "A1")).text


async def test_a_shared_device_is_covered_after_a_move_elsewhere(world):
    board = await world.ann.slash("pass-and-play")
    async with world.elsewhere(world.ann, board) as session:
        await session.confirm_fleet(Draft(0, 0))
        await session.lift_cover(1)
    assert "Pass the device to Player 2" in board.text
    assert not board.files


async def test_a_change_that_shows_nothing_leaves_an_open_keypad_alone(world):
    board = await world.ann.start()
    await world.ann.fire(board, "J10")
    await world.ann.click(board, "A")
    await world.ann.slash("hint")
    assert "A1" in board.buttons


async def test_a_shot_by_buttons_is_still_one_request(world):
    board = await world.ann.start()
    await world.ann.click(board, "A")
    before = len(world.env.http_requests)
    await world.ann.click(board, "A1")
    await world.pass_time(10)
    assert len(world.env.http_requests) == before + 1
