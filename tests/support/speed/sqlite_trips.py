"""Fewer trips to aiosqlite's thread, which otherwise cost more than the queries do.

A call goes to the thread only when it has to wait for a lock. Other tasks still get a turn at every
statement and commit. The bots of `tests/process` make every trip.
"""

import sqlite3
from asyncio import CancelledError, sleep
from functools import partial

from aiosqlite import Connection

_INSTANT = {"Connection.create_function", "Connection.cursor", "Cursor.fetchall", "Cursor.close"}


def _waiting_for_locks(connection, call):
    connection._conn.execute(f"PRAGMA busy_timeout={connection.busy_timeout}")
    try:
        return call()
    finally:
        connection._conn.execute("PRAGMA busy_timeout=0")


def _stop_waiting_for_locks(connection):
    """Have a call raise at once if the database is locked, and note how long it used to wait."""
    (connection.busy_timeout,) = connection._conn.execute("PRAGMA busy_timeout").fetchone()
    connection._conn.execute("PRAGMA busy_timeout=0")


def spare_trips_to_sqlite():
    on_its_thread = Connection._execute

    async def execute(connection, function, *arguments, **options):
        call = partial(function, *arguments, **options)
        if not connection._running or function.__qualname__ == "Connection.close":
            return await on_its_thread(connection, call)
        if not hasattr(connection, "busy_timeout"):
            _stop_waiting_for_locks(connection)
        # After a cancelled trip the thread may still be at work, and the rest must queue behind it.
        if not hasattr(connection, "was_interrupted"):
            try:
                result = call()
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise
            else:
                return result if function.__qualname__ in _INSTANT else await sleep(0, result)
        try:
            return await on_its_thread(connection, _waiting_for_locks, connection, call)
        except CancelledError:
            connection.was_interrupted = True
            raise

    Connection._execute = execute
