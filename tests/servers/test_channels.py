"""Private games, and a server's choices."""

import pytest

from tests.support.bot.servers import choose, switch_threads_on
from tests.support.bot.world import MINUTE, Shown


@pytest.mark.postgres_too
async def test_a_private_game_is_one_message_that_shows_the_players_ships(world):
    ann = world.ann
    board = await ann.slash("new", private=True)
    await ann.click(board, "Start battle")
    assert "Your fleet" in board.files[0][1]
    assert "Carrier" in board.files[0][1]
    await ann.fire(board, "A1")
    assert "My fleet" not in board.buttons
    await ann.click(await ann.click(board, "Resign"), "Keep playing")
    assert [one.id for one in world.private(ann)] == [board.id]
    hint = await ann.click(board, "Hint")
    await ann.click(hint, next(iter(hint.buttons)))
    assert [one.id for one in world.private(ann)] == [hint.id]
    assert "Type" in hint.buttons
    await world.restart()
    board = await ann.slash("fire", square="J10")
    await ann.resign(board)
    assert board.ephemeral
    assert "resigned" in board.text
    assert (await ann.click(board, "Rematch")).ephemeral
    assert world.public() == []


async def test_giving_up_a_game_keeps_what_was_asked_for_the_next(world):
    await world.ann.fire(await world.ann.start(rules="grid"), "A1")
    question = await world.ann.slash("new", rules="grid", salvo=True, private=True)
    board = await world.ann.click(question, "Yes, resign and start")
    assert board.ephemeral
    assert "Fire salvo" in board.buttons


async def test_public_games_keep_to_the_chosen_channels(world):
    ann, games = world.ann, world.guild.create_text_channel("games")
    assert "any channel" in (await world.admin.slash("seabattle-admin settings")).text
    assert games.mention in (await choose(world, "Channels for public games", games)).text
    await world.restart()
    note = await ann.slash("new", rules="grid")
    assert games.mention in note.text
    assert "to fire" in world.private(ann)[0].text
    assert games.mention in (await ann.slash("challenge")).text
    assert world.public() == []
    assert not (await ann.at(games).slash("challenge")).ephemeral

    await world.bot.get_channel(games.id).delete()
    await world.env.settle()
    assert "deleted" in (await world.admin.slash("seabattle-admin check")).text
    assert not (await world.bob.slash("new", rules="grid")).ephemeral


async def test_only_managers_change_the_choices(world):
    panel = await switch_threads_on(world)
    refusal = await world.press(world.ann, panel, panel.buttons["Threads: turn off"]["custom_id"])
    assert "Manage Server" in refusal.text
    assert "duel: on" in panel.text


@pytest.mark.postgres_too
async def test_an_open_challenge_pings_the_role_at_a_limited_rate(world):
    role = world.guild.create_role("sailors", mentionable=True)
    await choose(world, "Role for open challenges", role)
    direct = await world.cat.slash("challenge", opponent=world.bob.actor)
    assert direct.pings == [world.bob.id]
    assert (await world.ann.slash("challenge")).pings == [role.id]
    await world.restart()
    assert (await world.bob.slash("challenge", rules="grid")).pings == []
    await world.pass_time(30 * MINUTE)
    assert (await world.bob.slash("challenge")).pings == [role.id]
    assert "ping nobody" in (await choose(world, "Role for open challenges")).text


@pytest.mark.postgres_too
async def test_each_duel_gets_a_thread_and_its_rematch_stays_there(world):
    ann, bob = world.ann, world.bob
    assert "⚠️" not in (await switch_threads_on(world)).text
    challenge = await ann.slash("challenge", opponent=bob.actor, rules="grid")
    await bob.click(challenge, "Accept")
    assert f"<#{challenge.id}>" in challenge.text
    assert not challenge.buttons
    stored = world.env.backend.messages[challenge.id].values()
    board, ping = (Shown(world.env, one) for one in stored)
    assert sorted(ping.pings) == [ann.id, bob.id]
    assert "Play" in ping.buttons
    await world.finish(board, ann, bob)
    await ann.click(board, "Rematch")
    assert (await bob.click(board, "Rematch")).channel_id == challenge.id
    assert not any(one.buttons for one in world.public())


async def test_without_the_permission_a_duel_stays_in_the_channel_and_check_says_why(world):
    await switch_threads_on(world)
    closed = world.channel_denying("create_public_threads")
    assert (
        "Create Public Threads"
        in (await world.admin.at(closed).slash("seabattle-admin check")).text
    )
    board, first, _ = await world.duel(world.ann.at(closed), world.bob.at(closed), rules="grid")
    assert "A1: " in (await first.fire(board, "A1")).text
    assert board.channel_id == closed.id


async def test_a_refused_thread_costs_nothing(world):
    await switch_threads_on(world)
    world.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    board, first, _ = await world.duel()
    assert "A1: " in (await first.fire(board, "A1")).text
