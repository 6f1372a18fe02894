"""Database addresses, and engines set up for each kind of database."""

import re
import sqlite3
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, NullPool, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from seabattle.db.sqlite_driver import Driver
from seabattle.model import StorageProblem, StorageUnavailable

SQLITE_BUSY_SECONDS = 1.5
"""How long to wait for a locked file: enough for a short write, and not too long for a player."""
POSTGRES_SECONDS = 10
READERS = 2

_REMEDIES = {
    "certificate verify failed|root certificate file": (
        "The server's certificate cannot be verified. Add sslrootcert=FILE to the URL, naming "
        "your provider's CA certificate, or sslrootcert=system if a public authority signed it."
    ),
    "server certificate for .* does not match": (
        "The server's certificate is for another name. Put that name in the URL."
    ),
    "could not open certificate file": "Set HOME to a folder that the bot's user may read.",
    "read-only transaction": "Use the primary server, and a user that may write.",
    "readonly database": "Let the bot's user write to the file and its folder.",
    "permission denied for|must be owner": "Make the URL's user the database's and tables' owner.",
    "no equivalent in encoding": "Members' names need a database with the encoding UTF8.",
}
"""Advice for the host, by a pattern in the driver's error message."""


def file_url(path: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(path))


def parse_url(text: str) -> URL:
    """Accept `sqlite:///` addresses and whatever psql accepts, and pick their drivers."""
    if re.match(r"postgres(ql)?(\+\w+)?://|\w+\s*=", text):
        try:
            from seabattle.db.postgres_urls import postgres_url
        except ImportError:
            raise StorageProblem(
                'PostgreSQL needs its driver: run pip install ".[postgres]" in the project folder.'
                " On a 32-bit system, also install libpq."
            ) from None
        return postgres_url(text)
    with suppress(ArgumentError, ValueError):
        url = make_url(text)
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
            return file_url(Path(str(url.database)))
    raise StorageProblem(
        "The database URL must look like postgresql://user:password@host/name "
        "or sqlite:///path/to/file."
    )


def file_of(url: URL) -> Path | None:
    """The SQLite file behind an address, or None for PostgreSQL."""
    return Path(str(url.database)) if url.get_backend_name() == "sqlite" else None


def describe(url: URL) -> str:
    name, host = url.database or url.username or "(default)", url.host or "this host"
    return str(file_of(url) or f"PostgreSQL database {name} on {host}")


def reading_engine(url: URL, connections: int = READERS) -> AsyncEngine:
    return _serving_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        isolation_level="AUTOCOMMIT",
        skip_autocommit_rollback=True,
    )


def writing_engine(url: URL) -> AsyncEngine:
    # The writer ends every transaction itself, so the pool need not roll back after it.
    engine = _serving_engine(url, pool_size=1, max_overflow=0, pool_reset_on_return=None)
    # With secure_delete, what a member deletes is overwritten and not just unlinked.
    pragmas = ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON")
    _control_sqlite(engine, "BEGIN IMMEDIATE", *pragmas)
    return engine


def maintenance_engine(url: URL, *, snapshot: bool = False) -> AsyncEngine:
    """An engine for migrations and copies. It sets no pragma, since the file may yet be refused.

    With `snapshot`, a transaction sees one moment of the database and blocks no writer.
    """
    options = {"isolation_level": "REPEATABLE READ"} if snapshot and not file_of(url) else {}
    engine = _engine(url, statement_seconds=None, poolclass=NullPool, **options)
    _control_sqlite(engine, "BEGIN" if snapshot else "BEGIN IMMEDIATE")
    return engine


async def connect(engine: AsyncEngine) -> AsyncConnection:
    try:
        return await engine.connect()
    except Exception as error:  # Drivers raise their own unwrapped errors while connecting.
        raise unavailable(error) from None


def unavailable(error: Exception) -> StorageUnavailable:
    cause = getattr(error, "orig", error)
    reason = str(cause).partition("\n")[0] or type(cause).__name__
    for sign, remedy in _REMEDIES.items():
        if re.search(sign, reason):
            reason = f"{reason}. {remedy}"
            break
    return StorageUnavailable(f"The database cannot be used: {reason}")


def _serving_engine(url: URL, **options: Any) -> AsyncEngine:
    """An engine for a running bot, whose statements are many and small."""
    if path := file_of(url):
        options["async_creator"] = partial(Driver, path, SQLITE_BUSY_SECONDS)
    return _engine(url, **options)


def _engine(
    url: URL, statement_seconds: float | None = POSTGRES_SECONDS, **options: Any
) -> AsyncEngine:
    if file_of(url):
        options["connect_args"] = {"timeout": SQLITE_BUSY_SECONDS}
    else:
        from seabattle.db.postgres_driver import engine_options

        options |= engine_options(url, POSTGRES_SECONDS, statement_seconds)
    # Parameters hold fleets, so they stay out of error messages.
    return create_async_engine(url, hide_parameters=True, **options)


def _control_sqlite(engine: AsyncEngine, begin: str, *pragmas: str) -> None:
    """Begin transactions explicitly: left to itself, the driver commits DDL as it goes."""
    if engine.dialect.name != "sqlite":
        return

    @event.listens_for(engine.sync_engine, "connect")
    def on_connect(connection: Any, _: object) -> None:
        connection.isolation_level = None
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")

    def run_begin(driver: Any) -> Any:
        is_ours = isinstance(driver, Driver)
        return driver.run(begin, is_brief=True) if is_ours else driver.execute(begin)

    @event.listens_for(engine.sync_engine, "begin")
    def on_begin(connection: Connection) -> None:
        adapter: Any = connection.connection.dbapi_connection
        try:
            adapter.run_async(run_begin)
        except sqlite3.Error as error:
            raise unavailable(error) from None
