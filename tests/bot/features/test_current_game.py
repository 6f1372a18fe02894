"""A command acts on the game last opened or played in its channel, and says which that is."""

import pytest

from tests.bot.features.test_pass_and_play import is_cover


async def test_a_typed_shot_lands_in_the_game_last_opened_or_played(world):
    board, first, _ = await world.duel(rules="grid", extra_shot=False)
    daily = await first.slash("daily")
    assert "daily #1" in (await first.slash("fire", square="B4")).text
    await world.restart()
    assert "daily #1" in (await first.slash("fire", square="B5")).text
    assert [(await world.match(one)).shots_fired for one in (board, daily)] == [0, 2]
    await first.fire(board, "A1")
    refusal = await first.slash("fire", square="C1")
    assert "not your turn" in refusal.text and "**ann** vs **bob**" in refusal.text


async def test_opening_the_daily_elsewhere_changes_nothing_here(world):
    await world.ann.slash("daily")
    await world.ann.start()
    await world.ann.at(world.guild.create_text_channel("other")).slash("daily")
    assert "the computer" in (await world.ann.slash("fire", square="B4")).text


async def test_board_and_resign_mean_pass_and_play_once_it_is_opened(world):
    board, _, _ = await world.duel(rules="grid")
    assert "**ann** vs **bob**" in (await world.ann.slash("resign")).text
    await world.ann.slash("pass-and-play", rules="grid")
    assert is_cover(await world.ann.slash("board"), 1)
    question = await world.ann.slash("resign")
    assert "Pass and play" in question.text
    await world.ann.click(question, "Yes, resign")
    assert not (await world.match(board)).is_over
    assert "**ann** vs **bob**" in (await world.ann.slash("status")).text


async def test_being_challenged_does_not_change_the_current_game(world):
    await world.bob.slash("daily")
    offer = await world.ann.slash("challenge", opponent=world.bob.actor, rules="grid")
    assert "daily #1" in (await world.bob.slash("status")).text
    await world.bob.click(offer, "Accept")
    assert "**ann** vs **bob**" in (await world.bob.slash("status")).text


@pytest.mark.postgres_too
async def test_status_and_review_name_the_game_that_they_show(world):
    board, first, second = await world.duel(rules="grid")
    await world.finish(board, first, second)
    await first.click(board, "Rematch")
    await first.resign(await second.click(board, "Rematch"))
    status = await first.slash("status")
    assert "**ann** vs **bob**" in status.text and "Called off" in status.text
    await first.start()
    review = await first.slash("review")
    assert "**ann** vs **bob**" in review.text and "last finished game" in review.text


async def test_keeping_playing_a_game_that_has_ended_says_so(world):
    board = await world.ann.start(rules="grid")
    question = await world.ann.click(board, "Resign")
    await world.ann.win(board)
    answer = await world.ann.click(question, "Keep playing")
    assert "is over" in answer.text and "ann wins" in answer.text and "Play on" not in answer.text
