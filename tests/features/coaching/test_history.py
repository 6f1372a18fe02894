import re

import pytest

from tests.support.bot.world import HOUR, water


async def short_game(player, **options):
    """One miss, and then a resignation."""
    board = await player.start(**{"rules": "grid", "level": "easy"} | options)
    await player.fire(board, water(await player.world.match(board), 1)[0])
    await player.resign(board)
    await player.world.pass_time(HOUR)
    return board


def ended(shown):
    return re.findall(r"<t:(\d+):f>", shown.text)


async def test_finished_games_page_newest_first_and_each_opens_its_own_review(world):
    ann = world.ann
    assert "Finished games" not in (await ann.slash("games")).buttons
    await short_game(ann, level="hard")
    for _ in range(5):
        await short_game(ann)
    await ann.start()
    page = await ann.click(await ann.slash("games"), "Finished games")
    newest = ended(page)
    assert page.ephemeral
    assert "Page 1 of 2" in page.text
    assert "Hard" not in page.text
    assert newest == sorted(set(newest), reverse=True)
    assert len(newest) == 5

    await world.restart()
    await ann.click(page, "Next")
    assert page.enabled == ["Review 6", "Previous", "Open games"]
    assert "Lost" in page.text
    assert "accuracy" not in page.text
    review = await ann.click(page, "Review 6")
    assert review.ephemeral
    assert "Hard" in review.content
    assert "ann resigned" in review.content
    assert ended(review) == ended(page) < newest[-1:]

    await ann.click(page, "Previous")
    await ann.click(page, "Next")
    await ann.click(review, "Summary")
    assert re.search(r"Accuracy (\d+%)", review.text)[1] in page.text
    stolen = await world.press(world.bob, page, page.buttons["Previous"]["custom_id"])
    assert "belongs to someone else" in stolen.text
    assert "Finished games" in (await ann.click(page, "Open games")).buttons


@pytest.mark.postgres_too
async def test_a_damaged_game_is_listed_as_such_and_hides_no_other(world):
    good, bad = await short_game(world.ann), await short_game(world.ann)
    await world.overwrite(bad, shots="nonsense")
    page = await world.ann.slash("games")
    assert "can't read" in page.text
    assert "`/seabattle play`" in page.text
    assert list(page.buttons) == ["Review 2"]
    assert page.game_id == good.game_id


async def test_a_spectator_reviews_either_side_of_a_public_duel_once_it_is_over(world):
    cat = world.cat
    board, loser, winner = await world.duel(rules="grid")
    review_id = f"sb:review:{board.game_id}:0:"
    assert "someone else's" in (await world.press(cat, board, review_id)).text
    await world.finish(board, winner, loser)
    review = await cat.click(board, "Review")
    assert review.ephemeral
    assert f"{winner.actor.name}'s shots" in review.content
    assert review.files
    assert not any("Your fleet" in alt for _, alt in review.files)

    await cat.click(await cat.slash("settings"), "Text mode: turn on")
    await cat.click(review, f"Review {loser.actor.name}")
    assert not review.files
    assert f"{loser.actor.name} fired 1 shot" in (await cat.click(review, "Summary")).text

    await loser.click(await loser.slash("settings"), "Leaderboards: turn off")
    for reader in (cat, winner):
        side = (await world.match(board)).players.index(loser.id)
        assert "private" in (await world.press(reader, board, f"{review_id}{side}")).text
    assert "Best moment" in (await loser.click(board, "Review")).text

    elsewhere = cat.at(world.guild.create_text_channel("other"))
    refused = await world.press(elsewhere, await elsewhere.slash("help"), review_id)
    assert "someone else's" in refused.text


async def test_nobody_else_reviews_a_private_game_or_a_daily(world):
    ann, cat = world.ann, world.cat
    private, daily = await ann.slash("new", rules="grid", private=True), await ann.slash("daily")
    message = await cat.slash("help")
    for board in (private, daily):
        await ann.win(board)
        for side in ("", "0", "1"):
            answer = await world.press(cat, message, f"sb:review:{board.game_id}:0:{side}")
            assert "someone else's" in answer.text
            assert not answer.files
