"""Set phrases between opponents."""

import pytest

from tests.support.bot.events import Arena, wait
from tests.support.bot.private_duels import find, pings
from tests.support.bot.world import DAY, water

SIX = ["Good luck", "Nice shot", "Well hidden", "So close", "Good game", "Thanks"]


async def say(player, message, phrase):
    return await player.click(await player.click(message, "Say"), phrase)


@pytest.mark.postgres_too
async def test_a_phrase_shows_on_a_live_board_for_a_few_shots_and_pings_nobody(world):
    board, first, second = await world.duel(rules="grid", extra_shot=False)
    assert list((await second.click(board, "Say")).buttons) == [*SIX, "Mute phrases"]
    assert "You said: Good luck" in (await say(second, board, "Good luck")).text
    match = await world.match(board)
    for turn in range(6):
        assert f"💬 {second.actor.name}: Good luck" in board.text
        await (first, second)[turn % 2].fire(board, water(match, turn % 2)[turn])
    assert "💬" not in board.text
    assert pings(world) == []
    assert "someone else's" in (await world.cat.click(board, "Say")).text


async def test_each_reads_it_in_their_own_language_on_either_front_end(world):
    await world.serve_page()
    await find(world.ann)
    panel = await find(world.bob)
    await world.ann.select(await world.ann.slash("settings"), "de")
    german = await world.press(
        world.ann, await world.ann.slash("help"), f"sb:play:{panel.game_id}:0:"
    )
    await say(world.bob, panel, "Nice shot")
    assert "💬 bob: Guter Schuss" in german.text
    assert "💬" not in panel.text
    tab = await world.bob.open_board(panel)
    await world.press(world.ann, german, f"sb:remark:{panel.game_id}:0:thanks")
    assert (await tab.now())["remarks"] == ["💬 ann: Thanks"]
    await world.pass_time(20)
    assert "You said" in (await tab.press("Good game", await tab.press("Say")))["text"]
    await wait(world, 15)
    assert "Gutes Spiel" in german.text


async def test_one_every_twenty_seconds_and_nothing_but_the_six(world):
    board, first, _ = await world.duel(rules="grid")
    await say(first, board, "Good luck")
    await world.pass_time(19)
    assert "again in 1 second" in (await say(first, board, "Thanks")).text
    await world.pass_time(1)
    await world.press(first, await first.slash("help"), f"sb:remark:{board.game_id}:0:rude")
    assert "Good luck" in board.text
    await say(first, board, "Thanks")
    assert "Thanks" in board.text


async def test_muting_hides_what_was_said_and_lasts_until_it_is_undone(world):
    board, first, second = await world.duel(rules="grid")
    await say(first, board, "Good luck")
    await say(second, board, "Mute phrases")
    await wait(world, 20)
    await say(first, board, "Nice shot")
    assert "💬" not in board.text + (await second.click(board, "My fleet")).text
    await second.click(await second.slash("settings"), "Phrases: turn on")
    await wait(world, 5)
    assert "Nice shot" in board.text


async def test_good_game_can_be_said_for_a_week_and_goes_with_its_speakers_data(world):
    board, first, second = await world.duel(rules="grid")
    await world.finish(board, first, second)
    await say(second, board, "Good game")
    assert "Good game" in board.text
    await world.pass_time(8 * DAY)
    assert "Nobody is there" in (await say(first, board, "Thanks")).text
    await second.erase()
    await wait(world, 5)
    assert "Good game" not in board.text
    assert "Say" not in board.buttons


async def test_it_reaches_an_opponents_panel_in_an_arena(world):
    arena = await Arena.opened(world, world.ann, world.bob)
    await say(world.ann, arena.panels[world.ann], "Good luck")
    assert "💬 ann: Good luck" in arena.panels[world.bob].text
