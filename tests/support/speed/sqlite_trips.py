"""Fewer trips to aiosqlite's thread, which otherwise cost more than the queries do.

SQLAlchemy makes four for a query: for a cursor, to execute, for the rows, and to close the cursor.
Only executing can wait for a lock, so it stays on the thread, as does ending a transaction, and
other tasks still get a turn at every statement. The bots of `tests/process` make every trip.
"""

from asyncio import CancelledError

from aiosqlite import Connection

_NEVER_WAIT = {"Connection.create_function", "Connection.cursor", "Cursor.fetchall", "Cursor.close"}


def _is_instant(connection, function):
    if function.__qualname__ == "Connection.rollback":
        return not connection.in_transaction
    return function.__qualname__ in _NEVER_WAIT


def spare_trips_to_sqlite():
    on_its_thread = Connection._execute

    async def execute(connection, function, *arguments, **options):
        # After a cancelled trip the thread may still be at work, and the rest must queue behind it.
        is_free = connection._running and not hasattr(connection, "was_interrupted")
        if is_free and _is_instant(connection, function):
            return function(*arguments, **options)
        try:
            return await on_its_thread(connection, function, *arguments, **options)
        except CancelledError:
            connection.was_interrupted = True
            raise

    Connection._execute = execute
