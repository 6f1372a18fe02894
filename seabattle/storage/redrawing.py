"""Asking for all of a server's live messages to be drawn again, as when its language changes."""

from datetime import datetime

from sqlalchemy import select, update

from seabattle.model.days import oldest_playable
from seabattle.storage import games, hunts, tables, tournaments
from seabattle.storage.database import Connection
from seabattle.storage.tables import posts


async def request_all(connection: Connection, guild_id: int, now: datetime) -> None:
    for listing in await games.open_in_server(connection, guild_id):
        await games.note(connection, listing.id, redraw_at=now)
    still_played = posts.c.guild_id == guild_id, posts.c.day >= oldest_playable(now)
    await connection.execute(update(posts).where(*still_played).values(refresh_at=now))
    hunt = tables.hunts.c
    open_hunts = select(hunt.id).where(hunt.guild_id == guild_id, hunt.closed_at.is_(None))
    await hunts.request_refresh(connection, await connection.scalars(open_hunts), now)
    await tournaments.wake_all_open_in(connection, guild_id, now)
