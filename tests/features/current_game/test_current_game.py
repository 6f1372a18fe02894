"""A command acts on the game of its member's latest action, and says which that is."""

import pytest

from tests.support.bot.games import is_cover
from tests.support.bot.world import MINUTE


async def test_a_typed_shot_lands_in_the_game_last_opened_or_played(world):
    board, first, _ = await world.duel(rules="grid", extra_shot=False)
    daily = await first.slash("daily")
    assert "daily #1" in (await first.slash("fire", square="B4")).text
    await world.restart()
    assert "daily #1" in (await first.slash("fire", square="B5")).text
    assert [(await world.match(one)).shots_fired for one in (board, daily)] == [0, 2]
    await first.fire(board, "A1")
    refusal = await first.slash("fire", square="C1")
    assert "not your turn" in refusal.text
    assert "**ann** vs **bob**" in refusal.text


async def test_after_playing_in_another_channel_a_typed_shot_asks(world):
    board = await world.ann.start()
    await world.ann.at(world.guild.create_text_channel("other")).start()
    question = await world.ann.slash("fire", square="B4")
    assert (await world.match(board)).shots_fired == 0
    assert "B4" in (await world.ann.click(question, "Fire B4 in 1")).text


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
    assert "**ann** vs **bob**" in status.text
    assert "Called off" in status.text
    await first.start()
    review = await first.slash("review")
    assert "**ann** vs **bob**" in review.text
    assert "last finished game" in review.text


async def test_keeping_playing_a_game_that_has_ended_says_so(world):
    board = await world.ann.start(rules="grid")
    question = await world.ann.click(board, "Resign")
    await world.ann.win(board)
    answer = await world.ann.click(question, "Keep playing")
    assert "is over" in answer.text
    assert "ann wins" in answer.text
    assert "Play on" not in answer.text


async def shots_in(world):
    return {row["id"]: row["shots"] for row in (await world.dump())["games"]}


@pytest.mark.postgres_too
@pytest.mark.parametrize("ending", ["win", "resignation", "deadline"])
@pytest.mark.parametrize("command", ["fire", "hint"])
async def test_a_command_after_a_games_end_is_spent_in_no_other(world, ending, command):
    _, player, _ = await world.duel(rules="grid", pace="daily")
    other = await player.start(rules="grid") if command == "hint" else await player.slash("daily")
    board = await player.slash("hunt", rules="grid") if ending == "deadline" else None
    if board:
        await player.click(board, "Join the hunt")
        await world.pass_time(11 * MINUTE)
    else:
        board, first, second = await world.duel(player, world.cat, rules="grid")
        await (world.finish(board, first, second) if ending == "win" else player.resign(board))
    await world.restart()  # With its tidying.
    before = await shots_in(world)
    for looked_at in ("fleet", "resign", "status"):
        answer = await player.slash(command, **{"square": "B4"} if command == "fire" else {})
        assert answer.ephemeral
        assert "That game is over" in answer.text
        await player.slash(looked_at)
    verb = "Fire B4 in" if command == "fire" else "Play"
    assert list(answer.buttons) == [f"{verb} 1", f"{verb} 2"]
    assert await shots_in(world) == before
    assert (await world.match(other)).hints == 0


async def two_duels(world):
    """Ann is to fire in both, and last played Bob, after Cat's turn came and before it ended."""
    boards = []
    for rival in (world.cat, world.bob):
        board, first, _ = await world.duel(
            world.ann, rival, rules="grid", pace="daily", extra_shot=False
        )
        for player in (rival, world.ann)[first is world.ann :]:
            await player.fire(board, "A1")
        boards.append(board)
    return boards


@pytest.mark.postgres_too
async def test_after_a_ping_from_another_duel_a_typed_shot_asks_once_and_is_kept(world):
    with_cat, with_bob = await two_duels(world)
    ids = with_bob.game_id, with_cat.game_id
    await world.bob.fire(with_bob, "G7")
    await world.cat.fire(with_cat, "G7")
    before = await shots_in(world)
    question = await world.ann.slash("fire", square="b 4")
    assert list(question.buttons) == ["Fire B4 in 1", "Fire B4 in 2"]
    assert await shots_in(world) == before
    await world.restart()
    board = await world.ann.click(question, "Fire B4 in 1")
    await world.bob.fire(board, "G6")
    await world.ann.slash("fire", square="C4")
    after = await shots_in(world)
    assert after[ids[0]].endswith("B4 G6 C4")
    assert after[ids[1]] == before[ids[1]]


