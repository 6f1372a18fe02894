"""Who may be matched with members of other servers: it takes a member's and a manager's consent."""

from sqlalchemy import ColumnElement, delete, exists, literal, select, update

from seabattle.db.database import Connection, insert_once
from seabattle.features.private_duel.tables import (
    cross_server_bans,
    cross_server_members,
    waiting_fleets,
)
from seabattle.runtime.context import Context


async def has_agreed(context: Context, user_id: int) -> bool:
    async with context.database.read() as connection:
        return bool(await connection.scalar(select(_has_agreed(literal(user_id)))))


async def is_allowed_in(context: Context, guild_id: int) -> bool:
    async with context.database.read() as connection:
        return bool(await connection.scalar(select(_is_allowed_in(literal(guild_id)))))


async def meets_anyone(connection: Connection, user_id: int, guild_id: int) -> bool:
    both = _has_agreed(literal(user_id)) & _is_allowed_in(literal(guild_id))
    return bool(await connection.scalar(select(both)))


async def set_agreed(context: Context, user_id: int, *, agrees: bool) -> None:
    """Record a member's choice. It applies to the fleets that they have left already."""
    async with context.database.write([user_id]) as connection:
        if agrees:
            await insert_once(connection, cross_server_members, user_id=user_id)
        else:
            await connection.execute(delete(cross_server_members).filter_by(user_id=user_id))
        await _update_fleets(connection, waiting_fleets.c.user_id == user_id)


async def set_allowed(context: Context, guild_id: int, *, allows: bool) -> None:
    """Record a manager's choice. Games that are under way carry on."""
    async with context.database.write([guild_id]) as connection:
        if allows:
            await connection.execute(delete(cross_server_bans).filter_by(guild_id=guild_id))
        else:
            await insert_once(connection, cross_server_bans, guild_id=guild_id)
        await _update_fleets(connection, waiting_fleets.c.guild_id == guild_id)


async def _update_fleets(connection: Connection, which: ColumnElement[bool]) -> None:
    both = _has_agreed(waiting_fleets.c.user_id) & _is_allowed_in(waiting_fleets.c.guild_id)
    await connection.execute(update(waiting_fleets).where(which).values(meets_anyone=both))


def _has_agreed(user_id: ColumnElement[int]) -> ColumnElement[bool]:
    return exists().where(cross_server_members.c.user_id == user_id)


def _is_allowed_in(guild_id: ColumnElement[int]) -> ColumnElement[bool]:
    return ~exists().where(cross_server_bans.c.guild_id == guild_id)
