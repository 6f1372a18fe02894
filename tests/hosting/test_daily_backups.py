import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from seabattle.hosting import backups, daily_backups
from seabattle.model import Shards, StorageProblem
from tests.support.bot.world import DAY, HOUR, MINUTE


@pytest.fixture
def folder(world, tmp_path):
    world.bot.settings.data_dir, world.bot.settings.backup_days = tmp_path, 2
    return tmp_path / "daily-backups"


def names(folder):
    return sorted(path.name for path in folder.glob("*"))


def dated(world, days_ago=0):
    return f"{world.env.now() - timedelta(days=days_ago):%Y-%m-%d}.sqlite3"


def games_in(backup):
    with closing(sqlite3.connect(backup)) as database:
        return database.execute("SELECT count(*) FROM games").fetchone()[0]


async def until_first_backup(world):
    for _ in range(2):
        await world.pass_time(2 * MINUTE)


@pytest.mark.postgres_too
async def test_one_is_made_each_day_and_the_oldest_goes(world, folder):
    await until_first_backup(world)
    await world.ann.start(rules="grid")
    await world.pass_time(HOUR)
    assert names(folder) == [dated(world)]
    assert games_in(folder / dated(world)) == 0
    for _ in range(2):
        await world.pass_time(DAY)
    assert names(folder) == [dated(world, 1), dated(world)]
    assert games_in(folder / dated(world)) == 1


@pytest.mark.sqlite_only
async def test_none_is_made_unless_asked_or_by_a_second_process(world, folder, tmp_path):
    world.bot.settings.backup_days = 0
    await until_first_backup(world)
    world.context.uptime.serving = Shards(2, frozenset({1}))
    await daily_backups.keep_up(world.context, tmp_path, 2)
    assert not folder.exists()


@pytest.mark.sqlite_only
async def test_drafts_and_wrong_dates_are_cleared_but_not_the_hosts_files(world, folder):
    (folder / ".seabattle-crashed").mkdir(parents=True)
    for name in (dated(world, 1), dated(world, -30), "mine.sqlite3"):
        (folder / name).touch()
    await until_first_backup(world)
    assert names(folder) == [dated(world, 1), dated(world), "mine.sqlite3"]


@pytest.mark.sqlite_only
async def test_a_failed_one_deletes_nothing_and_is_tried_again(world, folder, errors, monkeypatch):
    async def damaged(path):
        raise StorageProblem(f"{path} is damaged.")

    folder.mkdir()
    for name in (earlier := [dated(world, days) for days in (3, 2, 1)]):
        (folder / name).touch()
    with monkeypatch.context() as patch:
        patch.setattr(backups, "check_file", damaged)
        await until_first_backup(world)
    assert "The daily backup failed" in errors.take()
    assert names(folder) == earlier
    await world.pass_time(HOUR)
    assert names(folder) == [dated(world, 1), dated(world)]
