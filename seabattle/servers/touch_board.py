"""Whether a server offers the touch board, which its managers can switch off.

Every view asks, so the answer is kept in memory. Only one process gets a server's commands.
"""

from sqlalchemy import select

from seabattle.db.database import upsert
from seabattle.runtime.context import Context
from seabattle.servers.tables import servers


async def servers_without(context: Context) -> set[int]:
    query = select(servers.c.guild_id).where(servers.c.without_touch_board)
    async with context.database.read() as connection:
        return set(await connection.scalars(query))


async def switch(context: Context, guild_id: int, *, is_on: bool) -> None:
    """Record a manager's choice. A browser stays signed in, but begins nothing more there."""
    async with context.database.write() as connection:
        await upsert(connection, servers, guild_id=guild_id, without_touch_board=not is_on)
    if board := context.touch_board:
        board.off_in = board.off_in - {guild_id} if is_on else board.off_in | {guild_id}
