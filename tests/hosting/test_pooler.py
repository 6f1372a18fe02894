"""Behind PgBouncer in transaction mode, where no session outlasts a transaction."""

import asyncio

import pytest

from seabattle.db.engines import file_url
from seabattle.hosting.installation import Installation
from tests.support.bot.world import running_world
from tests.support.postgres import PGBOUNCER, running_pgbouncer
from tests.support.samples.restoring import contents, lose_a_game, opened, restore_sample


@pytest.fixture
def pooled(postgres, postgres_url, tmp_path):
    if not PGBOUNCER:
        pytest.skip("needs PgBouncer")
    with running_pgbouncer(postgres) as port:
        yield Installation(tmp_path, postgres_url.replace(f":{postgres.port}/", f":{port}/"))


async def test_a_duel_is_played_to_its_end(pooled, errors):
    async with running_world(pooled) as world:
        board, first, second = await world.duel(rules="grid")
        await world.finish(board, first, second)
        match = await world.match(1)
        assert match.players[match.winner] == first.id


async def test_it_restores_migrates_takes_games_at_once_and_backs_up(pooled, tmp_path):
    await restore_sample(pooled, "0001")
    assert "to be backed up and migrated" in await pooled.check()
    async with opened(pooled) as context:
        games = await asyncio.gather(*(lose_a_game(context, user) for user in range(1, 13)))
    assert all(game.is_over for game in games)
    await pooled.back_up(tmp_path / "copy")
    assert await contents(file_url(tmp_path / "copy")) == await contents(pooled.url)
