"""Changes that wait together share a commit, and each is still all or nothing."""

import asyncio

import pytest
from sqlalchemy import text

from seabattle.db import installation
from seabattle.model import StorageUnavailable
from tests.support.samples.restoring import opened


@pytest.fixture
async def database(installation):
    async with opened(installation) as context:
        yield context.database


async def stored(database):
    async with database.read() as connection:
        keys = await connection.scalars(text("SELECT key FROM installation WHERE value = 'x'"))
        return set(keys)


async def put(database, key, then=None):
    async with database.write() as connection:
        await installation.put(connection, key, "x")
        if then:
            await then(connection)
    assert key in await stored(database), "it returned before it was committed"


async def refuse(_):
    raise LookupError


async def driver_class(database):
    async with database.write() as connection:
        return type((await connection.get_raw_connection()).driver_connection)


async def test_waiting_changes_share_a_commit(database, monkeypatch):
    commits, commit = [], (driver := await driver_class(database)).commit
    monkeypatch.setattr(driver, "commit", lambda one: commits.append(one) or commit(one))
    await asyncio.gather(*(put(database, str(number)) for number in range(20)))
    assert len(commits) == 1


@pytest.mark.parametrize("refused", "abc")
async def test_a_change_that_raises_is_undone_alone(database, refused):
    changes = (put(database, key, refuse if key == refused else None) for key in "abc")
    outcomes = await asyncio.gather(*changes, return_exceptions=True)
    assert [outcome is None for outcome in outcomes] == [key != refused for key in "abc"]
    assert await stored(database) == set("abc") - {refused}


async def test_a_commit_that_fails_fails_every_change_in_it(database, monkeypatch):
    async def fail(_):
        raise OSError("no space")

    with monkeypatch.context() as patch:
        patch.setattr(await driver_class(database), "commit", fail)
        changes = (put(database, key) for key in "abc")
        outcomes = await asyncio.gather(*changes, return_exceptions=True)
    assert all(isinstance(outcome, StorageUnavailable) for outcome in outcomes)
    await put(database, "d")
    assert await stored(database) == {"d"}


@pytest.mark.parametrize("while_writing", [False, True])
async def test_a_cancelled_change_leaves_no_other_in_doubt(database, while_writing):
    async def cancel_the_second(_):
        tasks[1].cancel()
        await asyncio.sleep(0)

    tasks = [
        asyncio.create_task(put(database, "a", None if while_writing else cancel_the_second)),
        asyncio.create_task(put(database, "b", cancel_the_second)),
    ]
    first, _ = await asyncio.gather(*tasks, return_exceptions=True)
    assert await stored(database) == ({"a"} if first is None else set())
    assert first is None or (while_writing and isinstance(first, StorageUnavailable))
