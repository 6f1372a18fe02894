"""Connections: a few readers, and one writer for each process."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import URL, BigInteger, Table, cast, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from seabattle.model.failures import StorageUnavailable
from seabattle.storage.engines import connect, reading_engine, unavailable, writing_engine

Connection = AsyncConnection


class Database:
    """Writers queue in the process: pooled SQLite writers fight over the file and time out."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self._readers = reading_engine(url)
        self._writer = writing_engine(url)
        self._queue = asyncio.Lock()
        self._failure: StorageUnavailable | None = None

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        async with _connection(self._readers) as connection:
            yield connection

    @asynccontextmanager
    async def write(self, locking: Iterable[int] = ()) -> AsyncIterator[Connection]:
        """One transaction, durable when the block ends.

        `locking` names members whose totals or games the transaction reads and then writes.
        It holds off other processes on PostgreSQL; SQLite has no other writer.
        """
        failure_before = self._failure
        async with self._queue:
            if self._failure is not None and self._failure is not failure_before:
                # It failed while this writer queued. Each in turn would wait as long for nothing.
                raise StorageUnavailable(self._failure)
            try:
                async with _connection(self._writer) as connection, connection.begin():
                    if connection.dialect.name == "postgresql":
                        for user_id in sorted(set(locking)):
                            await take_lock(connection, user_id)
                    yield connection
            except StorageUnavailable as failure:
                self._failure = failure
                raise

    async def close(self) -> None:
        await self._readers.dispose()
        await self._writer.dispose()


async def take_lock(connection: Connection, key: int) -> None:
    """Hold a PostgreSQL advisory lock until the transaction ends."""
    await connection.execute(select(func.pg_advisory_xact_lock(cast(key, BigInteger))))


async def upsert(connection: Connection, table: Table, **values: Any) -> None:
    """Insert a row, or overwrite the given columns of the row with its key."""
    keys = [column.name for column in table.primary_key]
    statement = _insert(connection, table)
    changes = {name: statement.excluded[name] for name in values if name not in keys}
    await connection.execute(
        statement.on_conflict_do_update(index_elements=keys, set_=changes), values
    )


async def insert_once(connection: Connection, table: Table, **values: Any) -> bool:
    """Insert a row unless its key is taken, and say whether it was new."""
    result = await connection.execute(_insert(connection, table).on_conflict_do_nothing(), values)
    return result.rowcount == 1


def _insert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


@asynccontextmanager
async def _connection(engine: AsyncEngine) -> AsyncIterator[Connection]:
    connection = await connect(engine)
    try:
        yield connection
    except (IntegrityError, ProgrammingError):
        raise
    except (DBAPIError, OSError) as error:
        raise unavailable(error) from None
    finally:
        await asyncio.shield(connection.close())
