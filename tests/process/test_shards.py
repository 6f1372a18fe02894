import asyncio
from datetime import UTC, datetime, timedelta
from random import Random
from unittest.mock import patch

import pytest

from seabattle.engine import Square
from seabattle.hosting.installation import Installation
from seabattle.model import Member
from seabattle.play import matches
from seabattle.play.session import enter
from tests.support.loopback import BotProcess
from tests.support.process.playing import Store, control_of, duel, fire, start


@pytest.fixture
async def pair(discord, tmp_path, postgres_url):
    """Two processes, a shard each, started together on one empty database."""
    discord.shard_count = 2
    env = {"SEABATTLE_DATABASE_URL": postgres_url, "SEABATTLE_SHARD_COUNT": 2}
    async with (
        BotProcess(discord, tmp_path / "0", env | {"SEABATTLE_SHARD_IDS": "0"}) as one,
        BotProcess(discord, tmp_path / "1", env | {"SEABATTLE_SHARD_IDS": "1"}) as other,
    ):
        await asyncio.gather(one.start(), other.start())
        yield one, other
        assert "Traceback" not in one.log + other.log


async def test_one_process_shards_by_itself(discord, bot):
    discord.shard_count = 2
    channels = [discord.add_guild(shard).add_channel() for shard in (0, 1)]
    # discord.py keeps Discord's 5 seconds between one shard's start and the next.
    await bot.start()
    for channel in channels:
        assert (await discord.add_user().slash(channel, "seabattle new")).message.files
    assert discord.connected_shards == [0, 1]


async def test_two_processes_share_the_work_and_do_each_thing_once(discord, pair):
    channels = [discord.add_guild(shard).add_channel() for shard in (0, 1)]
    ann, bob, store = discord.add_user("ann", admin=True), discord.add_user("bob"), Store(pair[0])
    opened = await asyncio.gather(*(ann.slash(c, "seabattle daily").answered() for c in channels))
    assert len({control_of(one.message).subject for one in opened}) == 1
    await asyncio.gather(
        *(ann.slash(c, "seabattle fire", square="E5").answered() for c in channels)
    )
    assert (await store.match(control_of(opened[0].message).subject)).shots_fired == 1
    for channel in channels:
        board, first, _ = await duel(ann, bob, channel)
        await fire(first, board)
        await store.expire(control_of(board).subject)
        for _ in range(2):
            await ann.slash(channel, "seabattle-admin daily", time="0:00")
    await store.until("posts", lambda rows: sum(bool(row.message_id) for row in rows) == 2)
    await store.until("games", lambda rows: not any(row.redraw_at for row in rows))
    for channel in channels:
        texts = [message.content for message in channel.messages]
        assert (len(texts), sum("out of time" in text for text in texts)) == (3, 2)
    assert [row.played for row in await store.rows("duelists")] == [1] * 4


async def test_killing_one_process_or_restarting_postgres_loses_nothing(discord, pair, postgres):
    ann, store = discord.add_user("ann"), Store(pair[0])
    boards = [await start(ann, discord.add_guild(shard).add_channel()) for shard in (0, 1)]
    for board in boards:
        await fire(ann, board)
    await pair[1].kill()
    await fire(ann, boards[0])
    await pair[1].start()
    await fire(ann, boards[1])
    await asyncio.to_thread(postgres.stop)
    try:
        answer = await ann.slash(boards[0].channel, "seabattle fire", square="J10")
    finally:
        await asyncio.to_thread(postgres.start)
    assert answer.message.ephemeral
    assert "no shot was taken" in answer.message.content
    for board in boards:
        await fire(ann, board)
        assert (await store.match(control_of(board).subject)).shots_by(0) == 3


async def test_boards_follow_a_move_that_another_process_stores(discord, tmp_path, postgres_url):
    env = {"SEABATTLE_DATABASE_URL": postgres_url}
    channel, ann = discord.add_guild().add_channel(), discord.add_user("ann")
    # With repairs an hour off, only the feed can bring a board up to date.
    async with BotProcess(discord, tmp_path, env) as bot:
        await bot.start()
        other = Installation(tmp_path, postgres_url).open(lambda: datetime.now(UTC), Random(1))
        async with other as context:
            for place, private in ((channel, False), (ann.dm, True)):
                board = (
                    await ann.slash(place, "seabattle new", rules="grid", private=private)
                ).message
                async with enter(context, control_of(board).subject, Member(ann.id, "ann")) as game:
                    with patch.object(matches, "REDRAW_AFTER", timedelta(hours=1)):
                        await game.fire(Square(0, 0), seen=0)
                await discord.until(lambda board=board: "A1: " in board.content)
