"""A wall clock that is wrong for a while does no harm once it is right."""

import pytest

from seabattle.play import holding
from seabattle.runtime import outages
from tests.support.bot.games import miss, others
from tests.support.bot.private_duels import PAUSE
from tests.support.bot.world import DAY, HOUR, MINUTE, jump, running_world, set_clock


async def seconds_until_forfeit(world, board):
    for step in range(1, 30):
        await world.pass_time(10)
        if "ran out of time" in board.text:
            return step * 10
    raise AssertionError("nobody forfeits")


@pytest.mark.postgres_too
async def test_a_step_back_neither_throttles_members_nor_stops_the_clock(installation, errors):
    async with running_world(installation, clicks_per_minute=30) as world:
        board, first, _ = await world.duel(rules="grid")
        await miss(world, board, first)
        await set_clock(world, -HOUR)
        assert "taps a minute" not in (await first.slash("status")).text
        assert 110 <= await seconds_until_forfeit(world, board) <= 140


@pytest.mark.parametrize("wrong_for", [4, 20 * MINUTE])
async def test_a_month_ahead_and_back_costs_no_game_no_daily_and_no_post(world, wrong_for):
    await world.admin.slash("seabattle-admin daily", time="0:30")
    daily = await world.cat.slash("daily")
    old, first, _ = await world.duel(rules="grid", pace="daily")
    await miss(world, old, first)
    await set_clock(world, 30 * DAY + HOUR)
    for _ in range(2):
        await world.pass_time(wrong_for / 2)
    await set_clock(world, 0)
    elsewhere = world.guild.create_text_channel("other")
    new, first, _ = await world.duel(world.ann.at(elsewhere), world.bob.at(elsewhere), rules="grid")
    await miss(world, new, first)
    assert 110 <= await seconds_until_forfeit(world, new) <= 140
    left = (await world.match(old)).timer.deadline - world.env.now()
    assert 23 * HOUR < left.total_seconds() <= DAY
    if "A" not in daily.buttons:  # It closed while the wrong date was believed, and has reopened.
        daily = await world.cat.slash("daily")
    assert "daily #1**" in daily.text
    assert "1 shot · closes" in (await world.cat.fire(daily, "A1")).text
    await world.go_to("2026-01-01T00:30:01Z")
    posts = [message.text for message in others(world, old) if "daily #" in message.text]
    assert "daily #1**" in posts[-1]
    assert len(posts) == (1 if wrong_for < MINUTE else 2)


async def test_a_clock_that_starts_from_1970_posts_nothing_and_ends_nothing(world):
    await world.admin.slash("seabattle-admin daily", time="0:01")
    board, first, _ = await world.duel(rules="grid", pace="daily")
    await miss(world, board, first)
    await world.pass_time(PAUSE)
    before = len(world.public())
    await set_clock(world, -world.env.now().timestamp() + DAY)
    await world.pass_time(MINUTE)
    await set_clock(world, 0)
    await world.pass_time(HOUR)
    assert len(world.public()) == before
    assert not (await world.match(board)).is_over


async def test_a_machine_that_slept_gives_the_time_back_and_soon_posts(world):
    await world.admin.slash("seabattle-admin daily")
    board, first, _ = await world.duel(rules="grid")
    await miss(world, board, first)
    await set_clock(world, 10 * HOUR)
    assert 110 <= await seconds_until_forfeit(world, board) <= 140
    await world.pass_time(5 * MINUTE)
    assert "daily #1" in world.public()[-1].text


async def test_a_jump_noticed_while_a_heartbeat_is_stored_is_given_back(world, monkeypatch):
    board, first, _ = await world.duel(rules="grid")
    await miss(world, board, first)
    context, store, noticed = world.context, outages.beat, []

    async def jump_and_store(*arguments):
        if not noticed:
            jump(world, 30 * DAY)
            noticed.append(context.uptime.is_in_doubt(world.guild.id, context.now()))
        await store(*arguments)

    monkeypatch.setattr(outages, "beat", jump_and_store)
    assert 110 <= await seconds_until_forfeit(world, board) <= 150
    assert noticed == [True]


async def test_an_outage_recorded_while_a_deadline_is_looked_at_is_given_back(world, monkeypatch):
    board, first, _ = await world.duel(rules="grid")
    await miss(world, board, first)
    await world.pass_time(100)  # Past the reminder.
    context, game = world.context, await world.match(board)

    async def beat_meanwhile(_):
        await context.uptime.beat(context.database, context.venue.connected_shards(), context.now())
        return False

    monkeypatch.setattr(context.venue, "is_stranded", beat_meanwhile)
    jump(world, 30 * DAY)
    await holding.keep_time(context, game.id)
    after = await world.match(board)
    assert not after.is_over
    assert after.timer.deadline > context.now()
