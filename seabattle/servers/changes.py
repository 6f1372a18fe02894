"""Telling the feed that what can be joined in a server has changed, so that no page has to ask."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import func, select, update

from seabattle.db import writer
from seabattle.db.database import Connection
from seabattle.model import Shards, Subject
from seabattle.runtime import hooks
from seabattle.runtime.feed import in_batches
from seabattle.servers.tables import servers


async def note_change(connection: Connection, guild_id: int) -> None:
    """Note a new challenge or time zone, or that an event has opened, started or closed."""
    later = func.coalesce(servers.c.version, 0) + 1
    statement = update(servers).filter_by(guild_id=guild_id).values(version=later)
    for version in await connection.scalars(statement.returning(servers.c.version)):
        writer.note_change(connection, Subject.server(guild_id), version)


@hooks.CHANGED_ELSEWHERE.listen
async def _versions(
    connection: Connection, watched: Collection[Subject], shards: Shards, now: datetime
) -> dict[Subject, int]:
    query, found = select(servers.c.guild_id, servers.c.version).where(servers.c.version > 0), {}
    for ids in in_batches(one.id for one in watched if one.is_server):
        for guild_id, version in await connection.execute(query.where(servers.c.guild_id.in_(ids))):
            found[Subject.server(guild_id)] = version
    return found
