"""Using a connection, with every failure of the database itself as one exception."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Executable, Row, create_engine
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from seabattle.storage.engines import connect, unavailable

_KEY_READ_SECONDS = 0.1
_NO_PRIVILEGE = "42501"


@contextmanager
def reporting_failure() -> Iterator[None]:
    """Raises `StorageUnavailable`, except for errors that are the program's own."""
    try:
        yield
    except (IntegrityError, ProgrammingError) as error:
        if getattr(error.orig, "sqlstate", None) == _NO_PRIVILEGE:
            raise unavailable(error) from None
        raise
    except (DBAPIError, OSError, PoolTimeout) as error:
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

    That takes microseconds and never waits for a writer. Handing it to aiosqlite's thread, in
    four steps, costs several times as much, and every tap begins with such a read.
    """

    def __init__(self, path: Path) -> None:
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _KEY_READ_SECONDS},
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
        )
        self._connection: Connection | None = None

    def row(self, query: Executable, key: Mapping[str, Any]) -> Row[Any] | None:
        with reporting_failure():
            self._connection = self._connection or self._engine.connect()
            return self._connection.execute(query, key).first()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._engine.dispose()
