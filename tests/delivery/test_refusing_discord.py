"""Duels and boards while Discord refuses the bot's own requests."""

import time
from types import SimpleNamespace

import pytest

from seabattle.runtime import scheduler
from tests.support.bot.games import miss, others
from tests.support.bot.world import HOUR, MINUTE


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


@pytest.mark.postgres_too
async def test_a_duel_can_be_played_in_a_channel_that_the_bot_cannot_see(world):
    channel = world.channel_denying("view_channel")
    ann, bob = world.ann.at(channel), world.bob.at(channel)
    warning = await ann.slash("challenge", opponent=bob.actor, pace="daily")
    assert warning.ephemeral
    assert "View Channel" in warning.text
    (waiting,) = world.public(channel)
    await bob.click(await bob.click(waiting, "Accept"), "Start battle")
    await world.pass_time(HOUR)
    board = await ann.click(await ann.click(waiting, "My fleet"), "Start battle")
    assert not board.ephemeral
    assert "to fire" in board.text
    for seconds in (21 * HOUR, 4 * HOUR):
        await world.pass_time(seconds)
    assert "to fire" in board.text
    assert "is over" in (await ann.click(board, "A")).text
    assert "void" in board.text


@pytest.mark.postgres_too
async def test_names_stay_text_when_alt_text_stands_in_for_a_picture(world):
    channel = world.channel_denying("attach_files")
    player = world.join("odd", channel=channel, nick="[a](b) ||c")
    board = await player.start(rules="grid")
    await world.pass_time(HOUR)
    await player.click(await player.slash("hint"), (await player.slash("hint")).enabled[0])
    assert not board.files
    assert "afloat" in board.text
    assert "[a](b)" not in board.text
    assert "||" not in board.text


async def test_a_private_board_shows_a_shot_whose_answer_failed(world):
    board = await world.ann.slash("daily")
    await world.ann.click(board, "B")
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await world.ann.actor.click(board, label="B2")
    assert "1 shot · closes" in board.text


def seconds_left(world, match):
    return (match.timer.deadline - world.env.now()).total_seconds()


async def test_a_held_reminder_leaves_its_whole_warning(world):
    board, first, _ = await world.duel(rules="grid")
    await miss(world, board, first)
    world.env.inject_error("POST", "/channels/*", status=503, times=None)
    await world.pass_time(94)
    world.env.backend.faults.pop()
    await world.pass_time(20)
    match = await world.match(board)
    (reminder,) = others(world, board)
    assert seconds_left(world, match) == 30
    await world.pass_time(21)
    assert all(
        f"<t:{match.timer.deadline.timestamp():.0f}:R>" in one.text for one in (reminder, board)
    )


@pytest.mark.parametrize("label", ["A", "Type"])
@pytest.mark.postgres_too
async def test_a_tap_that_discord_does_not_answer_starts_the_turn_again(world, label):
    board, first, second = await world.duel(rules="grid")
    await miss(world, board, first)
    await world.pass_time(95)
    await world.pass_time(20)
    world.env.inject_error("POST", "/interactions/*", status=503, times=None)
    await second.actor.click(board, label=label)
    world.env.backend.faults.pop()
    assert seconds_left(world, await world.match(board)) == 120


async def test_a_turn_does_not_run_while_its_board_cannot_be_shown(world):
    board, first, _ = await world.duel(rules="grid", extra_shot=False)
    await first.click(board, "A")
    for method in ("POST", "PATCH"):
        world.env.inject_error(method, "/*", status=503, times=None)
    await first.actor.click(board, label="A1")
    for _ in range(4):
        await world.pass_time(21)
    world.env.backend.faults.clear()
    await world.pass_time(21)
    assert "A1" in board.text
    assert seconds_left(world, await world.match(board)) > 95


@pytest.mark.postgres_too
async def test_a_board_that_is_current_is_not_edited_again_when_the_disk_is_slow(world):
    board = await world.ann.start()
    await world.ann.fire(board, "A1")
    before = len(world.env.http_requests)
    await world.overwrite(board, redraw_at=world.env.now())  # As if it had been claimed in time.
    await world.pass_time(10)
    await world.pass_time(30)
    assert len(world.env.http_requests) == before
    assert (await world.match(board)).redraw_at is None


async def test_a_column_tap_lists_the_picture_that_it_keeps(world):
    board = await world.ann.start()
    await world.ann.click(board, "B")
    (kept,) = world.env.http_requests[-1].json["data"]["attachments"]
    assert int(kept["id"]) == board.attachments[0].id
