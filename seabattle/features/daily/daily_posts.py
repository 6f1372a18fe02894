"""Each server's daily post: when it is due, and what it says."""

import asyncio
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, select

from seabattle.db import due
from seabattle.db.database import Connection, upsert
from seabattle.db.due import is_served
from seabattle.features.daily import (
    DAILY,
    crownings,
    daily_scores,
    post_keys,
    puzzles,
)
from seabattle.features.daily.crownings import Crowning
from seabattle.features.daily.streaks import streak
from seabattle.features.daily.tables import daily_schedules
from seabattle.members import rankings
from seabattle.members.rankings import Page
from seabattle.model import HeldUp, Place, Shards
from seabattle.posts import posting, posts
from seabattle.posts.posts import KeptPost
from seabattle.posts.posts import posts as posts_table
from seabattle.runtime import hooks
from seabattle.runtime.context import Context, PerContext
from seabattle.runtime.jobs import when_due
from seabattle.servers import presence, zones
from seabattle.servers.tables import servers
from seabattle.times import local_time
from seabattle.times.days import ONE_DAY, Puzzle, oldest_playable

DEFAULT_MINUTE = 9 * 60
ROWS_TODAY, ROWS_YESTERDAY = 10, 5


_LONGER_THAN_A_RESTART = timedelta(minutes=10)
_TIME_TO_DRAW = timedelta(minutes=1)

POSTS_AT_ONCE = PerContext(lambda: asyncio.Semaphore(4))
"""Limits the posts that use the database together.

Each of their queries takes turns with the shots. More would slow those, and with fewer, a busy
core would make the last posts late.
"""


class Schedule(NamedTuple):
    """Where and when a server's post goes out. With no channel, it has none."""

    guild_id: int
    timezone: str | None = None
    channel_id: int | None = None
    post_minute: int | None = None
    """Minutes after local midnight."""
    role_id: int | None = None
    post_at: datetime | None = None
    paused: str | None = None
    """Why posts have stopped, in words for the server's admins."""


_SCHEDULE = (
    select(servers.c.timezone, *daily_schedules.c[Schedule._fields[2:]])
    .outerjoin(daily_schedules, daily_schedules.c.guild_id == servers.c.guild_id)
    .where(servers.c.guild_id == bindparam("guild"))
)


class DailyPost(NamedTuple):
    puzzle: Puzzle
    today: Page
    yesterday: Page
    server_streak: int
    crownings: Sequence[Crowning]


async def settings(context: Context, guild_id: int) -> Schedule:
    async with context.database.read() as connection:
        return await load_schedule(connection, guild_id)


async def schedule(
    context: Context,
    guild_id: int,
    channel_id: int,
    minute: int | None,
    zone: str | None,
    role_id: int | None,
) -> Schedule:
    """Start or change a server's post. A time, zone or role left out stays as it was."""
    now = context.now()
    async with context.database.write() as connection:
        old = await load_schedule(connection, guild_id)
        if minute is None:
            minute = DEFAULT_MINUTE if old.post_minute is None else old.post_minute
        new = Schedule(guild_id, zone or old.timezone, channel_id, minute, role_id or old.role_id)
        post_at = await _next_post(connection, new, now)
        if post_at < now.replace(second=0, microsecond=0) and old.channel_id is None:
            # A new schedule waits for its time. A changed one still makes today's post.
            post_at = await _next_post(connection, new, now, skip_today=True)
        new = new._replace(post_at=max(post_at, now))
        await save_schedule(connection, new)
        if zone:
            await zones.set_zone(context, connection, guild_id, zone)
    return new


async def change_zone(context: Context, guild_id: int, zone: str) -> None:
    """Set a server's time zone, and move its next post to suit. This starts no post."""
    async with context.database.write() as connection:
        server = (await load_schedule(connection, guild_id))._replace(timezone=zone)
        if server.post_at:
            post_at = await _next_post(connection, server, context.now())
            await save_schedule(connection, server._replace(post_at=max(post_at, context.now())))
        await zones.set_zone(context, connection, guild_id, zone)


async def stop(context: Context, guild_id: int) -> bool:
    """Stop the post, keeping the time and zone. Says whether there was one."""
    async with context.database.write() as connection:
        old = await load_schedule(connection, guild_id)
        await save_schedule(
            connection, Schedule(guild_id, old.timezone, post_minute=old.post_minute)
        )
    return old.channel_id is not None


async def clear_role(context: Context, guild_id: int) -> Schedule:
    """Carry on posting, without a ping."""
    async with context.database.write() as connection:
        server = (await load_schedule(connection, guild_id))._replace(role_id=None)
        await save_schedule(connection, server)
    return server


@when_due(daily_schedules.c.post_at, "server")
async def send_if_due(context: Context, guild_id: int) -> None:
    """Have today's post sent, if its time has come. Posts missed on earlier days are skipped."""
    if _is_in_doubt(context, guild_id):
        return
    now = context.now()
    async with POSTS_AT_ONCE.of(context), context.database.write() as connection:
        server = await load_schedule(connection, guild_id)
        if server.channel_id is None or server.paused:
            return
        key = post_keys.key_for(guild_id, local_time.date_in(server.timezone, now))
        if is_due := await _next_post(connection, server, now) <= now:
            # From here on, the post's own `refresh_at` brings the retries.
            post = await posts.load(connection, key)
            place = post.place if post and post.tried_at else Place(guild_id, server.channel_id)
            await posts.put(connection, key, place, refresh_at=now + due.LEASE)
        post_at = await _next_post(connection, server, now, skip_today=is_due)
        await save_schedule(connection, server._replace(post_at=post_at))
    if is_due:
        await context.venue.show_post(key)


