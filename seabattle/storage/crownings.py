"""Which daily post crowns which season."""

from datetime import date, datetime

from sqlalchemy import select

from seabattle.model.seasons import Season, Span
from seabattle.storage.database import Connection
from seabattle.storage.tables import posts

CROWNS = {Span.MONTH: posts.c.crowns_month, Span.WEEK: posts.c.crowns_week}


async def on_post(connection: Connection, guild_id: int, day: date) -> list[Season]:
    """The seasons that a day's post crowns: the last week or month, if it is first in the new one.

    That is settled when the post goes out, so one from before there were seasons crowns none.
    """
    sent = select(posts.c.day, *CROWNS.values()).where(
        posts.c.guild_id == guild_id, posts.c.message_id.is_not(None)
    )
    current = [Season.of(span, day) for span in Span]
    since = min(season.first for season in current)
    rows = {row.day: row for row in await connection.execute(sent.where(posts.c.day >= since))}
    if day in rows:
        return [one.previous for one in current if rows[day]._mapping[CROWNS[one.span]]]
    return [one.previous for one in current if not any(other >= one.first for other in rows)]


def columns(seasons: list[Season], crown_at: datetime | None) -> dict[str, object]:
    """What to note on a post's row as it goes out."""
    return {"crown_at": crown_at} | {CROWNS[season.span].name: True for season in seasons}


async def is_announced(connection: Connection, guild_id: int, day: date) -> bool:
    """Whether a day's post is out, and not waiting for the grace to end."""
    query = select(posts.c.day).where(posts.c.guild_id == guild_id, posts.c.day == day)
    query = query.where(posts.c.message_id.is_not(None), posts.c.crown_at.is_(None))
    return await connection.scalar(query) is not None
