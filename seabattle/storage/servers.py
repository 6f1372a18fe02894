"""Each server's daily schedule, and whether the bot is still in it."""

from datetime import datetime

from sqlalchemy import select, update

from seabattle.model import Server, Shards
from seabattle.storage.database import Connection, upsert
from seabattle.storage.due import is_served
from seabattle.storage.tables import servers


async def load(connection: Connection, guild_id: int) -> Server:
    query = select(*(servers.c[name] for name in Server._fields))
    row = (await connection.execute(query.where(servers.c.guild_id == guild_id))).first()
    return Server(*row) if row else Server(guild_id)


async def save(connection: Connection, server: Server) -> None:
    await upsert(connection, servers, **server._asdict())


async def departures(connection: Connection, shards: Shards) -> dict[int, datetime | None]:
    """Every known server on these shards, with the time the bot left it, if it has."""
    query = select(servers.c.guild_id, servers.c.left_at).where(is_served(servers, shards))
    return dict((await connection.execute(query)).all())


async def is_without_bot(connection: Connection, guild_id: int) -> bool:
    query = select(servers.c.without_bot).where(servers.c.guild_id == guild_id)
    return bool(await connection.scalar(query))


async def set_left(connection: Connection, guild_id: int, at: datetime | None) -> None:
    await connection.execute(
        update(servers).where(servers.c.guild_id == guild_id).values(left_at=at)
    )
