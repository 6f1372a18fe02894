"""Crownings: announcing a week's or a month's winners, on the first daily post of the next.

A crowning is part of that post, and so goes out exactly once as the post does. If the post goes out
while the last daily can still be finished, the winners are edited in afterwards.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import delete, or_, select

from seabattle.db.database import Connection, upsert
from seabattle.db.due import is_served
from seabattle.features.daily import post_keys, seasons
from seabattle.features.daily.seasons import Season, Span
from seabattle.features.daily.tables import crownings
from seabattle.members import rankings
from seabattle.members.rankings import Standing
from seabattle.model import HeldUp, Shards
from seabattle.runtime.context import Context
from seabattle.runtime.jobs import when_due
from seabattle.servers import zones

PODIUM_PLACES = 3

_MOST_ON_A_PODIUM = 100
_CROWNS = {Span.MONTH: crownings.c.crowns_month, Span.WEEK: crownings.c.crowns_week}


class Crowning(NamedTuple):
    season: Season
    podium: list[Standing]
    """The members in the first three places. Ties can make them more than three."""
    entrants: int
    waits_until: datetime | None = None
    """When the season closes, if it is still open. The podium is empty until then."""


async def on_post(
    connection: Connection, guild_id: int, day: date, now: datetime
) -> list[Crowning]:
    """The crownings that a day's post shows. A season that nobody played has none."""
    found = []
    for season in await _seasons_on_post(connection, guild_id, day):
        ranking = seasons.by_points(guild_id, season)
        page = await rankings.page(connection, ranking, 0, _MOST_ON_A_PODIUM)
        if not page.entrants:
            continue
        closes_at = season.closes_at(await zones.zone_of(connection, guild_id))
        if now < closes_at and not await _is_announced(connection, guild_id, day):
            found.append(Crowning(season, [], page.entrants, closes_at))
        else:
            podium = [row for row in page.rows if row.place <= PODIUM_PLACES]
            found.append(Crowning(season, podium, page.entrants))
    return found


async def days_passed_over(connection: Connection, guild_id: int, day: date) -> list[date]:
    """The days after the seasons that this post would crown, up to the day before the post."""
    seasons = await _seasons_on_post(connection, guild_id, day)
    first = min((season.following.first for season in seasons), default=day)
    return [first + timedelta(days=later) for later in range((day - first).days)]


async def days_crowning(connection: Connection, guild_id: int, days: Collection[date]) -> set[date]:
    """The days whose posts announce the winners of the weeks and months that hold these days."""
    ended = {Season.of(span, day) for span in Span for day in days}
    query = select(crownings).where(crownings.c.guild_id == guild_id, crownings.c.day > min(days))
    return {
        row.day
        for row in await connection.execute(query.where(or_(*_CROWNS.values())))
        for span, crowns in _CROWNS.items()
        if row._mapping[crowns] and Season.of(span, row.day).previous in ended
    }


async def settle(connection: Connection, guild_id: int, day: date, drawn_at: datetime) -> None:
    """Store what a post crowns, and when to edit in the winners if they were not yet known."""
    crowned = await _seasons_on_post(connection, guild_id, day)
    zone = await zones.zone_of(connection, guild_id)
    closes = (season.closes_at(zone) for season in crowned)
    crown_at = min((at for at in closes if at > drawn_at), default=None)
    flags = {_CROWNS[season.span].name: True for season in crowned}
    await upsert(connection, crownings, guild_id=guild_id, day=day, crown_at=crown_at, **flags)


@when_due(crownings.c.crown_at, "crowning")
async def crown(context: Context, guild_id: int, day: date) -> None:
    """Add the winners to a post, and wait again if a new time zone has put the close off."""
    began = context.now()
    with suppress(HeldUp):  # The post has scheduled its own retry.
        await context.venue.show_post(post_keys.key_for(guild_id, day))
    async with context.database.write() as connection:
        await settle(connection, guild_id, day, began)


async def forget_from(connection: Connection, shards: Shards, first: date) -> None:
    await connection.execute(
        delete(crownings).where(crownings.c.day >= first, is_served(crownings, shards))
    )


async def _seasons_on_post(connection: Connection, guild_id: int, day: date) -> list[Season]:
    """The seasons whose winners a day's post announces.

    The first post of a week or month announces the previous one's. That is fixed when the post goes
    out, so a post from before there were seasons announces none.
    """
    current = [Season.of(span, day) for span in Span]
    since = min(season.first for season in current)
    sent = select(crownings).where(crownings.c.guild_id == guild_id, crownings.c.day >= since)
    rows = {row.day: row for row in await connection.execute(sent)}
    if day in rows:
        return [one.previous for one in current if rows[day]._mapping[_CROWNS[one.span]]]
    return [one.previous for one in current if not any(other >= one.first for other in rows)]


async def _is_announced(connection: Connection, guild_id: int, day: date) -> bool:
    """Whether a day's post has gone out, with no winners still to be added to it."""
    query = select(crownings.c.day).filter_by(guild_id=guild_id, day=day, crown_at=None)
    return await connection.scalar(query) is not None
