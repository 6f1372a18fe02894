"""Each server's time zone, which decides when its days begin."""

from datetime import date

from sqlalchemy import select

from seabattle.db.database import Connection, upsert
from seabattle.runtime.context import Context
from seabattle.runtime.hooks import Hook
from seabattle.servers import changes
from seabattle.servers.tables import servers
from seabattle.times.local_time import date_in

ZONE_CHANGED = Hook[[Context, Connection, int], None]()
"""A server's days now end at another time. Listeners are given the server's id."""


async def zone_of(connection: Connection, guild_id: int) -> str | None:
    """A server's time zone, or None for UTC."""
    zone: str | None = await connection.scalar(
        select(servers.c.timezone).filter_by(guild_id=guild_id)
    )
    return zone


async def look_up(context: Context, guild_id: int) -> str | None:
    """Like `zone_of`, outside any transaction."""
    async with context.database.read() as connection:
        return await zone_of(connection, guild_id)


async def today_in(context: Context, connection: Connection, guild_id: int) -> date:
    return date_in(await zone_of(connection, guild_id), context.now())


async def set_zone(context: Context, connection: Connection, guild_id: int, zone: str) -> None:
    if zone != await zone_of(connection, guild_id):
        await upsert(connection, servers, guild_id=guild_id, timezone=zone)
        await changes.note_change(connection, guild_id)
        await ZONE_CHANGED.run(context, connection, guild_id)
