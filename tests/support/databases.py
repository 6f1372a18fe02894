"""Databases for tests. Each is a copy, since making the tables takes longer than most tests."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from seabattle.hosting.installation import Installation
from seabattle.hosting.opening import migrate


def create_tables(installation):
    """Give an installation its tables, if it is a SQLite file that does not exist yet."""
    if installation.file and not installation.file.exists():
        installation.file.parent.mkdir(parents=True, exist_ok=True)
        installation.file.write_bytes(empty_file())


@contextmanager
def installation_with_tables(request, folder):
    """For a fixture whose parameter is "sqlite" or "postgres"."""
    if request.param == "sqlite":
        create_tables(installation := Installation(folder))
        yield installation
    else:
        server = request.getfixturevalue("postgres")
        yield Installation(folder, url := postgres_with_tables(server))
        server.drop_database(url)


def postgres_with_tables(server):
    return server.new_database(copy_of=_empty_database(server))


@cache
def empty_file():
    with TemporaryDirectory() as folder:
        _migrate(empty := Installation(Path(folder)))
        return empty.file.read_bytes()


@cache
def _empty_database(server):
    _migrate(Installation(Path(server.folder), url := server.new_database()))
    return url


def _migrate(empty):
    with ThreadPoolExecutor() as thread:  # The caller may be inside an event loop.
        thread.submit(asyncio.run, migrate(empty.url, empty.data_dir, datetime.now(UTC))).result()


def tables_holding(dump, value):
    return {name for name, rows in dump.items() if str(value) in str(rows)}
