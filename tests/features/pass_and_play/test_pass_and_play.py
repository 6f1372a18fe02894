import pytest

from seabattle.engine import format_fleet
from tests.support.bot.games import is_cover
from tests.support.bot.world import HOUR, ships, water


@pytest.mark.postgres_too
async def test_a_whole_game_in_one_private_message_with_a_cover_between_turns(world):
    ann = world.ann
    screen = await ann.slash("pass-and-play")
    assert screen.ephemeral
    assert "Player 1, place" in screen.text
    await ann.click(screen, "Start battle")
    assert is_cover(screen, 2)
    await ann.click(screen, "I'm Player 2")
    await ann.click(screen, "Shuffle")
    await ann.click(screen, "Start battle")
    match = await world.match(screen)
    for hit, miss in zip(ships(match, 1), water(match, 0), strict=False):
        for player, square in ((1, hit), (2, miss)):
            if "wins" not in screen.text:
                assert is_cover(screen, player)
                await ann.click(screen, f"I'm Player {player}")
                await ann.fire(screen, square)
    assert "Player 1 wins" in screen.text
    assert len(world.channel.history(viewer=ann.actor)) == 1
    assert world.public() == []
    assert "No finished games" in (await ann.summary()).text
    review = await ann.click(screen, "Review Player 2")
    assert "Player 2 fired 16 shots" in (await ann.click(review, "Summary")).text


async def test_reopening_or_a_stale_click_shows_only_the_cover(world):
    ann = world.ann
    screen = await ann.slash("pass-and-play", rules="grid", extra_shot=False)
    await ann.click(screen, "I'm Player 1")
    stale = [screen.buttons[label]["custom_id"] for label in ("A", "My fleet", "Status")]
    for label in ("My fleet", "Status"):
        assert (await ann.click(screen, label)).id == screen.id
        await ann.click(screen, "Back")
    await ann.type(screen, "A1")
    for custom_id in stale:
        assert is_cover(await world.press(ann, screen, custom_id), 2)
    await world.restart()
    screen = await ann.slash("pass-and-play")
    assert is_cover(screen, 2)
    await ann.click(screen, "I'm Player 2")
    await ann.resign(screen)
    assert "Player 2 resigned" in screen.text


async def test_commands_do_not_reach_past_it_to_the_daily(world):
    ann = world.ann
    daily = await ann.slash("daily")
    await ann.slash("pass-and-play")
    assert is_cover(await ann.slash("pass-and-play", rules="grid"), 1)
    assert "its own buttons" in (await ann.slash("fire", square="B4")).text
    assert (await world.match(daily)).shots_fired == 0
    assert is_cover(await ann.slash("board"), 1)
    assert "Called off" in (await ann.click(await ann.slash("resign"), "Yes, resign")).text


async def at_player_ones_turn(world):
    screen = await world.ann.slash("pass-and-play", rules="grid", extra_shot=False)
    return await world.ann.click(screen, "I'm Player 1")


async def test_keeping_playing_after_the_resign_command_leaves_one_message(world):
    await at_player_ones_turn(world)
    question = await world.ann.slash("resign")
    assert "Pass and play" in question.text
    await world.ann.click(await world.ann.click(question, "Keep playing"), "I'm Player 1")
    await world.ann.fire(question, "A1")
    (only,) = world.private(world.ann)
    assert is_cover(only, 2)


@pytest.mark.parametrize("command", ["board", "pass-and-play", "resign"])
@pytest.mark.parametrize("lost_by", ["waiting", "restarting"])
async def test_a_fleet_that_cannot_be_taken_off_the_screen_must_be_dismissed(
    world, command, lost_by
):
    screen = await at_player_ones_turn(world)
    for player in (2, 1):
        await world.ann.click(await world.ann.fire(screen, "A1"), f"I'm Player {player}")
    await (world.pass_time(HOUR) if lost_by == "waiting" else world.restart())
    answer = await world.ann.slash(command)
    if command == "resign":
        await world.ann.click(answer, "Keep playing")
    assert "Dismiss message" in answer.text
    assert list(answer.buttons) == ["I've dismissed it"]
    assert is_cover(await world.ann.click(answer, "I've dismissed it"), 1)
    assert "A" in (await world.ann.click(answer, "I'm Player 1")).buttons


async def test_playing_on_in_an_older_message_removes_the_newer_one(world):
    old = await world.ann.slash("pass-and-play", rules="grid")
    await world.restart()
    await world.ann.click(await world.ann.slash("board"), "I'm Player 1")
    await world.ann.click(old, "I'm Player 1")
    assert [message.id for message in world.private(world.ann)] == [old.id]


async def test_other_rules_ask_before_giving_up_a_game_that_has_been_touched(world):
    await world.ann.click(await world.ann.slash("pass-and-play"), "Start battle")
    question = await world.ann.slash("pass-and-play", rules="grid")
    assert "Classic" in question.text
    assert "start a new one?" in question.text
    new = await world.ann.click(question, "Yes, resign and start")
    assert "Grid" in new.text
    assert is_cover(new, 1)


async def test_the_export_holds_neither_fleet_until_the_game_is_over(world):
    screen = await at_player_ones_turn(world)
    fleets = [format_fleet(fleet) for fleet in (await world.match(screen)).game.fleets]
    await world.ann.fire(screen, "A1")
    during = (await world.ann.slash("data")).files[0][0].decode()
    await world.ann.resign(await world.ann.click(screen, "I'm Player 2"))
    after = (await world.ann.slash("data")).files[0][0].decode()
    assert [(fleet in during, fleet in after) for fleet in fleets] == [(False, True)] * 2
