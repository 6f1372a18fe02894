"""Crownings: announcing a week's or a month's winners, on the first daily post of the next.

A crowning is part of that post, and so goes out exactly once as the post does. If the post goes out
while the last daily can still be finished, the winners are edited in afterwards.
"""

from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from seabattle.model import Place, Post, Server, Standing
from seabattle.model.failures import HeldUp
from seabattle.model.posts import PostKey
from seabattle.model.seasons import Season
from seabattle.sessions.context import Context
from seabattle.storage import crownings, posts, rankings, servers, standings
from seabattle.storage.database import Connection

PODIUM_PLACES = 3

_MOST_ON_A_PODIUM = 100
_TIME_TO_DRAW = timedelta(minutes=1)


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
    for season in await crownings.on_post(connection, guild_id, day):
        ranking = rankings.by_points(guild_id, season)
        page = await standings.page(connection, ranking, 0, _MOST_ON_A_PODIUM)
        if not page.entrants:
            continue
        closes_at = season.closes_at((await servers.load(connection, guild_id)).timezone)
        if now < closes_at and not await crownings.is_announced(connection, guild_id, day):
            found.append(Crowning(season, [], page.entrants, closes_at))
        else:
            podium = [row for row in page.rows if row.place <= PODIUM_PLACES]
            found.append(Crowning(season, podium, page.entrants))
    return found


async def days_passed_over(connection: Connection, guild_id: int, day: date) -> list[date]:
    """The days after the seasons that this post would crown, up to the day before the post."""
    seasons = await crownings.on_post(connection, guild_id, day)
    first = min((season.following.first for season in seasons), default=day)
    return [first + timedelta(days=later) for later in range((day - first).days)]


async def settle(connection: Connection, server: Server, day: date, sent: Post) -> None:
    """Store a post that has gone out, with what it crowns."""
    seasons = await crownings.on_post(connection, server.guild_id, day)
    crown_at = _next_close(seasons, server, after=sent.tried_at - _TIME_TO_DRAW)
    await posts.put(
        connection,
        PostKey.daily(server.guild_id, day),
        Place(server.guild_id, sent.channel_id),
        message_id=sent.message_id,
        tried_at=sent.tried_at,
        **crownings.columns(seasons, crown_at),
    )


async def crown(context: Context, key: PostKey) -> None:
    """Add the winners to a post that went out before they were known."""
    began = context.now()
    with suppress(HeldUp):  # The post has scheduled its own retry.
        await context.venue.show_post(key)
    await note_edit(context, key.guild_id, date.fromordinal(key.subject), began)


async def note_edit(context: Context, guild_id: int, day: date, drawn_at: datetime) -> None:
    """Record that a post shows its winners, or wait again if a new time zone put the close off."""
    async with context.database.write() as connection:
        seasons = await crownings.on_post(connection, guild_id, day)
        crown_at = _next_close(seasons, await servers.load(connection, guild_id), after=drawn_at)
        await posts.note(connection, PostKey.daily(guild_id, day), crown_at=crown_at)


def _next_close(seasons: list[Season], server: Server, after: datetime) -> datetime | None:
    times = (season.closes_at(server.timezone) for season in seasons)
    return min((at for at in times if at > after), default=None)
