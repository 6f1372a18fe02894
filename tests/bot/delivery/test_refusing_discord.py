"""Duels and boards while Discord refuses the bot's own requests."""

import time
from types import SimpleNamespace

from bot.runtime import scheduler
from tests.bot.features.test_duels import miss, others
from tests.bot.world import HOUR, MINUTE


async def test_nobody_forfeits_until_their_reminder_has_gone_out(world):
    board, first, second = await world.duel(rules="grid")
    await miss(world, board, first)
    world.env.inject_error("POST", "/channels/*", status=503, times=None)
    for _ in range(10):
        await world.pass_time(MINUTE)
    assert not (await world.match(board)).is_over
    world.env.backend.faults.pop()
    await world.pass_time(21)
    assert [message.pings for message in others(world, board)] == [[second.id]]
    world.env.inject_error("POST", "/channels/*", status=503)
    await world.pass_time(MINUTE)
    await world.pass_time(MINUTE)
    assert ["ran out of time" in message.text for message in world.public()] == [True, True]


async def test_time_that_the_process_was_frozen_is_given_back(world, monkeypatch):
    board, first, _ = await world.duel(rules="grid")
    await miss(world, board, first)
    await world.pass_time(95)
    later = SimpleNamespace(
        perf_counter=lambda: time.perf_counter() + HOUR, monotonic=time.monotonic
    )
    monkeypatch.setattr(scheduler, "time", later)
    await world.pass_time(HOUR)
    assert not (await world.match(board)).is_over
    await world.pass_time(MINUTE)
    assert "ran out of time" in board.text


async def test_a_duel_can_be_played_in_a_channel_that_the_bot_cannot_see(world):
    channel = world.channel_denying("view_channel")
    ann, bob = world.ann.at(channel), world.bob.at(channel)
    warning = await ann.slash("challenge", opponent=bob.actor, pace="daily")
    assert warning.ephemeral and "View Channel" in warning.text
    (waiting,) = world.public(channel)
    await bob.click(await bob.click(waiting, "Accept"), "Start battle")
    await world.pass_time(HOUR)
    board = await ann.click(await ann.click(waiting, "My fleet"), "Start battle")
    assert not board.ephemeral and "to fire" in board.text
    for seconds in (21 * HOUR, 4 * HOUR):
        await world.pass_time(seconds)
    assert "to fire" in board.text
    assert "is over" in (await ann.click(board, "A")).text
    assert "void" in board.text


async def test_names_stay_text_when_alt_text_stands_in_for_a_picture(world):
    channel = world.channel_denying("attach_files")
    player = world.join("odd", channel=channel, nick="[a](b) ||c")
    board = await player.start(rules="grid")
    await world.pass_time(HOUR)
    await player.click(await player.slash("hint"), (await player.slash("hint")).enabled[0])
    assert not board.files and "afloat" in board.text
    assert "[a](b)" not in board.text and "||" not in board.text


async def test_a_private_board_shows_a_shot_whose_answer_failed(world):
    board = await world.ann.slash("daily")
    await world.ann.click(board, "B")
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await world.ann.actor.click(board, label="B2")
    assert "1 shot so far" in board.text
