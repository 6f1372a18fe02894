"""Time lost to an outage stays given back, however the shards are counted afterwards."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from seabattle.engine import GRID, Level
from seabattle.model import Member, Place, Shards
from seabattle.play import matches
from tests.support.starting import play_computer

START, HOUR = datetime(2026, 5, 1, tzinfo=UTC), timedelta(hours=1)


async def run(installation, at, total, ids):
    """A process that starts, and the time left in each game on its shards."""
    async with installation.open(lambda: at, Random(1)) as context:
        await context.uptime.beat(context.database, Shards(total, frozenset(ids)), at)
        if at == START:
            for number in range(1, 7):
                await play_computer(
                    context, Member(1, "x"), Place(number << 22, 1), GRID, Level.EASY
                )
        games = [
            await matches.load(context, number) for number in range(1, 7) if number % total in ids
        ]
        return {(game.timer.deadline - at) / HOUR for game in games}


@pytest.mark.parametrize(("first", "then"), [(1, 2), (2, 1), (2, 3), (3, 6)])
async def test_a_change_of_shard_count_takes_back_nothing(installation, first, then):
    await run(installation, START, first, range(first))
    assert await run(installation, START + 20 * HOUR, first, range(first)) == {24}
    assert await run(installation, START + 21 * HOUR, then, range(then)) == {24}
    assert await run(installation, START + 22 * HOUR, first, range(first)) == {24}


async def test_a_process_that_starts_late_is_credited_from_the_old_layout(installation):
    await run(installation, START, 1, [0])
    assert await run(installation, START + HOUR, 2, [0]) == {24}
    assert await run(installation, START + 9 * HOUR, 2, [1]) == {24}
