"""Group chats, and servers that a member has brought the app to."""

import json

import pytest

from seabattle.privacy import retention
from tests.support.bot.private_duels import PAUSE
from tests.support.bot.world import DAY, HOUR, MINUTE


@pytest.fixture(params=["group_chat", "guest_server"])
def away(request, world):
    channel = getattr(world, request.param)()
    return channel, world.ann.at(channel), world.bob.at(channel)


async def test_a_duel_is_unrated_played_by_buttons_and_outside_every_table(world, away):
    channel, ann, bob = away
    board = await ann.slash("challenge", opponent=bob.actor, rules="grid", rated=True)
    assert "unrated" in board.text
    assert "no pings" in board.text
    await bob.click(board, "Accept")
    more = await bob.click(board, "More")
    assert list(more.buttons) == ["Show board", "Settings", "Help", "My data"]
    assert "Text mode" in (await bob.click(more, "Settings")).text
    assert json.loads((await bob.click(more, "My data")).files[0][0])["games"]
    board = await bob.click(more, "Show board")
    await world.finish(board, bob, ann)
    assert "bob wins" in board.text
    assert "📈" not in board.text
    assert "Duels outside servers" in (await bob.page("stats", "Duels")).text
    assert "Duels" not in (await world.bob.summary()).text
    assert "belong to servers" in (await ann.slash("leaderboard")).text

    await ann.click(board, "Rematch")
    await bob.click(board, "Rematch")
    assert "to fire" in world.public(channel)[-1].text
    assert "Play" in board.buttons
    stored = await world.dump()
    assert stored["servers"] == stored["members"] == []


async def test_an_overdue_duel_is_settled_at_the_next_click_even_after_a_restart(world, away):
    channel, *players = away
    board, first, second = await world.duel(*players, rules="grid", extra_shot=False, pace="daily")
    await first.fire(board, "A1")
    await world.pass_time(PAUSE)
    (ping,) = world.public(channel)[1:]
    assert ping.pings == [second.id]
    await world.restart()
    for hours in (21, 5):
        await world.pass_time(hours * HOUR)
    assert "to fire" in board.text
    assert len(world.public(channel)) == 2
    await second.click(board, "B")
    assert "ran out of time" in board.text
    assert "Rematch" in board.buttons


async def test_a_live_duel_is_reminded_and_ended_with_the_last_taps_token(world, away):
    channel, *players = away
    board, first, second = await world.duel(*players, rules="grid", extra_shot=False)
    await first.fire(board, "A1")
    await world.pass_time(95)
    assert world.public(channel)[-1].pings == [second.id]
    await world.pass_time(35)
    assert "ran out of time" in board.text


async def test_a_lapsed_challenge_shows_as_that_to_whoever_taps_it(world, away):
    _, ann, bob = away
    board = await ann.challenge(pace="daily")
    await world.pass_time(DAY + MINUTE)
    assert "Accept" in board.buttons
    assert "closed" in (await bob.click(board, "Accept")).text
    assert "Try again" in board.buttons


async def test_solo_games_count_for_the_member_and_are_never_erased_as_a_kick(world, away):
    _, ann, bob = away
    await ann.win(daily := await ann.slash("daily"))
    assert "All sunk" in daily.text
    assert "in this server" not in daily.text
    await ann.win(await ann.start(rules="grid"))
    await world.finish((await world.duel(ann, bob, rules="grid"))[0], ann, bob)
    await world.pass_time(MINUTE)
    before = (await world.dump())["games"]
    for _ in range(2):
        await world.pass_time(400 * DAY)
        await retention.tidy(world.context, {world.guild.id})
    stored = await world.dump()
    assert stored["games"] == before
    assert len(before) == 3
    assert {row["guild_id"] for row in stored["scores"] + stored["records"]} == {0}
