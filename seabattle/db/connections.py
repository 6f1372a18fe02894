"""Using a connection, with every failure of the database itself as one exception."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast

from sqlalchemy import Connection, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from seabattle.db.engines import connect, unavailable
from seabattle.db.sqlite_driver import Driver

Query = Select[*tuple[Any, ...]]

_SQLITE = sqlite.dialect(paramstyle="named")
_KEY_READ_SECONDS = 0.1
_NO_PRIVILEGE = "42501"


@contextmanager
def reporting_failure() -> Iterator[None]:
    """Turn database failures into `StorageUnavailable`. The program's own errors pass through."""
    try:
        yield
    except (IntegrityError, ProgrammingError) as error:
        if getattr(error.orig, "sqlstate", None) == _NO_PRIVILEGE:
            raise unavailable(error) from None
        raise
    except (DBAPIError, OSError, PoolTimeout, sqlite3.Error) as error:
        raise unavailable(error) from None


@asynccontextmanager
async def borrowed(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    connection = await connect(engine)
    try:
        with reporting_failure():
            yield connection
    finally:
        await asyncio.shield(connection.close())


class KeyReader:
    """Reads one SQLite row by its key, on the event loop.

    That takes microseconds and never waits for a writer. Going through SQLAlchemy costs several
    times as much, and every tap begins with such a read.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None

    def row(self, query: Query, key: Mapping[str, Any]) -> dict[str, Any] | None:
        text, names, converters = _prepared(query)
        try:
            self._connection = self._connection or sqlite3.connect(self._path, _KEY_READ_SECONDS)
            rows = self._connection.execute(text, key).fetchall()
        except sqlite3.Error as error:
            raise unavailable(error) from None
        if not rows:
            return None
        row = dict(zip(names, rows[0], strict=True))
        for name, convert in converters.items():
            if row[name] is not None:
                row[name] = convert(row[name])
        return row

    def close(self) -> None:
        if self._connection:
            self._connection.close()


@cache
def _prepared(query: Query) -> tuple[str, list[str], dict[str, Callable[[Any], Any]]]:
    """Compile a query to its SQL, its column names, and converters for times and booleans."""
    columns = query.selected_columns
    converters: dict[str, Callable[[Any], Any]] = {
        name: convert
        for name, column in columns.items()
        if (convert := column.type.dialect_impl(_SQLITE).result_processor(_SQLITE, None))
    }
    return str(query.compile(dialect=_SQLITE)), list(columns.keys()), converters


async def update_by_key(
    connection: AsyncConnection, statement: Update, values: Mapping[str, Any]
) -> bool:
    """Run an UPDATE of one row, and say whether it found the row. Every shot ends with one."""
    if connection.dialect.name != "sqlite":
        return (await connection.execute(statement, values)).rowcount == 1
    text, converters = _prepared_update(statement, tuple(values))
    stored = {name: convert(values[name]) for name, convert in converters.items()}
    return await run_brief(connection, text, {**values, **stored}) == 1


async def run_brief(connection: AsyncConnection, sql: str, parameters: Any = ()) -> int:
    """Run a statement that takes microseconds, and return how many rows it changed.

    On SQLite it goes straight to the driver, since SQLAlchemy's own work would be most of its cost.
    """
    if connection.dialect.name != "sqlite":
        return (await connection.exec_driver_sql(sql, parameters)).rowcount
    if not connection.in_transaction():
        await connection.begin()
    with reporting_failure():
        return (await driver_of(connection).run(sql, parameters, is_brief=True)).rowcount


def driver_of(connection: AsyncConnection) -> Driver:
    """The driver's own connection under one of SQLAlchemy's, on SQLite."""
    return cast(Driver, cast(Connection, connection.sync_connection).connection.driver_connection)


@lru_cache(maxsize=256)
def _prepared_update(
    statement: Update, names: tuple[str, ...]
) -> tuple[str, dict[str, Callable[[Any], Any]]]:
    """Compile an UPDATE of these columns to its SQL, and converters for times and booleans."""
    compiled = statement.compile(dialect=_SQLITE, column_keys=list(names))
    converters: dict[str, Callable[[Any], Any]] = {
        column.name: convert
        for column in statement.table.columns
        if column.name in names
        and (convert := column.type.dialect_impl(_SQLITE).bind_processor(_SQLITE))
    }
    return str(compiled), converters
