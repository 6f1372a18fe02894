"""Keeping the names in a server's tables up to date."""

from seabattle.model import Member
from seabattle.sessions.context import Context
from seabattle.storage import players


async def update(context: Context, guild_id: int, member: Member) -> None:
    """Correct a stored name. Someone who has never played here stays unknown."""
    async with context.database.read() as connection:
        stored = await players.name_in(connection, guild_id, member.id)
    if stored not in (None, member.name):
        async with context.database.write([member.id]) as connection:
            await players.remember(connection, guild_id, *member)


async def stored(context: Context, guild_id: int, user_id: int) -> str | None:
    """A member's last known name in a server."""
    async with context.database.read() as connection:
        return await players.name_in(connection, guild_id, user_id)
