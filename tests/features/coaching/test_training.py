import json

import pytest

from seabattle.ai import chances
from seabattle.ai.review.exercises import right_answers
from seabattle.features.coaching import training
from tests.support.bot.world import DAY

FLEET = "A1-A5 C1-F1 C8-E8 E5-G5 J9-J10"


async def position(player):
    return (await training.current(player.world.context, player.id)).position


async def best(player):
    return right_answers(chances(await position(player)))[0]


async def worst(player):
    chart = await position(player)
    return min(chart.open_water, key=chances(chart).get)


async def game_with_a_blunder(player):
    """It hits a ship twice in the middle, and then fires far away."""
    board = await player.start(level="easy")
    await player.world.rig(board, 1, FLEET)
    for square in ("E5", "F5", "H10"):
        await player.type(board, square)
    await player.resign(board)
    return board


async def test_a_run_grows_by_keypad_and_typing_survives_a_restart_and_ends_at_a_mistake(world):
    ann = world.ann
    shown = await ann.slash("train")
    assert shown.ephemeral
    assert len(shown.files) == 1
    assert "%" not in shown.text + shown.files[0][1]
    await ann.click(shown, "A" if "A" in shown.enabled else "B")
    await ann.click(shown, "Back")
    await ann.fire(shown, square := await best(ann))
    assert "Right" in shown.text
    assert "Run 1 · best run 1" in shown.text
    assert list(shown.buttons) == ["Next"]
    assert f"{square}" in shown.files[0][1]

    await world.restart()
    await ann.click(shown, "Next")
    await ann.type(shown, str(await best(ann)).lower())
    assert "Run 2 · best run 2" in shown.text
    await ann.click(shown, "Next")
    square = await best(ann)
    await ann.fire(shown, await worst(ann))
    assert f"Best was **{square}**" in shown.text
    assert "Run 0 · best run 2" in shown.text
    assert not world.public()


@pytest.mark.postgres_too
async def test_no_double_tap_old_message_or_fresh_command_adds_to_a_run(world):
    ann = world.ann
    one = await ann.slash("train")
    first, square = await position(ann), str(await best(ann))
    other = await ann.slash("train")
    assert await position(ann) == first
    for message in (one, other):
        await ann.click(message, square[0])
    answer = one.buttons[square]["custom_id"]
    world.burst((ann, one, answer), (ann, one, answer), (ann, other, answer))
    await world.env.settle()
    assert "Run 1 ·" in one.text
    assert "Run 1 ·" in other.text

    await world.double_tap(ann, one, "Next")
    second = await position(ann)
    await ann.click(other, "Next")
    assert await position(ann) == second != first
    await world.pass_time(60)
    stale = answer.removesuffix(square) + str(await best(ann))
    assert "Which square" in (await world.press(ann, other, stale)).text
    assert "Run 1 · best run 1" in other.text
    assert "someone else" in (await world.press(world.bob, one, answer)).text


async def test_in_text_mode_bad_input_is_explained_and_costs_nothing(world):
    ann = world.ann
    await ann.click(await ann.slash("settings"), "Text mode: turn on")
    shown = await ann.slash("train")
    tried = (await position(ann)).shots[0].square
    assert not shown.files
    assert (await ann.type(shown, "status")).text in shown.text
    assert "no column K" in (await ann.type(shown, "K1")).text
    assert "already" in (await ann.type(shown, str(tried))).text
    await ann.type(shown, str(await best(ann)))
    assert "Run 1" in shown.text
    assert "Other likely squares" in shown.text
    assert not shown.files


async def test_own_mistakes_come_first_once_each_and_an_equal_square_counts(world):
    ann = world.ann
    await game_with_a_blunder(ann)
    shown = await ann.slash("train")
    chart = await position(ann)
    assert "your own games" in shown.text
    assert [str(one.square) for one in chart.shots] == ["E5", "F5"]
    _, as_good = right_answers(chances(chart))
    await ann.fire(shown, as_good)
    assert "is as good as" in shown.text
    assert "the hit at" in shown.text
    assert "Run 1" in shown.text
    await ann.click(shown, "Next")
    assert "your own games" not in shown.text
    assert "Which square" in shown.text


@pytest.mark.postgres_too
async def test_a_salvo_game_gives_the_position_from_before_the_whole_salvo(world):
    ann = world.ann
    board = await ann.start(level="easy", salvo=True)
    await world.rig(board, 1, FLEET)
    for salvo in ("E5 F5 B10", "J1 J3 D10 G8 H10"):
        await ann.type(board, salvo)
    await ann.resign(board)
    shown = await ann.slash("train")
    assert "your own games" in shown.text
    assert len((await position(ann)).shots) == 3
    await ann.fire(shown, await best(ann))
    assert "Right" in shown.text


async def test_a_daily_gives_no_position_until_its_day_is_over_everywhere(world):
    ann = world.ann
    board = await ann.slash("daily")
    await world.rig(board, 1, FLEET)
    for square in ("E5", "F5", "H10"):
        await ann.type(board, square)
    await ann.win(board)
    await ann.click(board, "Review")
    for is_own, others_see in ((False, False), (False, False), (True, True)):
        shown = await ann.slash("train")
        assert ("your own games" in shown.text) == is_own
        stats = await world.cat.page("stats", "Accuracy", player=ann.actor)
        assert ("%" in stats.text) == others_see
        await ann.fire(shown, await best(ann))
        await world.pass_time(DAY)


async def test_accuracy_and_training_are_exported_and_deleted(world):
    board, first, second = await world.duel(rules="grid")
    await world.finish(board, second, first)
    ann, bob = world.ann, world.bob
    for player in (ann, bob):
        await player.click(board, "Review")
    shown = await ann.slash("train")
    await ann.type(shown, str(await best(ann)))
    data = await ann.slash("data")
    exported, (before,) = json.loads(data.files[0][0]), (await world.dump())["games"]
    assert exported["trainees"][0]["best_run"] == 1
    assert exported["games"][0]["accuracy"] == before["accuracy_0"] is not None
    assert str(before["accuracy_1"]).encode() not in data.files[0][0]

    await ann.click(await ann.click(data, "Delete my data"), "Yes, delete")
    assert "no longer stored" in (await ann.click(shown, "Next")).text
    assert not [one for one in (await bob.click(board, "Review")).buttons if "Review" in one]
    left = await world.dump()
    (game,) = left["games"]
    assert left["trainees"] == []
    assert game["accuracy_0"] is game["costliest_0"] is None
    assert game["accuracy_1"] == before["accuracy_1"]
