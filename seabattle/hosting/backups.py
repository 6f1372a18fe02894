"""Backups. Whatever the database, a backup is one SQLite file."""

import asyncio
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from seabattle.db.engines import file_of, file_url
from seabattle.db.formats import format_of, maintenance
from seabattle.hosting.copying import copy
from seabattle.model import StorageProblem

DRAFT_PREFIX = ".seabattle-"


def dated_file(folder: Path, now: datetime) -> Path:
    """An unused name for a backup in a folder, which is made if need be."""
    make_folder(folder)
    endings = chain([""], (f"_{number}" for number in count(2)))
    names = (folder / f"seabattle-{now:%Y%m%d-%H%M%S}{ending}.sqlite3" for ending in endings)
    return next(path for path in names if not path.exists())


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise StorageProblem(f"The folder {folder} cannot be made: {error.strerror}.") from None


async def back_up(url: URL, to: Path) -> None:
    """Write one consistent moment of a database, which may be in use, to a new file."""
    if to.exists():
        raise StorageProblem(f"{to} already exists. Choose a new name, or remove it first.")
    with _written_atomically(to) as draft:
        if source_file := file_of(url):
            await asyncio.to_thread(_copy_file, source_file, draft)
        else:
            async with (
                maintenance(url, snapshot=True) as source,
                maintenance(file_url(draft)) as target,
            ):
                await copy(source, target)


async def check_file(path: Path) -> None:
    """Raise unless the file is a sound Sea Battle database that this release can open."""
    if not path.is_file():
        raise StorageProblem(f"{path} does not exist.")
    with path.open("rb") as file:
        if file.read(2) in (b"PK", b"\x1f\x8b"):
            raise StorageProblem(
                f"{path} is a .zip or .gz archive. Unpack it, and use the file in it."
            )
    async with maintenance(file_url(path), snapshot=True) as connection:
        if await format_of(connection) is None:
            raise StorageProblem(f"{path} is not a Sea Battle database.")
        verdict = (await connection.exec_driver_sql("PRAGMA quick_check(1)")).scalar()
    if verdict != "ok":
        raise StorageProblem(f"{path} is damaged. Use an earlier backup.")


def replace_file(database: Path, backup: Path, keep_as: Path) -> None:
    """Put a backup in place of a SQLite file that nothing has open, keeping the old one.

    The old file is moved, not copied, with its log: it may be too damaged to read.
    """
    with _written_atomically(database) as draft:
        _copy_file(backup, draft)
        for suffix in ("", "-wal", "-shm"):
            if (old := Path(f"{database}{suffix}")).exists():
                old.rename(f"{keep_as}{suffix}")


@contextmanager
def _written_atomically(path: Path) -> Iterator[Path]:
    """Give the block a temporary file, which is renamed to `path` only if the block succeeds."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=DRAFT_PREFIX) as folder:
            draft = Path(folder, path.name)
            draft.touch(mode=0o600)
            yield draft
            draft.replace(path)
    except OSError as error:
        raise StorageProblem(f"{path} cannot be written: {error.strerror}.") from None


def _copy_file(source: Path, target: Path) -> None:
    if not source.is_file():
        raise StorageProblem(f"There is no database at {source}. Check SEABATTLE_DATA_DIR.")
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode=DELETE")  # A backup is one self-contained file.
    except sqlite3.Error as error:
        raise StorageProblem(f"{source} could not be copied: {error}.") from None


def remove_drafts(folder: Path) -> None:
    """Remove the partial copies that a crash has left. They hold members' data too."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        shutil.rmtree(draft, ignore_errors=True)


def is_a_copy(path: Path) -> bool:
    """Whether a SQLite file is a backup, and not one that a bot has been writing to.

    Byte 18 of the file is 2 once it is used with a write-ahead log, and a backup has none.
    """
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(19)
    return header.startswith(b"SQLite format 3") and header.endswith(b"\x01")
