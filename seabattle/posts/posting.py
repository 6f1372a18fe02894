"""Keeping track of each post, so that it goes out once and no edit is lost.

A try is stored before the post is sent, and its message afterwards. An edit stays due until it
has been made, so one that a crash cuts short is made again.
"""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from functools import partial

from seabattle.db.database import Connection
from seabattle.model import Place
from seabattle.model.posts import PostKey
from seabattle.posts import posts
from seabattle.posts.posts import LOST, KeptPost
from seabattle.posts.posts import posts as posts_table
from seabattle.runtime.context import Context
from seabattle.runtime.jobs import when_due
from seabattle.times.days import ONE_DAY

FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=20), timedelta(minutes=10)
OnceSent = Callable[[Context, Connection, KeptPost], Awaitable[None]]

_ONCE_SENT: dict[str, OnceSent] = {}


def once_sent(kind: str) -> Callable[[OnceSent], OnceSent]:
    """Have a function called in the transaction that records a post of this kind as public."""
    return partial(_ONCE_SENT.setdefault, kind)


@when_due(posts_table.c.refresh_at, "post")
async def _show(context: Context, kind: str, subject: int, guild_id: int) -> None:
    await context.venue.show_post(PostKey(kind, subject, guild_id))


async def load(context: Context, key: PostKey) -> KeptPost | None:
    async with context.database.read() as connection:
        return await posts.load(connection, key)


async def announce(context: Context, key: PostKey, place: Place) -> None:
    """Have a post sent shortly, unless it has been asked for before."""
    async with context.database.write() as connection:
        await posts.add_once(connection, key, place, context.now())


async def note_try(context: Context, post: KeptPost, place: Place) -> KeptPost:
    """Note that a post is about to be sent. If an earlier try may have worked, its time is kept."""
    tried_at = (post.message_id is None and post.tried_at) or context.now()
    async with context.database.write() as connection:
        await posts.put(connection, post.key, place, message_id=None, tried_at=tried_at)
    return post._replace(place=place, message_id=None, tried_at=tried_at)


async def forget_try(context: Context, post: KeptPost) -> None:
    """Undo `note_try`, as nothing went out. A post being replaced gets its old message back."""
    async with context.database.write() as connection:
        tried_at = None if post.message_id is None else post.tried_at
        await posts.note(connection, post.key, message_id=post.message_id, tried_at=tried_at)


async def record(context: Context, post: KeptPost, message_id: int) -> KeptPost:
    """Record that a post has gone out as this message."""
    sent = post._replace(message_id=message_id, tried_at=post.tried_at or context.now())
    async with context.database.write() as connection:
        if settle := _ONCE_SENT.get(post.key.kind):
            await settle(context, connection, sent)
        await posts.put(
            connection,
            post.key,
            post.place,
            message_id=message_id,
            tried_at=sent.tried_at,
            role_id=None,
        )
    return sent


async def mark_lost(context: Context, post: KeptPost) -> KeptPost:
    async with context.database.write() as connection:
        await posts.note(connection, post.key, message_id=LOST)
    return post._replace(message_id=LOST)


async def mark_shown(context: Context, post: KeptPost) -> None:
    async with context.database.write() as connection:
        await posts.mark_shown(connection, post)


async def put_off(context: Context, post: KeptPost, until: datetime) -> None:
    """Have a post edited at a later time, and not now."""
    async with context.database.write() as connection:
        await posts.note(connection, post.key, refresh_at=until)


async def retry_later(context: Context, post: KeptPost) -> bool:
    """Put a failing post off for twice as long as last time. False once it has failed for a day.

    A day that may be only a jump of the clock does not count.
    """
    now, uptime = context.now(), context.uptime
    is_sure = not uptime.is_in_doubt(post.key.guild_id, now) and uptime.clock.trusts_the_date
    since = post.failing_since or now
    wait = min(max(now - since, timedelta()) + FIRST_RETRY, LONGEST_RETRY)
    async with context.database.write() as connection:
        await posts.note(connection, post.key, failing_since=since, refresh_at=now + wait)
    return now - since < ONE_DAY or not is_sure


async def request_edit(context: Context, key: PostKey) -> None:
    async with context.database.write() as connection:
        await posts.note(connection, key, refresh_at=context.now())
