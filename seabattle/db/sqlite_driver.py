"""An aiosqlite connection that goes to its thread only for work that is slow or has to wait.

A trip to the thread costs more than most statements do, and SQLAlchemy would make four for each.
Here a query runs on the event loop, and is moved to the thread if it takes long. A write cannot be
stopped without losing its transaction, so it makes one trip, unless it is known to be brief.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import aiosqlite

T = TypeVar("T")

LONGEST_ON_THE_LOOP = 0.003
"""The seconds for which a query may hold up everything else."""
_STEPS_BETWEEN_CHECKS = 1000
_FOR_THE_THREAD = ("SQLITE_BUSY", "SQLITE_INTERRUPT")


class Outcome(NamedTuple):
    rows: list[Any]
    description: Any
    rowcount: int
    lastrowid: int | None


class Driver(aiosqlite.Connection):
    """It never waits for a lock on the event loop. On its thread, it waits for `busy_seconds`."""

    def __init__(self, path: Path, busy_seconds: float) -> None:
        options: dict[str, Any] = {"timeout": 0, "check_same_thread": False}
        super().__init__(partial(sqlite3.connect, path, **options), iter_chunk_size=64)
        self._thread.daemon = True
        self._wait_for_locks = f"PRAGMA busy_timeout={round(1000 * busy_seconds)}"
        self._trips_begun = self._trips_ended = 0

    def cursor(self) -> Any:
        return _Cursor(self)

    def stop(self) -> asyncio.Future[Any] | None:
        """Stop the thread, unless that was asked already. Nothing would answer a second request."""
        return super().stop() if self._running else None

    async def run(self, sql: str, parameters: Any = (), *, is_brief: bool = False) -> Outcome:
        """Run a statement. It `is_brief` if it is over in microseconds, as an UPDATE by key is."""
        if not is_brief:
            await asyncio.sleep(0)  # Other tasks get a turn, as they would during a trip.
        # After a cancelled trip the thread may still be at work, and the rest must queue behind it.
        if (is_brief or sql.startswith("SELECT")) and self._trips_ended == self._trips_begun:
            try:
                return (self._at_once if is_brief else self._against_the_clock)(sql, parameters)
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith(_FOR_THE_THREAD):
                    raise
        return await self._execute(self._at_once, sql, parameters)

    async def commit(self) -> None:
        """Commit on the thread. The transaction holds the only lock that this needs."""
        await self._make_trip(self._conn.commit)

    async def run_many(self, sql: str, rows: Sequence[Any]) -> int:
        """Run a statement for each of these rows of parameters, and count the rows it changed."""
        return (await self._execute(self._conn.executemany, sql, rows)).rowcount

    def _at_once(self, sql: str, parameters: Any) -> Outcome:
        cursor = self._conn.execute(sql, parameters)
        return Outcome(cursor.fetchall(), cursor.description, cursor.rowcount, cursor.lastrowid)

    def _against_the_clock(self, sql: str, parameters: Any) -> Outcome:
        until = time.perf_counter() + LONGEST_ON_THE_LOOP
        self._conn.set_progress_handler(lambda: time.perf_counter() > until, _STEPS_BETWEEN_CHECKS)
        try:
            return self._at_once(sql, parameters)
        finally:
            self._conn.set_progress_handler(None, 0)

    async def _execute(self, fn: Callable[..., T], *args: Any, **kwargs: Any) -> T:
        """Run a function on the thread, waiting for locks. aiosqlite's own methods come here."""
        connection = self._conn

        def waiting_for_locks() -> T:
            try:
                connection.execute(self._wait_for_locks)
                return fn(*args, **kwargs)
            finally:
                with suppress(sqlite3.ProgrammingError):  # The trip was to close it.
                    connection.execute("PRAGMA busy_timeout=0")

        return await self._make_trip(waiting_for_locks)

    async def _make_trip(self, work: Callable[[], T]) -> T:
        def counted() -> T:
            try:
                return work()
            finally:
                self._trips_ended += 1

        self._trips_begun += 1
        result: T = await super()._execute(counted)  # type: ignore[no-untyped-call]
        return result


class _Cursor:
    """What SQLAlchemy needs of a cursor. Executing a statement fetches all its rows."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._rows, self.description, self.rowcount, self.lastrowid = Outcome([], None, -1, None)

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        outcome = await self._driver.run(sql, parameters)
        self._rows, self.description, self.rowcount, self.lastrowid = outcome

    async def executemany(self, sql: str, rows: Sequence[Any]) -> None:
        self.rowcount = await self._driver.run_many(sql, rows)

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        """There is nothing left open."""
