"""What a host does with the database: open it, check it, back it up, restore it and move it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from random import Random

from sqlalchemy import URL

from seabattle.db import formats, installation
from seabattle.db.engines import describe, file_of, file_url, parse_url
from seabattle.db.tables import as_stored
from seabattle.hosting import backups, copying, trial
from seabattle.hosting.opening import RESTORED, open_database, sole_use
from seabattle.model import StorageProblem
from seabattle.play import games
from seabattle.runtime.context import Context

FILE_NAME = "seabattle.sqlite3"


class Installation:
    """One installation's data: a SQLite file in the data folder, unless a URL says otherwise."""

    def __init__(self, data_dir: Path, database_url: str | None = None) -> None:
        self.data_dir = data_dir
        self.url = parse_url(database_url) if database_url else file_url(data_dir / FILE_NAME)
        self.file = file_of(self.url)

    def __str__(self) -> str:
        return describe(self.url)

    @asynccontextmanager
    async def open(self, now: Callable[[], datetime], rng: Random) -> AsyncIterator[Context]:
        """Create or migrate the database, and hold it for a running bot."""
        async with open_database(self.url, self.data_dir, now()) as database:
            async with database.write() as connection:
                secret = await installation.keep_first(
                    connection, "secret", rng.randbytes(32).hex()
                )
            context = Context(database, lambda: as_stored(now()), rng, bytes.fromhex(secret))
            try:
                yield context
            finally:
                context.turn_workers.close()
                context.analysis_workers.close()

    async def check(self) -> str:
        """The database's state in a line, changing nothing. Works beside a running bot."""
        trial.require_recent_sqlite(self.url)
        if self.file and not self.file.exists():
            with sole_use(self.url):
                trial.require_free_space(self.file)
                return "will be created at first start"
        async with formats.maintenance(self.url, snapshot=True) as connection:
            found = await formats.format_of(connection)
            if found is None:
                state = "empty, and will be set up at first start"
            elif found != formats.known_formats()[-1]:
                state = f"format {found}, to be backed up and migrated at the next start"
            else:
                unfinished = await games.count_open(connection)
                state = f"format {found}, unfinished games: {unfinished}"
        if self.file and found:
            await backups.check_file(self.file)
        await trial.try_writing(self.url)
        return state

    async def back_up(self, to: Path) -> None:
        await backups.back_up(self.url, to)
        await backups.check_file(to)

    async def restore(self, backup: Path, now: datetime, *, replace: bool) -> Path | None:
        """Bring a backup back. Returns where the database that it replaced was kept."""
        await backups.check_file(backup)
        if self.file is None:
            await _copy(file_url(backup), self.url, None)
            async with formats.maintenance(self.url) as connection:
                await installation.put(connection, RESTORED, "yes")
            return None
        with sole_use(self.url):
            exists = self.file.exists()
            if exists and not replace:
                raise StorageProblem(
                    f"{self.file} already exists. Add --replace to restore over it; "
                    "the present file is then kept beside it."
                )
            kept = self.file.with_name(f"replaced-{now:%Y%m%d-%H%M%S-%f}.sqlite3")
            backups.replace_file(self.file, backup, kept)
        return kept if exists else None

    async def move_to(self, other: "Installation", progress: copying.Progress) -> dict[str, int]:
        """Copy everything into an unused PostgreSQL database. The SQLite file stays as it is."""
        if self.file is None or other.file is not None:
            raise StorageProblem("This moves a SQLite file to a postgresql:// database.")
        with sole_use(self.url):
            await backups.check_file(self.file)
            return await _copy(self.url, other.url, progress)


async def _copy(original: URL, to: URL, progress: copying.Progress | None) -> dict[str, int]:
    async with (
        formats.maintenance(original, snapshot=True) as source,
        formats.maintenance(to) as target,
    ):
        return await copying.copy(source, target, progress)
