"""Whether the bot is still in each server, which decides when that server's data is deleted."""

from datetime import datetime

from sqlalchemy import select, update

from seabattle.db.database import Connection, insert_once
from seabattle.db.due import is_served
from seabattle.model import Shards
from seabattle.runtime.context import Context
from seabattle.servers.tables import servers


async def departures(connection: Connection, shards: Shards) -> dict[int, datetime | None]:
    """Every known server on these shards, with the time the bot left it, if it has."""
    query = select(servers.c.guild_id, servers.c.left_at).where(is_served(servers, shards))
    return dict((await connection.execute(query)).all())


async def is_without_bot(connection: Connection, guild_id: int) -> bool:
    query = select(servers.c.without_bot).where(servers.c.guild_id == guild_id)
    return bool(await connection.scalar(query))


async def note_presence(context: Context, guild_id: int, *, present: bool) -> None:
    left_at = None if present else context.now()
    async with context.database.write() as connection:
        await connection.execute(
            update(servers).filter_by(guild_id=guild_id).values(left_at=left_at)
        )


async def remember(connection: Connection, guild_id: int) -> None:
    """Give a server its row if it has none. Without one, its data would never be deleted."""
    await insert_once(connection, servers, guild_id=guild_id)
