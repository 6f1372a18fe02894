"""Opening a database for a running bot: claim it, back it up if need be, and migrate it."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL

from seabattle.db import installation
from seabattle.db.database import Database
from seabattle.db.engines import file_of
from seabattle.db.formats import format_of, known_formats, maintenance, upgrade
from seabattle.db.writer import take_lock
from seabattle.hosting.backups import back_up, is_a_copy, remove_drafts
from seabattle.hosting.trial import require_recent_sqlite
from seabattle.model import StorageProblem
from seabattle.runtime import hooks

log = logging.getLogger(__name__)
RESTORED = "restored"
"""Set in `installation` by a restore into PostgreSQL, until the bot next starts."""

_MIGRATION_LOCK = -1  # Other locks are ids. Only a guest's is negative, and those are random.


@asynccontextmanager
async def open_database(url: URL, data_dir: Path, now: datetime) -> AsyncIterator[Database]:
    require_recent_sqlite(url)
    with sole_use(url):
        was_copied = bool((path := file_of(url)) and _set_aside_stale_log(path, now))
        await migrate(url, data_dir, now)
        database = Database(url)
        try:
            async with database.write() as connection:
                if await installation.take(connection, RESTORED) or was_copied:
                    await hooks.BACKUP_RESTORED.run(connection, now)
            yield database
        finally:
            await database.close()


@contextmanager
def sole_use(url: URL) -> Iterator[None]:
    """Keep a second bot off a SQLite file. The system frees the lock when its holder dies."""
    path = file_of(url)
    if path is None:
        yield
        return
    lock = FileLock(f"{path}.lock", blocking=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock.acquire()
    except Timeout:
        raise StorageProblem(
            f"Another Sea Battle process is using {path}. Stop it first; "
            "to run several at once, use PostgreSQL."
        ) from None
    except OSError as error:
        raise StorageProblem(
            f"The data folder {path.parent} cannot be written to: {error.strerror}. "
            "Fix that, or set SEABATTLE_DATA_DIR to another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()


async def migrate(url: URL, data_dir: Path, now: datetime) -> None:
    """Bring a database to the current format, all or nothing."""
    latest = known_formats()[-1]
    async with maintenance(url) as connection:
        if connection.dialect.name == "postgresql":
            await take_lock(connection, _MIGRATION_LOCK)
        remove_drafts(data_dir)
        found = await format_of(connection)
        if found == latest:
            return
        if found is not None:
            backup = data_dir / f"format-{found}-{now:%Y%m%d-%H%M%S}.sqlite3"
            data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
            await back_up(url, backup)
            log.info("Migrating from format %s to %s, after a backup to %s", found, latest, backup)
        await upgrade(connection, latest)


def _set_aside_stale_log(path: Path, now: datetime) -> bool:
    """Return whether the file is a backup. If so, move the replaced file's log out of its way."""
    if not is_a_copy(path):
        return False
    for suffix in ("-wal", "-shm"):
        if (stale := Path(f"{path}{suffix}")).exists():
            stale.rename(path.with_name(f"replaced-{now:%Y%m%d-%H%M%S}.sqlite3{suffix}"))
            log.warning(
                "%s was left by the database that a backup replaced, and is set aside", stale
            )
    return True
