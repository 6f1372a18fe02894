"""Each server's weekly game night."""

from datetime import datetime

from sqlalchemy import delete, select, update

from seabattle.model.nights import Night
from seabattle.storage.database import Connection, upsert
from seabattle.storage.tables import nights


async def load(connection: Connection, guild_id: int) -> Night | None:
    query = select(*(nights.c[name] for name in Night._fields)).filter_by(guild_id=guild_id)
    row = (await connection.execute(query)).first()
    return Night(*row) if row else None


async def save(connection: Connection, night: Night, wake_at: datetime | None) -> None:
    await upsert(connection, nights, **night._asdict(), wake_at=wake_at)


async def wake(connection: Connection, guild_id: int, now: datetime) -> None:
    await connection.execute(update(nights).filter_by(guild_id=guild_id).values(wake_at=now))


async def drop(connection: Connection, guild_id: int) -> bool:
    return bool((await connection.execute(delete(nights).filter_by(guild_id=guild_id))).rowcount)
