"""Who may be named in a server's tables, and who takes a place in them.

A member who has opted out or is excluded is neither named nor placed. But a finished result never
changes, so that nobody inherits a win: whoever had a place in it keeps that place, unnamed.

A row's `counted` says whether it had one. NULL means that its member's visibility has not changed
since the result was finished, so `fix_results` must run before each such change.
"""

from datetime import datetime

from sqlalchemy import ColumnElement, Table, case, delete, false, func, select, union_all, update

from seabattle.db.database import Connection, insert_once
from seabattle.members.tables import exclusions, players
from seabattle.members.traces import Trace
from seabattle.model.seats import DELETED_NAME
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


def takes_place(
    guild_id: int, user_id: ColumnElement[int], counted: ColumnElement[bool]
) -> ColumnElement[bool]:
    """A condition that picks the rows that have a place in a result, finished or not."""
    return func.coalesce(counted, is_shown(guild_id, user_id))


def name_if_shown(
    guild_id: int, user_id: ColumnElement[int], name: ColumnElement[str]
) -> ColumnElement[str]:
    return case(
        (is_shown(guild_id, user_id), func.coalesce(name, DELETED_NAME)), else_=DELETED_NAME
    )


async def fix_results(
    connection: Connection,
    rows: Table,
    guild_id: int,
    user_id: int,
    is_finished: ColumnElement[bool],
) -> None:
    """Store whether a member has a place in each of a server's finished results in this table."""
    own = update(rows).filter_by(guild_id=guild_id, user_id=user_id, counted=None)
    await connection.execute(
        own.where(is_finished).values(counted=is_shown(guild_id, rows.c.user_id))
    )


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
