"""Nothing that is slow or has to wait holds up the event loop."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from seabattle.db import sqlite_driver
from seabattle.db.sqlite_driver import Driver

COUNTING = (
    "SELECT note_thread(count(*)) FROM (WITH RECURSIVE numbers(n) AS "
    "(SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT ?) SELECT n FROM numbers)"
)


@pytest.fixture
async def driver(tmp_path):
    async with Driver(tmp_path / "file", busy_seconds=20) as opened:
        await opened.run("CREATE TABLE kept (n)")
        yield opened


async def test_a_long_query_moves_to_the_thread_and_its_transaction_goes_on(driver, monkeypatch):
    threads = []
    await driver.create_function(
        "note_thread", 1, lambda n: threads.append(threading.get_ident()) or n
    )
    monkeypatch.setattr(sqlite_driver, "LONGEST_ON_THE_LOOP", 0)
    await driver.run("INSERT INTO kept VALUES (1)")
    assert [(await driver.run(COUNTING, [n])).rows for n in (3, 5000)] == [[(3,)], [(5000,)]]
    assert [one == threading.get_ident() for one in threads] == [True, False]
    assert driver.in_transaction
    assert (await driver.run("SELECT n FROM kept")).rows == [(1,)]


async def test_a_lock_is_waited_for_on_the_thread(driver, tmp_path):
    with closing(sqlite3.connect(tmp_path / "file")) as other:
        other.execute("BEGIN IMMEDIATE")
        beginning = asyncio.create_task(driver.run("BEGIN IMMEDIATE", is_brief=True))
        await asyncio.sleep(0)
        assert not beginning.done()
        other.rollback()
    await beginning
    assert driver.in_transaction


async def test_closing_ends_although_the_connection_is_stopped_meanwhile(tmp_path):
    """SQLAlchemy does both to a connection whose task is cancelled twice."""
    driver = await Driver(tmp_path / "games.db", busy_seconds=1)
    task = asyncio.create_task(driver.close())
    await asyncio.sleep(0)
    await driver.stop()
    done, _waiting = await asyncio.wait([task], timeout=5)
    assert done == {task}
