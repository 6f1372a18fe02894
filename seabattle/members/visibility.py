"""Who may be named in a server's tables: everyone who has neither opted out nor been excluded."""

from datetime import datetime

from sqlalchemy import ColumnElement, delete, false, select, union_all

from seabattle.db.database import Connection, insert_once
from seabattle.members.tables import exclusions, players
from seabattle.members.traces import Trace
from seabattle.runtime import hooks

_EXCLUSION = Trace("exclusion:({}, {})")
"""A member who was excluded when they deleted their data, and the server."""


def is_shown(guild_id: int, user_id: ColumnElement[int]) -> ColumnElement[bool]:
    """A condition that leaves out members who opted out or are excluded.

    They are few, so listing them once is quicker than looking each entrant up.
    """
    opted_out = select(players.c.user_id).where(players.c.listed == false())
    excluded = select(exclusions.c.user_id).where(exclusions.c.guild_id == guild_id)
    return user_id.not_in(union_all(opted_out, excluded))


async def set_excluded(connection: Connection, guild_id: int, user_id: int, excluded: bool) -> bool:
    """Exclude a member or let them back in, and say whether that changed anything."""
    key = {"guild_id": guild_id, "user_id": user_id}
    was_traced = await _EXCLUSION.take(connection, user_id, guild_id)
    if excluded:
        return await insert_once(connection, exclusions, **key) and not was_traced
    return (
        await connection.execute(delete(exclusions).filter_by(**key))
    ).rowcount == 1 or was_traced


async def is_excluded(connection: Connection, guild_id: int, user_id: int) -> bool:
    query = select(exclusions).filter_by(guild_id=guild_id, user_id=user_id)
    return (await connection.execute(query)).first() is not None


async def excluded(connection: Connection, guild_id: int) -> list[int]:
    query = select(exclusions.c.user_id).filter_by(guild_id=guild_id)
    return sorted(await connection.scalars(query))


async def restore_exclusion(connection: Connection, guild_id: int, user_id: int) -> None:
    """Exclude a returning member again, if they were excluded when they deleted their data."""
    if await _EXCLUSION.take(connection, user_id, guild_id):
        await insert_once(connection, exclusions, guild_id=guild_id, user_id=user_id)


@hooks.MEMBER_DELETING.listen
async def _leave_traces(connection: Connection, user_id: int, now: datetime) -> None:
    servers = await connection.scalars(select(exclusions.c.guild_id).filter_by(user_id=user_id))
    for guild_id in list(servers):
        await _EXCLUSION.leave(connection, user_id, guild_id, guild_id=guild_id)
