"""Connections: readers for quick and for slow queries, and one writer for each process."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractAsyncContextManager
from datetime import date
from functools import cache
from typing import Any

from sqlalchemy import URL, ColumnElement, Insert, Table, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

from seabattle.db.connections import KeyReader, Query, borrowed
from seabattle.db.engines import file_of, reading_engine, writing_engine
from seabattle.db.writer import Writer

Connection = AsyncConnection


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self._readers = reading_engine(url)
        self._slow_reader = reading_engine(url, connections=1)
        self._key_reader = KeyReader(path) if (path := file_of(url)) else None
        self._writer = Writer(writing_engine(url))
        self.listeners = self._writer.listeners
        self.is_shared = path is None
        """Whether other processes may be writing to it."""

    def read(self) -> AbstractAsyncContextManager[Connection]:
        return borrowed(self._readers)

    def read_slowly(self) -> AbstractAsyncContextManager[Connection]:
        """Borrow the connection kept for long queries, so that no shot waits behind them."""
        return borrowed(self._slow_reader)

    async def row_by_key(self, query: Query, key: Mapping[str, Any]) -> dict[str, Any] | None:
        if self._key_reader:
            return self._key_reader.row(query, key)
        async with self.read() as connection:
            row = (await connection.execute(query, key)).first()
        return None if row is None else row._asdict()

    def write(self, locking: Iterable[int] = ()) -> AbstractAsyncContextManager[Connection]:
        """Begin an all-or-nothing change, which is durable when the block ends.

        `locking` names members whose totals or games the change reads and then writes. It holds off
        other processes on PostgreSQL; SQLite has no other writer.
        """
        return self._writer.change(locking)

    async def close(self) -> None:
        if self._key_reader:
            self._key_reader.close()
        await self._readers.dispose()
        await self._slow_reader.dispose()
        await self._writer.close()


async def upsert(connection: Connection, table: Table, **values: Any) -> None:
    """Insert a row, or overwrite the given columns of the row with its key."""
    await connection.execute(_upsert(connection.dialect.name, table, tuple(values)), values)


async def insert_once(connection: Connection, table: Table, **values: Any) -> bool:
    """Insert a row unless its key is taken, and say whether it was new."""
    statement = _insert_once(connection.dialect.name, table)
    # Unless asked, SQLAlchemy keeps no count for an insert, and psycopg then reports -1.
    result = await connection.execute(
        statement, values, execution_options={"preserve_rowcount": True}
    )
    return result.rowcount == 1


async def distinct_days(
    connection: Connection, column: ColumnElement[date], *where: ColumnElement[bool]
) -> set[date]:
    """The distinct dates in a column. It hops along the index, where DISTINCT reads every row."""
    latest = select(func.max(column).label("day")).where(*where)
    days = latest.cte(recursive=True)
    earlier = latest.where(column < days.c.day).correlate(days).scalar_subquery()
    days = days.union_all(select(earlier).where(days.c.day.is_not(None)))
    return set(await connection.scalars(select(days.c.day).where(days.c.day.is_not(None))))


@cache
def _upsert(dialect: str, table: Table, names: tuple[str, ...]) -> Insert:
    """Build the statement once, since building it takes longer than running it."""
    keys = [column.name for column in table.primary_key]
    statement = _insert(dialect, table)
    changes = {name: statement.excluded[name] for name in names if name not in keys}
    return statement.on_conflict_do_update(index_elements=keys, set_=changes)


@cache
def _insert_once(dialect: str, table: Table) -> Insert:
    return _insert(dialect, table).on_conflict_do_nothing()


def _insert(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
