from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from seabattle.community import crownings, daily_posts, posting
from seabattle.compat.retired import posts
from seabattle.model import Place, Post, Server
from seabattle.model.failures import HeldUp
from seabattle.model.posts import KeptPost, PostKey
from seabattle.sessions.context import Context
from seabattle.storage import servers
from seabattle.times.days import ONE_DAY
from seabattle.times.local_time import date_in, moment


class DuePost(NamedTuple):
    server: Server
    channel_id: int
    day: date
    earlier_try: Post | None


async def due_post(context: Context, guild_id: int) -> DuePost | None:
    server = await daily_posts.settings(context, guild_id)
    day = date_in(server.timezone, context.now())
    async with context.database.read() as connection:
        due = DuePost(
            server, server.channel_id or 0, day, await posts.post(connection, guild_id, day)
        )
    with suppress(HeldUp):
        if await daily_posts.destination(context, _kept(due)):
            return due
    return None


async def unrecorded_before(context: Context, post: DuePost) -> list[DuePost]:
    guild_id = post.server.guild_id
    async with context.database.read() as connection:
        days = await crownings.days_passed_over(connection, guild_id, post.day)
        tries = await posts.posts_since(connection, guild_id, min(days, default=post.day))
    return [post._replace(day=day, earlier_try=tries.get(day)) for day in days]


def unrecorded_since(context: Context, post: DuePost) -> list[datetime]:
    tried = [post.earlier_try.tried_at] if post.earlier_try else []
    return list(dict.fromkeys(tried + daily_posts.times_to_search(context, post.server, post.day)))


async def record(context: Context, post: DuePost, sent: Post) -> None:
    if sent.message_id is None:
        async with context.database.write() as connection:
            await posts.add_post(connection, post.server.guild_id, post.day, sent)
        return
    await posting.record(context, _kept(post._replace(earlier_try=sent)), sent.message_id)
    tomorrow = moment(post.day + ONE_DAY, post.server.post_minute or 0, post.server.timezone)
    await retry_later(context, post.server.guild_id, tomorrow - context.now())


async def forget_try(context: Context, post: DuePost) -> None:
    await posting.forget_try(context, _kept(post._replace(earlier_try=None)))


async def retry_later(context: Context, guild_id: int, wait: timedelta) -> None:
    async with context.database.write() as connection:
        if (server := await servers.load(connection, guild_id)).post_at:
            await servers.save(connection, server._replace(post_at=context.now() + wait))


async def start_refresh(context: Context, guild_id: int, day: date) -> Post | None:
    async with context.database.write() as connection:
        await posts.note_post(connection, guild_id, day, refresh_at=None)
        return await posts.post(connection, guild_id, day)


async def refresh_later(context: Context, guild_id: int, day: date, wait: timedelta) -> None:
    async with context.database.write() as connection:
        await posts.note_post(connection, guild_id, day, refresh_at=context.now() + wait)


def _kept(due: DuePost) -> KeptPost:
    guild_id = due.server.guild_id
    channel_id, tried_at, message_id = due.earlier_try or (due.channel_id, None, None)
    return KeptPost(
        PostKey.daily(guild_id, due.day), Place(guild_id, channel_id), message_id, tried_at
    )
