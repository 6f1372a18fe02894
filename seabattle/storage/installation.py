"""Facts about the installation as a whole."""

from sqlalchemy import func, select

from seabattle.storage.database import Connection, insert_once, upsert
from seabattle.storage.tables import games, installation


async def get(connection: Connection, key: str) -> str | None:
    value: str | None = await connection.scalar(
        select(installation.c.value).where(installation.c.key == key)
    )
    return value


async def put(connection: Connection, key: str, value: str) -> None:
    await upsert(connection, installation, key=key, value=value)


async def keep_first(connection: Connection, key: str, value: str) -> str:
    """Store a value unless the key has one already, and return the key's value."""
    await insert_once(connection, installation, key=key, value=value)
    return await get(connection, key) or value


async def open_games(connection: Connection) -> int:
    query = select(func.count()).where(games.c.wake_at.is_not(None))
    return (await connection.execute(query)).scalar_one()