async def test_a_shot_out_of_turn_names_the_duel_that_is_waiting(world):
    with_cat, _ = await two_duels(world)
    await world.cat.fire(with_cat, "G7")
    answer = await world.ann.slash("fire", square="B4")
    assert "`2.` **ann** vs **cat**" in answer.text
    assert list(answer.buttons) == ["Fire B4 in 1", "Fire B4 in 2"]
    assert "🔵 B4: " in (await world.ann.click(answer, "Fire B4 in 2")).text


async def test_a_square_typed_after_a_duels_end_answers_training_only_if_chosen(world):
    board, first, second = await world.duel(rules="grid", pace="daily")
    await first.slash("train")
    square, *_ = await first.suggestions("")
    await second.resign(board)
    question = await first.slash("fire", square=square)
    assert (await world.dump())["trainees"][0]["answer"] is None
    assert "Next" in (await first.click(question, f"Fire {square} in 1")).buttons


async def test_board_in_a_raid_shows_the_raid(world):
    await world.ann.slash("raid")
    for player in (world.ann, world.bob):
        panel = await player.slash("board")
        assert "**Raid**" in panel.text
        assert "A" in panel.buttons
    await world.bob.slash("fire", square="B4")
    await world.pass_time(3)
    assert "bob fired at B4" in world.public()[0].text


async def test_in_training_commands_act_on_the_position_and_cost_no_game_anything(world):
    board = await world.ann.start()
    await world.ann.slash("train")
    assert "The fleet:" in (await world.ann.slash("status")).text
    assert list((await world.ann.slash("hint")).buttons) == ["Play 1"]
    square, *_ = await world.ann.suggestions("")
    assert "Training" in (await world.ann.slash("fire", square=square)).text
    assert "answered that" in (await world.ann.slash("fire", square=square)).text
    match = await world.match(board)
    assert (match.shots_fired, match.hints) == (0, 0)


async def test_a_rematch_being_challenged_and_another_channel_interrupt_nobody_who_types(world):
    board, first, second = await world.duel(rules="grid", extra_shot=False)
    await world.finish(board, first, second)
    await second.click(board, "Rematch")
    await first.click(board, "Rematch")
    await second.slash("board")
    await world.cat.slash("challenge", opponent=second.actor)
    assert "B4: " in (await second.slash("fire", square="B4")).text
    await world.cat.win(await world.cat.start(rules="grid"))
    await world.cat.at(world.guild.create_text_channel("other")).slash("daily")
    assert "daily #1" in (await world.cat.slash("fire", square="B4")).text


async def test_a_private_game_stays_private_until_a_public_one_is_asked_for(world):
    panel = await world.ann.slash("new", private=True)
    again = await world.press(world.ann, await world.ann.slash("help"), "sb:open:0:0:computer")
    assert "🔒 private" in panel.text
    assert "🔒 private" in again.text
    assert "🔒 private" in (await world.ann.slash("new", level="easy")).text
    assert "shown in the channel" in (await world.ann.slash("new", private=False)).text


async def test_the_waiting_player_cannot_take_the_movers_keypad_away(world):
    _, mover, waiting = await world.duel(rules="grid")
    board = await waiting.slash("board")
    assert (await waiting.slash("board")).ephemeral
    await mover.click(board, "A")
    await waiting.slash("board")
    await waiting.click(await waiting.slash("games"), "Play 1")
    await world.press(waiting, board, f"sb:column:{board.game_id}:9:B")
    await waiting.click(await waiting.slash("settings"), "Text mode: turn on")
    await world.pass_time(5)
    assert [one.id for one in world.public()] == [board.id]
    assert "fired at A1" in (await mover.click(board, "A1")).text


@pytest.mark.parametrize("typed", ["A2,B2,c", "a2 b2 c", "A2;B2/C", "A2B2C"])
async def test_a_salvos_last_square_is_suggested_after_any_separator(world, typed):
    await world.ann.start(rules="grid", salvo=True)
    assert await world.ann.suggestions(typed) == [typed.upper() + str(row) for row in range(1, 8)]
