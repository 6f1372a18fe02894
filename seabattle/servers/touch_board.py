"""Whether a server offers the touch board, which its managers can switch off.

Every view asks, so the answer is kept in memory. Only one process gets a server's commands, but
any may serve its pages, so the others call `refresh`.
"""

from collections.abc import MutableMapping

from sqlalchemy import select

from seabattle.db.database import upsert
from seabattle.runtime.caches import expiring
from seabattle.runtime.context import Context, PerContext
from seabattle.servers.tables import servers

TRUSTED_SECONDS = 60
_READ_LATELY = PerContext[MutableMapping[int, bool]](lambda: expiring(TRUSTED_SECONDS))


async def servers_without(context: Context) -> set[int]:
    query = select(servers.c.guild_id).where(servers.c.without_touch_board)
    async with context.database.read() as connection:
        return set(await connection.scalars(query))


async def switch(context: Context, guild_id: int, *, is_on: bool) -> None:
    """Record a manager's choice. A browser stays signed in, but begins nothing more there."""
    async with context.database.write() as connection:
        await upsert(connection, servers, guild_id=guild_id, without_touch_board=not is_on)
    _remember(context, guild_id, is_on=is_on)


async def refresh(context: Context, guild_id: int) -> None:
    """Read the choice of a server that another process looks after, at most once a minute."""
    shards, lately = context.uptime.serving, _READ_LATELY.of(context)
    if not guild_id or shards.of(guild_id) in shards.ids or guild_id in lately:
        return
    query = select(servers.c.without_touch_board).filter_by(guild_id=guild_id)
    async with context.database.read() as connection:
        _remember(context, guild_id, is_on=not await connection.scalar(query))
    lately[guild_id] = True


def _remember(context: Context, guild_id: int, *, is_on: bool) -> None:
    if board := context.touch_board:
        board.off_in = board.off_in - {guild_id} if is_on else board.off_in | {guild_id}