async def destination(context: Context, post: KeptPost) -> Place | None:
    """Where to send a day's post, or None if it has been sent or is no longer wanted."""
    now, guild_id = context.now(), post.key.guild_id
    if post.message_id is not None:
        return None
    if _is_in_doubt(context, guild_id):
        raise HeldUp("the date is in doubt")
    async with context.database.read() as connection:
        server = await load_schedule(connection, guild_id)
        is_today = post_keys.day_of(post.key) == local_time.date_in(server.timezone, now)
        is_due = is_today and await _next_post(connection, server, now) <= now
    is_wanted = is_due and not server.paused
    return Place(guild_id, server.channel_id) if is_wanted and server.channel_id else None


async def passed_over(context: Context, post: KeptPost) -> list[KeptPost]:
    """The earlier days' posts that would have announced this one's winners, had they gone out."""
    guild_id = post.key.guild_id
    async with context.database.read() as connection:
        days = await crownings.days_passed_over(connection, guild_id, post_keys.day_of(post.key))
        keys = [post_keys.key_for(guild_id, day) for day in days]
        return [await posts.load(connection, key) or KeptPost(key, post.place) for key in keys]


@posting.once_sent(DAILY)
async def _settle(context: Context, connection: Connection, sent: KeptPost) -> None:
    """Fix the seasons that a post crowns, now that it has gone out."""
    assert sent.tried_at is not None
    day, drawn_at = post_keys.day_of(sent.key), sent.tried_at - _TIME_TO_DRAW
    await crownings.settle(connection, sent.key.guild_id, day, drawn_at)


async def load_schedule(connection: Connection, guild_id: int) -> Schedule:
    row = (await connection.execute(_SCHEDULE, {"guild": guild_id})).first()
    return Schedule(guild_id, *(row or ()))


async def save_schedule(connection: Connection, server: Schedule) -> None:
    """Store a schedule, apart from its time zone, which is the server's."""
    await presence.remember(connection, server.guild_id)
    row = {name: value for name, value in server._asdict().items() if name != "timezone"}
    await upsert(connection, daily_schedules, **row)


@hooks.SERVER_LANGUAGE_CHANGED.listen
async def _redraw_live_posts(connection: Connection, guild_id: int, now: datetime) -> None:
    live = _posts_from(oldest_playable(now)) & (posts_table.c.guild_id == guild_id)
    await posts.request_edit(connection, live, now)


@hooks.CLOCK_PUT_BACK.listen
async def _forget_future_posts(
    connection: Connection, shards: Shards, now: datetime, is_date_sure: bool
) -> None:
    """Forget the posts of dates that have begun nowhere, so that they are made again."""
    if is_date_sure:
        first = now.date() + 2 * ONE_DAY
        await posts.drop(connection, _posts_from(first) & is_served(posts_table, shards))
        await crownings.forget_from(connection, shards, first)


def _posts_from(day: date) -> ColumnElement[bool]:
    return (posts_table.c.kind == DAILY) & (posts_table.c.subject >= day.toordinal())


def times_to_search(context: Context, server: Schedule, day: date) -> list[datetime]:
    """The times from which to search the channel for a post that the database knows nothing of.

    That happens after a restore. To the restored database, all the time since its backup was an
    outage.
    """
    day_begins = local_time.to_utc(day, 0, server.timezone)
    day_ends = local_time.end_of(day, server.timezone)
    usual = local_time.to_utc(day, server.post_minute or 0, server.timezone)
    times = []
    for outage in context.uptime.outages_for(server.guild_id):
        since, until = max(outage.since, day_begins), min(outage.until, day_ends)
        if since <= usual <= until:
            times.append(usual)
        if until - since > _LONGER_THAN_A_RESTART:
            times.append(since)  # The schedule may have been different by then.
    return times


async def pause(context: Context, guild_id: int, channel_id: int, reason: str) -> None:
    """Stop posting to a channel that refuses, until an admin sets the daily again."""
    async with context.database.write() as connection:
        server = await load_schedule(connection, guild_id)
        if server.channel_id == channel_id:
            await save_schedule(connection, server._replace(post_at=None, paused=reason))


async def content(context: Context, guild_id: int, day: date) -> DailyPost:
    puzzle = await puzzles.puzzle_for(context, day)
    async with context.database.read_slowly() as connection:
        today, yesterday = [
            await rankings.page(connection, daily_scores.by_day(guild_id, one), 0, rows)
            for one, rows in ((day, ROWS_TODAY), (day - ONE_DAY, ROWS_YESTERDAY))
        ]
        days = {one for one in await daily_scores.days_played(connection, guild_id) if one <= day}
        crowned = await crownings.on_post(connection, guild_id, day, context.now())
    return DailyPost(puzzle, today, yesterday, streak(days, day), crowned)


async def _next_post(
    connection: Connection, server: Schedule, now: datetime, *, skip_today: bool = False
) -> datetime:
    """The time of the first post from today on that has not gone out. It may be past."""
    day = local_time.date_in(server.timezone, now) + skip_today * ONE_DAY
    while (post := await posts.load(connection, post_keys.key_for(server.guild_id, day))) and (
        post.message_id is not None
    ):
        day += ONE_DAY
    return local_time.to_utc(day, server.post_minute or 0, server.timezone)


def _is_in_doubt(context: Context, guild_id: int) -> bool:
    uptime = context.uptime
    return uptime.is_in_doubt(guild_id, context.now()) or not uptime.clock.trusts_the_date
