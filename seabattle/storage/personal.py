"""Everything stored on one member or one server: reading it out, and erasing it."""

from datetime import date
from typing import Any

from sqlalchemy import and_, delete, or_, select, update

from seabattle.model import ANONYMOUS, NO_GUILD, Mode, PlaceKind
from seabattle.storage.database import Connection
from seabattle.storage.games import DUELS, change_unread
from seabattle.storage.tables import games, metadata

DELETED_NAME = "A former player"

# Found by column, so that a table added later cannot be forgotten.
_BY_MEMBER = [table for table in metadata.sorted_tables if "user_id" in table.c]
_BY_SERVER = [t for t in metadata.sorted_tables if "guild_id" in t.c and t is not games]


async def rows_but_games(connection: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    queries = {table.name: select(table).where(table.c.user_id == user_id) for table in _BY_MEMBER}
    return {
        name: [row._asdict() for row in await connection.execute(query)]
        for name, query in queries.items()
    }


async def game_ids(connection: Connection, user_id: int) -> list[int]:
    seated = or_(games.c.player_0 == user_id, games.c.player_1 == user_id)
    return sorted(await connection.scalars(select(games.c.id).where(seated)))


async def game_rows(connection: Connection, ids: list[int]) -> list[dict[str, Any]]:
    """These games' raw rows, which still hold opponents' secrets."""
    query = select(games).where(games.c.id.in_(ids)).order_by(games.c.id)
    return [row._asdict() for row in await connection.execute(query)]


async def days_attempted(connection: Connection, user_id: int, since: date) -> list[date]:
    query = select(games.c.day).where(games.c.player_0 == user_id, games.c.day >= since)
    return list(await connection.scalars(query))


async def erase_member(connection: Connection, user_id: int) -> None:
    for table in _BY_MEMBER:
        await connection.execute(delete(table).where(table.c.user_id == user_id))
    await connection.execute(
        delete(games).where(games.c.player_0 == user_id, games.c.mode.not_in(DUELS))
    )
    for side in (0, 1):
        anonymous = {f"player_{side}": ANONYMOUS, f"name_{side}": DELETED_NAME}
        anonymous |= {f"accuracy_{side}": None, f"costliest_{side}": None}
        await change_unread(connection, games.c[f"player_{side}"] == user_id, **anonymous)


async def erase_server(connection: Connection, guild_id: int) -> None:
    """Delete a server's data. Members keep their solo games and dailies, with no trace of it."""
    for table in _BY_SERVER:
        await connection.execute(delete(table).where(table.c.guild_id == guild_id))
    # A game played through a member's own install of the app was never the server's.
    is_own = games.c.place_kind.is_distinct_from(PlaceKind.GUEST_SERVER.value)
    here = and_(games.c.guild_id == guild_id, is_own)
    shared = games.c.mode.in_([*DUELS, Mode.PASS_AND_PLAY.value])
    await connection.execute(delete(games).where(here, shared))
    await connection.execute(
        update(games)
        .where(here)
        .values(
            guild_id=NO_GUILD,
            channel_id=0,
            message_id=None,
            redraw_at=None,
            name_0="Player",
            place_kind=None,
        )
    )
