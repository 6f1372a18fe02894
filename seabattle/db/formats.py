"""Format versions: which one a database has, and moving it to a later one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from sqlalchemy import URL, inspect, text
from sqlalchemy import Connection as SyncConnection
from sqlalchemy.exc import DBAPIError

from seabattle.db.database import Connection
from seabattle.db.engines import connect, describe, maintenance_engine, unavailable
from seabattle.model import StorageProblem

SCRIPTS = Path(__file__).with_name("migrations")
VERSION_TABLE = "alembic_version"


def known_formats() -> list[str]:
    """Every format this release can open, oldest first. Read without importing Alembic."""
    return sorted(path.name[:4] for path in (SCRIPTS / "versions").glob("[0-9]*.py"))


@asynccontextmanager
async def maintenance(url: URL, *, snapshot: bool = False) -> AsyncIterator[Connection]:
    """Open an all-or-nothing transaction, on a connection of its own."""
    connection = await connect(maintenance_engine(url, snapshot=snapshot))
    try:
        async with connection.begin():
            if connection.dialect.name == "postgresql":
                # Some providers round the numbers that they send, and a copy must be exact.
                await connection.exec_driver_sql("SET LOCAL extra_float_digits = 3")
            yield connection
    except (DBAPIError, OSError) as error:
        raise unavailable(error) from None
    finally:
        await asyncio.shield(connection.close())


async def format_of(connection: Connection) -> str | None:
    """A database's format, or None if it is empty. Raises for a newer or unrelated database."""
    tables = await connection.run_sync(lambda sync: inspect(sync).get_table_names())
    where = describe(connection.engine.url)
    if VERSION_TABLE not in tables:
        if tables and connection.dialect.name == "sqlite":
            raise StorageProblem(f"{where} is not a Sea Battle database. It was left untouched.")
        return None
    found: str = await connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if found not in known_formats():
        raise StorageProblem(
            f"{where} has format {found}, from a newer release; this one reads up to "
            f"{known_formats()[-1]}. It was left untouched: upgrade, or restore an older backup."
        )
    return found


async def upgrade(connection: Connection, to: str) -> None:
    """Run the migrations up to a format, inside the caller's transaction."""
    await connection.run_sync(_upgrade, to)


def _upgrade(connection: SyncConnection, to: str) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, to)
