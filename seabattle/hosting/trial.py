"""Finding out whether games could be stored in a database, without changing it."""

import shutil
import sqlite3
from pathlib import Path

from sqlalchemy import URL, delete, false, insert, select, text, update

from seabattle.db import installation
from seabattle.db.database import Connection
from seabattle.db.engines import file_of
from seabattle.db.formats import format_of, known_formats, maintenance, upgrade
from seabattle.db.tables import metadata
from seabattle.model import StorageProblem

OLDEST_SQLITE = (3, 35)
"""The first version with `RETURNING`."""
_LEAST_FREE_BYTES = 1_000_000
_ANY_NAME = "Żeglarz 船長 🚢"


def require_recent_sqlite(url: URL) -> None:
    if file_of(url) and sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageProblem(
            f"This Python has SQLite {sqlite3.sqlite_version}, and games need 3.35 or later. "
            "Upgrade the system, use Docker, or set SEABATTLE_DATABASE_URL to use PostgreSQL."
        )


def require_free_space(path: Path) -> None:
    if shutil.disk_usage(path.parent).free < _LEAST_FREE_BYTES:
        raise StorageProblem(f"The disk that holds {path} is full. Free some space.")


async def try_writing(url: URL) -> None:
    """Do what a start and a game would do, and roll it all back."""
    if path := file_of(url):
        require_free_space(path)  # A write that is rolled back never reaches the disk.
    async with maintenance(url) as connection:
        if await format_of(connection) != (latest := known_formats()[-1]):
            await upgrade(connection, latest)
        await installation.put(connection, "trial", _ANY_NAME)
        await _use_every_table(connection)
        await connection.rollback()


async def _use_every_table(connection: Connection) -> None:
    """Run writes that match no row on every table, to expose a missing column or privilege."""
    for table in metadata.tables.values():
        no_rows = select(table).where(false())
        await connection.execute(insert(table).from_select(list(table.c), no_rows))
        await connection.execute(update(table).where(false()).values({c: c for c in table.c}))
        await connection.execute(delete(table).where(false()))
    # Taking an id cannot be rolled back, so this privilege is looked up instead of tried.
    may_number = text("SELECT has_sequence_privilege('games_id_seq', 'USAGE, UPDATE')")
    if connection.dialect.name == "postgresql" and not await connection.scalar(may_number):
        raise StorageProblem(
            "The database user may not number new games. Grant it USAGE on games_id_seq."
        )
