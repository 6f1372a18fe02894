"""A database on which a game would fail never passes the check."""

import shutil
import sqlite3

import pytest
from sqlalchemy import text

from seabattle.db import engines, formats
from seabattle.db.connections import borrowed
from seabattle.hosting.installation import Installation
from seabattle.model import StorageProblem, StorageUnavailable
from tests.support.samples.restoring import contents, lose_a_game, opened, restore_sample


async def format_of(installation):
    async with formats.maintenance(installation.url, snapshot=True) as connection:
        return await formats.format_of(connection)


async def test_the_check_changes_nothing(installation):
    assert "at first start" in await installation.check()
    assert (
        not installation.file.exists() if installation.file else not await format_of(installation)
    )
    await restore_sample(installation, "0001")
    assert "to be backed up and migrated" in await installation.check()
    assert await format_of(installation) == "0001"
    async with opened(installation):
        before = await contents(installation.url)
        assert "unfinished games" in await installation.check()
        assert await contents(installation.url) == before


async def test_an_old_sqlite_is_refused_by_the_check_and_at_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(StorageProblem, match=r"SQLite 3\.34\.1, and games need 3\.35"):
        await Installation(tmp_path).check()
    with pytest.raises(StorageProblem, match=r"games need 3\.35"):
        await opened(Installation(tmp_path)).__aenter__()


async def test_a_read_only_file_fails(tmp_path):
    await restore_sample(installation := Installation(tmp_path))
    # Permissions would not stop root. This header byte makes the file read-only to anyone.
    with installation.file.open("r+b") as file:
        file.seek(18)
        file.write(b"\x03")
    with pytest.raises(StorageProblem, match=r"readonly database\. Let the bot's user write"):
        await installation.check()


async def test_a_full_disk_fails(tmp_path, monkeypatch):
    await restore_sample(installation := Installation(tmp_path))
    full = shutil.disk_usage(tmp_path)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    with pytest.raises(StorageProblem, match="is full"):
        await installation.check()


async def test_a_missing_table_fails(installation):
    await restore_sample(installation)
    async with formats.maintenance(installation.url) as connection:
        await connection.execute(text("DROP TABLE shares"))
    with pytest.raises(StorageProblem, match="shares"):
        await installation.check()


async def test_a_read_only_server_fails(tmp_path, postgres_url):
    replica = Installation(tmp_path, f"{postgres_url}?options=-cdefault_transaction_read_only%3Don")
    with pytest.raises(StorageProblem, match="Use the primary"):
        await replica.check()
    await restore_sample(Installation(tmp_path, postgres_url))
    with pytest.raises(StorageProblem, match="Use the primary"):
        await replica.check()


async def test_each_missing_privilege_fails(tmp_path, postgres, postgres_url):
    postgres.sql(postgres_url, "CREATE USER guest; REVOKE CREATE ON SCHEMA public FROM public")
    guest = Installation(tmp_path, postgres_url.replace("tester", "guest"))
    with pytest.raises(StorageProblem, match="permission denied for schema"):
        await guest.check()
    await restore_sample(Installation(tmp_path, postgres_url))
    postgres.sql(postgres_url, "GRANT ALL ON ALL TABLES IN SCHEMA public TO guest")
    with pytest.raises(StorageProblem, match="USAGE on games_id_seq"):
        await guest.check()
    async with opened(guest) as context:
        with pytest.raises(StorageUnavailable, match="permission denied for sequence"):
            await lose_a_game(context, 1)
    postgres.sql(postgres_url, "GRANT USAGE ON games_id_seq TO guest")
    assert "unfinished games" in await guest.check()
    postgres.sql(postgres_url, "REVOKE DELETE ON shares FROM guest")
    with pytest.raises(StorageProblem, match="permission denied for table shares"):
        await guest.check()


async def test_an_encoding_that_cannot_hold_every_name_fails(tmp_path, postgres, postgres_url):
    postgres.sql(
        postgres_url, "CREATE DATABASE latin ENCODING LATIN1 LOCALE 'C' TEMPLATE template0"
    )
    with pytest.raises(StorageProblem, match="encoding UTF8"):
        await Installation(tmp_path, f"{postgres_url}?dbname=latin").check()


async def test_a_statement_that_hangs_is_given_up(postgres_url):
    engine = engines.reading_engine(engines.parse_url(postgres_url), connections=1)
    async with borrowed(engine) as connection:
        driver = (await connection.get_raw_connection()).driver_connection
    assert driver.statement_seconds == engines.POSTGRES_SECONDS
    with pytest.raises(StorageUnavailable, match="no answer within"):
        async with borrowed(engine) as connection:
            driver.statement_seconds = 0.05
            await connection.execute(text("SELECT pg_sleep(60)"))
    driver.statement_seconds = engines.POSTGRES_SECONDS
    async with borrowed(engine) as connection:
        assert await connection.scalar(text("SELECT 1")) == 1
    await engine.dispose()
