"""Everything stored on one member or one server: reading it out, and erasing it."""

from datetime import date
from typing import Any

from sqlalchemy import delete, or_, select, update

from seabattle.model import ANONYMOUS, NO_GUILD, Mode
from seabattle.storage.database import Connection
from seabattle.storage.tables import games, metadata

DELETED_NAME = "A former player"

# Found by column, so that a table added later cannot be forgotten.
_BY_MEMBER = [table for table in metadata.sorted_tables if "user_id" in table.c]
_BY_SERVER = [t for t in metadata.sorted_tables if "guild_id" in t.c and t is not games]


async def member_rows(connection: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """Raw rows by table. The games still hold their opponents' secrets."""
    queries = {table.name: select(table).where(table.c.user_id == user_id) for table in _BY_MEMBER}
    seated = or_(games.c.player_0 == user_id, games.c.player_1 == user_id)
    queries[games.name] = select(games).where(seated).order_by(games.c.id)
    return {
        name: [row._asdict() for row in await connection.execute(query)]
        for name, query in queries.items()
    }


async def days_attempted(connection: Connection, user_id: int, since: date) -> list[date]:
    query = select(games.c.day).where(games.c.player_0 == user_id, games.c.day >= since)
    return list(await connection.scalars(query))


async def erase_member(connection: Connection, user_id: int) -> None:
    for table in _BY_MEMBER:
        await connection.execute(delete(table).where(table.c.user_id == user_id))
    await connection.execute(
        delete(games).where(games.c.player_0 == user_id, games.c.mode != Mode.DUEL.value)
    )
    for side in (0, 1):
        anonymous = {f"player_{side}": ANONYMOUS, f"name_{side}": DELETED_NAME}
        await connection.execute(
            update(games)
            .where(games.c[f"player_{side}"] == user_id)
            .values(version=games.c.version + 1, **anonymous)
        )


async def erase_server(connection: Connection, guild_id: int) -> None:
    """Members keep their own solo games and dailies, with every trace of the server gone."""
    for table in _BY_SERVER:
        await connection.execute(delete(table).where(table.c.guild_id == guild_id))
    here = games.c.guild_id == guild_id
    shared = games.c.mode.in_([Mode.DUEL.value, Mode.PASS_AND_PLAY.value])
    await connection.execute(delete(games).where(here, shared))
    await connection.execute(
        update(games)
        .where(here)
        .values(guild_id=NO_GUILD, channel_id=0, message_id=None, redraw_at=None, name_0="Player")
    )
