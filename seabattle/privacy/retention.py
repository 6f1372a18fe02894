"""Deleting data that is no longer needed, and the data of servers that the bot has left."""

from collections.abc import Set
from datetime import timedelta

from sqlalchemy import and_, delete, update

from seabattle.db.database import Connection
from seabattle.db.tables import columns_with, metadata
from seabattle.model import NO_GUILD, PlaceKind
from seabattle.play.mode import modes_where
from seabattle.play.tables import games
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.runtime.jobs import JOBS, hourly
from seabattle.servers import presence

KEEP_AFTER_LEAVING = timedelta(days=30)
"""How long a server's data is kept after the bot leaves: long enough to undo a kick."""


KEEP_WITHOUT_BOT = timedelta(days=365)
"""How long an idle server with no bot user is kept. Discord never says that one removed the app."""


async def tidy(context: Context, joined: Set[int] | None) -> None:
    """Delete data that is no longer needed. `joined` is the bot's servers, if they are known."""
    now = context.now()
    async with context.database.write() as connection:
        for column in columns_with(is_expiry=True):
            await connection.execute(delete(column.table).where(column <= now))
        await hooks.TIDYING.run(connection, now)
        departures = await presence.departures(connection, context.uptime.serving)
    await context.uptime.forget_old_outages(context.database, now)
    if joined is None:
        return
    for guild_id, left_at in departures.items():
        if (guild_id in joined) != (left_at is None):
            # The bot was added or removed while it was down.
            await presence.note_presence(context, guild_id, present=guild_id in joined)
        elif left_at and now - left_at >= KEEP_AFTER_LEAVING:
            async with context.database.write() as connection:
                if now - left_at >= KEEP_WITHOUT_BOT or not await presence.is_without_bot(
                    connection, guild_id
                ):
                    await erase_server(connection, guild_id)


async def erase_server(connection: Connection, guild_id: int) -> None:
    """Delete a server's data. Members keep their solo games, with no trace of the server."""
    await hooks.SERVER_DELETING.run(connection, guild_id)
    for rows in metadata.sorted_tables:
        if "guild_id" in rows.c and rows is not games:
            await connection.execute(delete(rows).filter_by(guild_id=guild_id))
    # A game played through a member's own install of the app was never the server's.
    is_own = games.c.place_kind.is_distinct_from(PlaceKind.GUEST_SERVER.value)
    here = and_(games.c.guild_id == guild_id, is_own)
    shared = modes_where(lambda mode: mode.has_opponent or mode.shares_device or mode.has_crew)
    # A duel with someone from outside the server is theirs too, so it stays.
    is_within = games.c.second_guild_id.is_(None) | (games.c.second_guild_id == guild_id)
    await connection.execute(delete(games).where(here, games.c.mode.in_(shared), is_within))
    nowhere = {"second_guild_id": NO_GUILD, "second_channel_id": 0}
    await connection.execute(
        update(games)
        .where(games.c.second_guild_id == guild_id)
        .values(**nowhere, second_place_kind=PlaceKind.BOT_DM.value)
    )
    cleared = dict.fromkeys(("message_id", "redraw_at", "place_kind", "event_id"))
    await connection.execute(
        update(games)
        .where(here)
        .values(guild_id=NO_GUILD, channel_id=0, name_0="Player", **cleared)
    )


JOBS.append(hourly("tidying", lambda context: tidy(context, context.venue.server_ids())))
