"""Practising Sonar, and Sonar as an open hunt."""

import pytest

from seabattle.engine import SONAR, UnknownRules
from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.events import opening
from seabattle.model import Member, NewGame, Place
from seabattle.play import lobby
from tests.support.bot.sonar import certain_square, practise, sink
from tests.support.bot.world import DAY
from tests.support.sonar_solver import EVERY_REASON, is_solved_by

LESSON = "Each number counts the ship squares"


@pytest.mark.postgres_too
async def test_hints_alone_sink_a_hard_fleet_without_a_miss_and_it_counts_in_no_table(world):
    ann = world.ann
    board = await practise(ann, "hard")
    assert board.ephemeral
    assert LESSON in board.text
    for _ in range(17):
        hint = await ann.click(board, "Hint")
        board = await ann.click(hint, f"Fire at {certain_square(hint.text)}")
    assert "All sunk in 17 shots" in board.text
    assert "17 hints" in board.text
    assert "Perfect Sonar" not in board.text
    assert not any((await world.dump("scores", "records", "streaks")).values())
    assert world.public() == []
    assert LESSON not in (await ann.click(board, "New: Easy")).text


async def test_one_game_is_kept_until_another_level_is_asked_for_or_a_day_passes(world):
    ann = world.ann
    first = await practise(ann)
    assert "Easy" in first.text
    await ann.type(first, "E5")
    await world.restart()
    assert (await practise(ann)).game_id == (await practise(ann, "easy")).game_id == first.game_id
    assert "needs no resigning" in (await ann.slash("resign")).text
    second = await practise(ann, "medium")
    assert "Medium" in second.text
    assert (await world.match(first)).is_over
    assert "Sonar practice" in (await ann.slash("games")).text
    await world.pass_time(DAY)
    assert "New: Medium" in (await ann.click(second, "A")).buttons
    assert (await world.dump())["careers"] == []
    assert "Easy, Medium and Hard" in (await practise(ann, "nemesis")).text


async def test_a_review_explains_every_miss_on_both_front_ends(world):
    ann = world.ann
    await world.serve_page()
    tab = await ann.open_board(board := await practise(ann, "medium"))
    assert LESSON in tab.scene["prompt"]
    await sink(ann, board, misses=8)
    page = await ann.click(await ann.click(board, "Review"), "Mistakes")
    told = [page.text]
    while "Next" in page.enabled:
        told.append((await ann.click(page, "Next")).text)
    steps = (await tab.do("review", game=(await world.match(tab.scene["id"])).id))["steps"]
    assert len(told) == 8
    for number, text in enumerate(told):
        assert f"Shot {number + 1} " in text
        assert "was certainly a ship." in steps[number]["text"]
        assert steps[number]["text"] in text.replace("**", "")


async def test_a_hint_on_the_page_gives_one_square_and_not_the_solution(world):
    await world.serve_page()
    tab = await world.ann.open_board(await world.ann.start())
    scene = await tab.do("sonar", level="hard")
    hint = await tab.do("hint", game=scene["id"])
    assert sum(map(bool, hint["heat"]["chances"])) <= 1
    await tab.fire(certain_square(hint["text"]))
    assert tab.scene["waters"][1]["shots"] == [[*hint["heat"]["best"], 1]]


async def test_a_sonar_hunt_is_fair_whether_it_is_dealt_at_once_or_shuffled(world):
    post = await world.ann.slash("hunt", rules="sonar")
    assert "Sonar" in post.text
    board = await world.bob.click(post, "Join the hunt")
    assert LESSON in board.text
    assert is_solved_by((await world.match(board)).game.fleets[1], EVERY_REASON)
    assert "Place **1** of 1" in (await sink(world.bob, board)).text
    panel = await world.cat.slash("hunt", rules="sonar", own_fleet=True)
    for _ in range(4):
        assert is_solved_by((await world.match(panel)).game.fleets[0], EVERY_REASON)
        await world.cat.click(panel, "Shuffle")


async def test_no_game_in_which_both_sides_fire_takes_sonars_rules(context):
    place = Place(1, 2)
    with pytest.raises(UnknownRules, match="Nobody fires back"):
        await lobby.start(context, Member(3, "ann"), place, NewGame(COMPUTER_MODE, SONAR))
    for kind in ("raid", "arena", "tournament"):
        with pytest.raises(UnknownRules, match="Nobody fires back"):
            opening.plan(context, kind, place, SONAR)


async def test_practice_is_in_the_rules_menu_of_play_the_computer_and_changes_no_usual_game(world):
    ann = world.ann
    panel = await ann.click(await ann.slash("play"), "Play the computer")
    assert LESSON in (await ann.select(panel, "sonar")).text
    assert "Classic" in (await ann.click(await ann.slash("play"), "Play the computer")).text
