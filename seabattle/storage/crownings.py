"""Which daily post crowns which season."""

from datetime import date, datetime

from sqlalchemy import select

from seabattle.model.seasons import Season, Span
from seabattle.storage.database import Connection
from seabattle.storage.tables import posts

CROWNS = {Span.MONTH: posts.c.crowns_month, Span.WEEK: posts.c.crowns_week}


async def on_post(connection: Connection, guild_id: int, day: date) -> list[Season]:
    """The seasons whose winners a day's post announces.

    The first post of a week or month announces the previous one's. That is fixed when the post goes
    out, so a post from before there were seasons announces none.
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
    """The values to store on a post's row as it goes out: what it crowns, and when."""
    return {"crown_at": crown_at} | {CROWNS[season.span].name: True for season in seasons}


async def is_announced(connection: Connection, guild_id: int, day: date) -> bool:
    """Whether a day's post has gone out, with no winners still to be added to it."""
    query = select(posts.c.day).where(posts.c.guild_id == guild_id, posts.c.day == day)
    query = query.where(posts.c.message_id.is_not(None), posts.c.crown_at.is_(None))
    return await connection.scalar(query) is not None
