"""Keeping the names in a server's tables up to date."""

from sqlalchemy import bindparam, select, update

from seabattle.db.database import Connection, upsert
from seabattle.members import visibility
from seabattle.members.tables import members
from seabattle.model import NO_GUILD, Member, Place
from seabattle.runtime.context import Context
from seabattle.servers.tables import servers

_NAME = select(members.c.name).filter_by(guild_id=bindparam("guild"), user_id=bindparam("user"))


async def correct(context: Context, guild_id: int, member: Member) -> None:
    """Correct a stored name. Someone who has never played here stays unknown."""
    if await stored(context, guild_id, member.id) not in (None, member.name):
        async with context.database.write([member.id]) as connection:
            await remember(connection, guild_id, *member)


async def store(context: Context, place: Place, member: Member) -> None:
    """Store the name that Discord has just given for a member, for what they do there on a page."""
    async with context.database.write([member.id]) as connection:
        await remember_in(connection, place, member)


async def stored(context: Context, guild_id: int, user_id: int) -> str | None:
    """A member's last known name in a server."""
    row = await context.database.row_by_key(_NAME, {"guild": guild_id, "user": user_id})
    return row["name"] if row else None


async def remember(connection: Connection, guild_id: int, user_id: int, name: str) -> None:
    """Store a member's name in a server, and mark that server as still in use."""
    if guild_id != NO_GUILD:
        await _put_name(connection, guild_id, user_id, name)
        await upsert(connection, servers, guild_id=guild_id, left_at=None)


async def remember_in(connection: Connection, place: Place, member: Member) -> None:
    """Like `remember`, but only in a server with leaderboards. Also note if it lacks the bot."""
    if place.server_id:
        await _put_name(connection, place.guild_id, *member)
        await upsert(
            connection,
            servers,
            guild_id=place.guild_id,
            left_at=None,
            without_bot=not place.has_bot,
        )


async def _put_name(connection: Connection, guild_id: int, user_id: int, name: str) -> None:
    """Store a member's name. One who was excluded before deleting their data is excluded again."""
    key = {"guild_id": guild_id, "user_id": user_id}
    if (await connection.execute(update(members).filter_by(**key).values(name=name))).rowcount:
        return
    await upsert(connection, members, **key, name=name)
    await visibility.restore_exclusion(connection, guild_id, user_id)
