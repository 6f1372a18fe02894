"""What a game says and offers, in Discord and on the page alike."""

import re

import pytest

from renderers import describe_chart
from seabattle.engine import TEN, Chart
from seabattle.locales import available, in_language
from tests.support.bot.world import water


@pytest.fixture
async def world(world):
    await world.serve_page()
    return world


async def miss(world, player, board):
    match = await world.match(board)
    await player.fire(board, water(match, 1 - match.game.turn)[0])


async def test_review_is_offered_only_to_those_who_would_get_one(world):
    board, first, second = await world.duel()
    await miss(world, first, board)
    fired, silent, watcher = [await one.open_board(board) for one in (first, second, world.cat)]
    await second.resign(board)
    assert "wins" in board.text
    assert "Review" not in board.buttons
    await silent.do("open", subject=silent.scene["subject"])
    assert "Review" not in silent.labels
    for tab in (fired, watcher):
        await tab.do("open", subject=tab.scene["subject"])
        assert (await tab.press("Review"))["type"] == "review"

    await first.click(await first.slash("settings"), "Leaderboards: turn off")
    await watcher.do("open", subject=silent.scene["subject"])
    assert "Review" not in watcher.labels


async def test_a_loser_who_never_had_a_turn_gets_the_winners_review(world):
    board, winner, loser = await world.duel(rules="grid")
    await world.finish(board, winner, loser)
    assert f"These are {winner.actor.name}'s shots" in (await loser.click(board, "Review")).text


async def test_a_watcher_is_told_so_and_is_offered_no_review_of_a_solo_game(world):
    board = await world.ann.start()
    tab = await world.cat.open_board(board)
    assert tab.scene["prompt"] == "👀 Watching · ann to fire."
    await miss(world, world.ann, board)
    await world.ann.resign(board)
    assert "Review" in board.buttons
    await tab.do("open", subject=tab.scene["subject"])
    assert tab.labels == ["Menu"]


async def test_a_result_says_whose_shots_it_counts(world):
    board, loser, winner = await world.duel(rules="grid")
    tab = await loser.open_board(board)
    await world.finish(board, winner, loser)
    assert f"{winner.actor.name}: 9 shots" in board.text
    scene = await tab.do("open", subject=tab.scene["subject"])
    assert scene["result"][:2] == ["You lost", "Your fleet is sunk. You were 9 hits from winning."]
    assert scene["tally"]["Shots"] == scene["tally"]["Misses"]


@pytest.mark.parametrize(("pace", "told"), [("live", "2 min a turn"), ("daily", "1 d a turn")])
async def test_a_challenge_gives_its_pace_on_both_front_ends(world, pace, told):
    tab = await world.bob.open_board(await world.bob.start())
    challenge = await world.ann.challenge(opponent=world.bob.actor, pace=pace)
    assert told in challenge.text
    assert told in (await tab.do("open", subject=f"g{challenge.game_id}"))["prompt"]


async def test_a_setting_says_what_its_present_state_means(world):
    settings = await world.ann.slash("settings")
    assert "on** · others can see your results" in settings.text
    await world.ann.click(settings, "Leaderboards: turn off")
    assert "off** · you are left out of tables" in settings.text
    assert "others can see" not in settings.text


@pytest.mark.parametrize("language", available())
def test_a_read_out_writes_every_counted_ship_in_one_case(language):
    with in_language(language):
        listed = describe_chart(Chart(TEN, ()), "").split(". ")[1]
    initials = re.findall(r"\d (\w)", listed)
    assert [one.isupper() for one in initials] == [True] * 3
