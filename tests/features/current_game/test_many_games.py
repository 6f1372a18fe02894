"""Several duels at once, the list of games, and the Play button."""

import pytest

from tests.support.bot.private_duels import PAUSE
from tests.support.bot.world import HOUR

SLOW = {"rules": "grid", "extra_shot": False, "pace": "daily"}


async def test_duels_sit_beside_each_other_and_a_game_against_the_computer(world):
    ann = world.ann
    solo = await ann.start(rules="grid")
    duels = [await world.duel(ann, other, **SLOW) for other in (world.bob, world.bob, world.cat)]
    for board, first, _ in duels:
        await first.fire(board, "A1")
    await ann.fire(solo, "B2")
    assert "the computer" in (await ann.slash("fire", square="C3")).text
    assert [(await world.match(board)).shots_fired for board, *_ in duels] == [1, 1, 1]


@pytest.mark.postgres_too
async def test_the_list_puts_your_turn_first_and_leads_to_every_board(world):
    ann, other = world.ann, world.guild.create_text_channel("other")
    assert "no open games" in (await ann.slash("games")).text
    await ann.slash("challenge", opponent=world.cat.actor)
    far, first, _ = await world.duel(ann.at(other), world.bob.at(other), **SLOW)
    if first.id != ann.id:
        await first.fire(far, "A1")
    await world.pass_time(60)
    await ann.at(other).slash("new", private=True, rules="grid")
    await world.pass_time(60)
    await ann.slash("daily")

    listed = await ann.slash("games")
    entries = [line for line in listed.text.splitlines() if line.startswith("`")]
    assert listed.ephemeral
    assert listed.text.count("<t:") == 4
    assert ["Your turn" in one for one in entries] == [True, True, True, False]
    assert "**bob**" in entries[0]
    assert "the computer" in entries[1]
    assert "**cat**" in entries[3]
    assert listed.buttons["Go to 1"]["url"].endswith(f"/{other.id}/{far.id}")
    assert "Accept" in (await ann.click(listed, "Play 4")).buttons
    board = await ann.click(listed, "Play 2")
    assert board.ephemeral
    assert "A1: " in (await ann.fire(board, "A1")).text
    assert "Your answer" in (await world.cat.slash("games")).text


async def test_a_long_list_has_pages(world):
    for number in range(7):
        await world.ann.at(world.guild.create_text_channel(f"room-{number}")).slash("new")
    listed = await world.ann.slash("games")
    assert "Page 1 of 2" in listed.text
    assert "Previous" not in listed.enabled
    await world.ann.click(listed, "Next")
    assert listed.enabled == ["Go to 6", "Go to 7", "Previous"]


async def test_play_turns_a_ping_into_the_board(world):
    board, first, second = await world.duel(**SLOW)
    await first.fire(board, "A1")
    await world.restart()
    await world.pass_time(PAUSE)
    ping = world.public()[-1]
    assert f"against **{first.actor.name}**" in ping.text
    assert ping.pings == [second.id]
    assert "someone else's" in (await world.cat.click(ping, "Play")).text
    await world.double_tap(second, ping, "Play")
    assert [one.id for one in world.public()] == [ping.id]
    assert ping.files
    await second.fire(ping, "A1")

    await world.pass_time(21 * HOUR)
    live, reminder = world.public()
    assert live.id == ping.id
    assert f"against **{second.actor.name}**" in reminder.text
    await first.slash("board")
    shown = await first.click(reminder, "Play")
    assert "to fire" in shown.text
    assert shown.id == world.public()[-1].id


async def test_play_opens_the_setup_panel_while_fleets_are_placed(world):
    board = await world.ann.challenge(opponent=world.bob.actor, pace="daily")
    await world.bob.click(board, "Accept")
    await world.pass_time(PAUSE)
    panel = await world.ann.click(world.public()[-1], "Play")
    assert panel.ephemeral
    assert "Start battle" in panel.buttons


@pytest.mark.postgres_too
async def test_a_slow_duels_rematch_offer_calls_the_opponent(world):
    ann, bob = world.ann, world.bob
    board, *_ = await world.duel(rules="grid", pace="daily")
    await world.finish(board, ann, bob)
    await ann.click(board, "Rematch")
    offer = world.public()[-1]
    assert "**ann** wants a rematch" in offer.text
    assert offer.pings == [bob.id]
    await bob.click(await bob.click(offer, "Play"), "Rematch")
    assert "Rematch agreed" in offer.text
    assert sum("to fire" in one.text for one in world.public()) == 1


@pytest.mark.postgres_too
async def test_open_challenges_on_the_same_terms_pair_up(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await ann.slash("challenge")
    await ann.slash("challenge")
    await bob.slash("challenge", salvo=True)
    await bob.slash("challenge", rated=False)
    await bob.at(world.guild.create_text_channel("other")).slash("challenge")
    assert all("Accept" in one.buttons for one in world.public())
    panel = await cat.slash("challenge")
    assert panel.ephemeral
    assert "**ann** vs **cat**" in panel.text
    assert ["Accept" in one.buttons for one in world.public()] == [True, True, True, False]


async def test_a_lapsed_challenge_offers_another_try_or_the_computer(world):
    ann, bob = world.ann, world.bob
    direct = await ann.slash("challenge", opponent=bob.actor, rules="grid", salvo=True)
    await world.pass_time(601)
    assert "someone else" in (await world.cat.click(direct, "Try again")).text
    solo = await ann.click(direct, "Play the computer")
    assert "the computer" in solo.text
    assert "Grid · Salvo" in solo.text
    again = await bob.click(direct, "Try again")
    assert again.pings == [ann.id]
    assert "Salvo" in again.text
    assert [one.id for one in world.public()] == [solo.id, again.id]
