"""Each server's daily post: when it is due, what it says, and that it goes out once."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from seabattle.community import crownings
from seabattle.community.crownings import Crowning
from seabattle.model import Page, Post, Server, local_time
from seabattle.model.days import ONE_DAY, Puzzle
from seabattle.model.streaks import streak
from seabattle.sessions import puzzles
from seabattle.sessions.context import Context
from seabattle.storage import champion_roles, dailies, due, rankings, servers, standings
from seabattle.storage.database import Connection

DEFAULT_MINUTE = 9 * 60
ROWS_TODAY, ROWS_YESTERDAY = 10, 5

UNKNOWN_MESSAGE = 0
"""Recorded for a post that may have gone out, when there is no way to find out."""


_LONGER_THAN_A_RESTART = timedelta(minutes=10)


class DuePost(NamedTuple):
    server: Server
    channel_id: int
    day: date
    earlier_try: Post | None
    """Set if this post may have been sent already, just before a crash or a dropped answer."""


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
        if new.timezone != old.timezone:  # The month now closes at another time.
            await champion_roles.request_check(connection, guild_id, now)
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


async def claim_servers(context: Context, limit: int) -> list[int]:
    keys = await due.claim(
        context.database, due.POSTS, context.uptime.serving, context.now(), limit
    )
    return [guild_id for (guild_id,) in keys]


async def due_post(context: Context, guild_id: int) -> DuePost | None:
    """Today's post, if its time has come and it has not gone out. Older ones are skipped."""
    now = context.now()
    if context.uptime.is_in_doubt(guild_id, now) or not context.uptime.clock.trusts_the_date:
        return None
    async with context.database.write() as connection:
        server = await servers.load(connection, guild_id)
        if server.channel_id is None or server.paused:
            return None
        post_at = await _next_post(connection, server, now)
        if post_at > now:
            await servers.save(connection, server._replace(post_at=post_at))
            return None
        day = local_time.date_in(server.timezone, now)
        return DuePost(
            server, server.channel_id, day, await servers.post(connection, guild_id, day)
        )


async def unrecorded_before(context: Context, post: DuePost) -> list[DuePost]:
    """Earlier posts that would have made this one's crownings, if they went out unrecorded."""
    guild_id = post.server.guild_id
    async with context.database.read() as connection:
        days = await crownings.days_passed_over(connection, guild_id, post.day)
        tries = await servers.posts_since(connection, guild_id, days[0]) if days else {}
    return [post._replace(day=day, earlier_try=tries.get(day)) for day in days]


async def record(context: Context, post: DuePost, sent: Post) -> None:
    """Note a try before sending, and the message once it is known."""
    guild_id = post.server.guild_id
    async with context.database.write() as connection:
        if sent.message_id is None:
            await servers.add_post(connection, guild_id, post.day, sent)
            return
        server = await servers.load(connection, guild_id)
        await crownings.settle(connection, server, post.day, sent)
        if server.post_at:
            post_at = await _next_post(connection, server, context.now())
            await servers.save(connection, server._replace(post_at=post_at))


async def forget_try(context: Context, post: DuePost) -> None:
    async with context.database.write() as connection:
        await servers.drop_post(connection, post.server.guild_id, post.day)


async def retry_later(context: Context, guild_id: int, wait: timedelta) -> None:
    async with context.database.write() as connection:
        server = await servers.load(connection, guild_id)
        if server.post_at:
            await servers.save(connection, server._replace(post_at=context.now() + wait))


def unrecorded_since(context: Context, post: DuePost) -> list[datetime]:
    """Times from which to search the channel, in case the post is there and not on record.

    Besides an earlier try, that happens after a restore. To the restored database, all the
    time since its backup was an outage.
    """
    server = post.server
    day_begins = local_time.moment(post.day, 0, server.timezone)
    day_ends = local_time.end_of(post.day, server.timezone)
    usual = local_time.moment(post.day, server.post_minute or 0, server.timezone)
    times = [post.earlier_try.tried_at] if post.earlier_try else []
    for outage in context.uptime.outages_for(server.guild_id):
        since, until = max(outage.since, day_begins), min(outage.until, day_ends)
        if since <= usual <= until:
            times.append(usual)
        if until - since > _LONGER_THAN_A_RESTART:
            times.append(since)  # The schedule may have been different by then.
    return list(dict.fromkeys(times))


async def pause(context: Context, guild_id: int, day: date, channel_id: int, reason: str) -> None:
    """Stop posting to a channel that refuses, until an admin sets the daily again."""
    async with context.database.write() as connection:
        post = await servers.post(connection, guild_id, day)
        if post and post.message_id is None:
            await servers.drop_post(connection, guild_id, day)
        server = await servers.load(connection, guild_id)
        if server.channel_id == channel_id:
            await servers.save(connection, server._replace(post_at=None, paused=reason))


async def claim_refreshes(context: Context, limit: int) -> list[tuple[int, date]]:
    shards = context.uptime.serving
    keys = await due.claim(context.database, due.REFRESHES, shards, context.now(), limit)
    return [(guild_id, day) for guild_id, day in keys]


async def start_refresh(context: Context, guild_id: int, day: date) -> Post | None:
    """Clear the request before the scores are read, so that a new score makes another."""
    async with context.database.write() as connection:
        post = await servers.post(connection, guild_id, day)
        await servers.note_post(connection, guild_id, day, refresh_at=None)
    return post


async def refresh_later(context: Context, guild_id: int, day: date, wait: timedelta) -> None:
    async with context.database.write() as connection:
        await servers.note_post(connection, guild_id, day, refresh_at=context.now() + wait)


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
    while (post := await servers.post(connection, server.guild_id, day)) and (
        post.message_id is not None
    ):
        day += ONE_DAY
    return local_time.moment(day, server.post_minute or 0, server.timezone)
