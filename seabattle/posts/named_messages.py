"""Public messages that name members, and that nothing else would draw again: shares, tables, pings.

Deleting a member's data blanks each of these that names them, or redraws it if it is a kept post.
"""

from collections.abc import Set
from datetime import datetime, timedelta

from sqlalchemy import BigInteger, Index, delete, exists, insert, select

from seabattle.db.database import Connection
from seabattle.db.tables import MemberData, expiry_column, key, required, table
from seabattle.model import Place, PostKey
from seabattle.posts import posts
from seabattle.posts.posts import posts as posts_table
from seabattle.runtime import hooks
from seabattle.runtime.context import Context

ERASED_POST = "erased"
"""The kind of post that blanks a message. Its subject is that message's id."""
PASSING_MESSAGES_KEPT = timedelta(days=30)
"""How far back deletion reaches boards, challenges and pings."""

named_messages = table(
    "named_messages",
    key("user_id"),
    key("message_id"),
    required("guild_id", BigInteger),
    required("channel_id", BigInteger),
    expiry_column("expires_at"),
    Index("named_messages_message", "message_id"),
    member_data=MemberData.OWN_ROWS,
)


async def note(
    connection: Connection,
    place: Place,
    message_id: int,
    user_ids: Set[int],
    until: datetime | None = None,
) -> None:
    """Record whom a message names, in place of whom it named before any edit."""
    await connection.execute(delete(named_messages).filter_by(message_id=message_id))
    if user_ids:
        where = {"message_id": message_id, "expires_at": until, **place._asdict()}
        await connection.execute(
            insert(named_messages), [{"user_id": one, **where} for one in user_ids]
        )


async def note_shared(context: Context, user_id: int, place: Place, message_id: int) -> None:
    """Record where a member has shared a result or their profile."""
    async with context.database.write() as connection:
        await note(connection, place, message_id, {user_id})


async def note_ping(context: Context, place: Place, message_id: int, user_ids: Set[int]) -> None:
    async with context.database.write() as connection:
        await note(connection, place, message_id, user_ids, context.now() + PASSING_MESSAGES_KEPT)


async def blank_all_naming(connection: Connection, user_id: int, now: datetime) -> None:
    own = select(*named_messages.c["guild_id", "channel_id", "message_id"]).filter_by(
        user_id=user_id
    )
    for guild_id, channel_id, message_id in (await connection.execute(own)).all():
        is_post = (posts_table.c.guild_id == guild_id) & (posts_table.c.message_id == message_id)
        if await connection.scalar(select(exists().where(is_post))):
            await posts.request_edit(connection, is_post, now, can_wait=True)
        else:
            await blank(connection, Place(guild_id, channel_id), message_id, now)


async def blank(connection: Connection, place: Place, message_id: int, now: datetime) -> None:
    """Have a message's content replaced, in the background, by a line that names nobody."""
    await note(connection, place, message_id, frozenset())
    erased = PostKey(ERASED_POST, message_id, place.guild_id)
    await posts.put(connection, erased, place, message_id=message_id, refresh_at=now, can_wait=True)


@hooks.TIDYING.listen
async def _forget_blanked(connection: Connection, now: datetime) -> None:
    rows = posts_table.c
    await posts.drop(connection, (rows.kind == ERASED_POST) & rows.refresh_at.is_(None))
