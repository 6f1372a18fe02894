"""Each server's daily post: when it is due, and what it says."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from seabattle.community import crownings
from seabattle.community.crownings import Crowning
from seabattle.model import Page, Place, Post, Server
from seabattle.model.failures import HeldUp
from seabattle.model.posts import KeptPost, PostKey
from seabattle.model.streaks import streak
from seabattle.sessions import puzzles
from seabattle.sessions.context import Context
from seabattle.storage import (
    champion_roles,
    dailies,
    due,
    nights,
    posts,
    rankings,
    reminders,
    servers,
    standings,
)
from seabattle.storage.database import Connection
from seabattle.times import local_time
from seabattle.times.days import ONE_DAY, Puzzle

DEFAULT_MINUTE = 9 * 60
ROWS_TODAY, ROWS_YESTERDAY = 10, 5


_LONGER_THAN_A_RESTART = timedelta(minutes=10)


class Bulletin(NamedTuple):
    puzzle: Puzzle
    today: Page
    yesterday: Page
    server_streak: int
    crownings: Sequence[Crowning] = ()


async def settings(context: Context, guild_id: int) -> Server:
    async with context.database.read() as connection:
        return await servers.load(connection, guild_id)


async def schedule(
    context: Context,
    guild_id: int,
    channel_id: int,
    minute: int | None,
    zone: str | None,
    role_id: int | None,
) -> Server:
    """Start or change a server's post. A time, zone or role left out stays as it was."""
    now = context.now()
    async with context.database.write() as connection:
        old = await servers.load(connection, guild_id)
        if minute is None:
            minute = DEFAULT_MINUTE if old.post_minute is None else old.post_minute
        new = Server(guild_id, zone or old.timezone, channel_id, minute, role_id or old.role_id)
        post_at = await _next_post(connection, new, now)
        if post_at < now.replace(second=0, microsecond=0) and old.channel_id is None:
            # A new schedule waits for its time. A changed one still makes today's post.
            post_at = await _next_post(connection, new, now, skip_today=True)
        new = new._replace(post_at=max(post_at, now))
        await servers.save(connection, new)
        if new.timezone != old.timezone:  # The day and the month now end at another time.
            await champion_roles.request_check(connection, guild_id, now)
            await reminders.check_by(connection, guild_id, now)
            await nights.wake(connection, guild_id, now)
    return new


async def stop(context: Context, guild_id: int) -> bool:
    """Stop the post, keeping the time and zone. Says whether there was one."""
    async with context.database.write() as connection:
        old = await servers.load(connection, guild_id)
        await servers.save(connection, Server(guild_id, old.timezone, post_minute=old.post_minute))
    return old.channel_id is not None


async def clear_role(context: Context, guild_id: int) -> Server:
    """Carry on posting, without a ping."""
    async with context.database.write() as connection:
        server = (await servers.load(connection, guild_id))._replace(role_id=None)
        await servers.save(connection, server)
    return server


async def send_if_due(context: Context, guild_id: int) -> None:
    """Have today's post sent, if its time has come. Posts missed on earlier days are skipped."""
    if _is_in_doubt(context, guild_id):
        return
    now = context.now()
    async with context.queues.posts.turn(), context.database.write() as connection:
        server = await servers.load(connection, guild_id)
        if server.channel_id is None or server.paused:
            return
        key = PostKey.daily(guild_id, local_time.date_in(server.timezone, now))
        if is_due := await _next_post(connection, server, now) <= now:
            # From here on, the post's own `refresh_at` brings the retries.
            post = await posts.load(connection, key)
            place = post.place if post and post.tried_at else Place(guild_id, server.channel_id)
            await posts.put(connection, key, place, refresh_at=now + due.LEASE)
        post_at = await _next_post(connection, server, now, skip_today=is_due)
        await servers.save(connection, server._replace(post_at=post_at))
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
        server = await servers.load(connection, guild_id)
        is_today = post.key.day == local_time.date_in(server.timezone, now)
        is_due = is_today and await _next_post(connection, server, now) <= now
    is_wanted = is_due and not server.paused
    return Place(guild_id, server.channel_id) if is_wanted and server.channel_id else None


async def passed_over(context: Context, post: KeptPost) -> list[KeptPost]:
    """The earlier days' posts that would have announced this one's winners, had they gone out."""
    guild_id = post.key.guild_id
    async with context.database.read() as connection:
        days = await crownings.days_passed_over(connection, guild_id, _day_of(post))
        keys = [PostKey.daily(guild_id, day) for day in days]
        return [await posts.load(connection, key) or KeptPost(key, post.place) for key in keys]


async def settle(context: Context, connection: Connection, sent: KeptPost) -> None:
    """Store a post that has gone out, which fixes the seasons that it crowns."""
    assert sent.tried_at is not None
    server = await servers.load(connection, sent.key.guild_id)
    message = Post(sent.place.channel_id, sent.tried_at, sent.message_id)
    await crownings.settle(connection, server, _day_of(sent), message)


def times_to_search(context: Context, server: Server, day: date) -> list[datetime]:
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


async def pause(context: Context, guild_id: int, day: date, channel_id: int, reason: str) -> None:
    """Stop posting to a channel that refuses, until an admin sets the daily again."""
    async with context.database.write() as connection:
        server = await servers.load(connection, guild_id)
        if server.channel_id == channel_id:
            await servers.save(connection, server._replace(post_at=None, paused=reason))


async def bulletin(context: Context, guild_id: int, day: date) -> Bulletin:
    puzzle = await puzzles.puzzle_for(context, day)
    async with context.database.read_slowly() as connection:
        today, yesterday = [
            await standings.page(connection, rankings.by_day(guild_id, one), 0, rows)
            for one, rows in ((day, ROWS_TODAY), (day - ONE_DAY, ROWS_YESTERDAY))
        ]
        days = {one for one in await dailies.days_played(connection, guild_id) if one <= day}
        crowned = await crownings.on_post(connection, guild_id, day, context.now())
    return Bulletin(puzzle, today, yesterday, streak(days, day), crowned)


async def _next_post(
    connection: Connection, server: Server, now: datetime, *, skip_today: bool = False
) -> datetime:
    """The time of the first post from today on that has not gone out. It may be past."""
    day = local_time.date_in(server.timezone, now) + skip_today * ONE_DAY
    while (post := await posts.load(connection, PostKey.daily(server.guild_id, day))) and (
        post.message_id is not None
    ):
        day += ONE_DAY
    return local_time.to_utc(day, server.post_minute or 0, server.timezone)


def _is_in_doubt(context: Context, guild_id: int) -> bool:
    uptime = context.uptime
    return uptime.is_in_doubt(guild_id, context.now()) or not uptime.clock.trusts_the_date


def _day_of(post: KeptPost) -> date:
    return date.fromordinal(post.key.subject)
