from datetime import date, timedelta
from typing import Any

from sqlalchemy import delete, select

from seabattle.model import Place, Post
from seabattle.model.hunts import Hunt
from seabattle.model.posts import LOST, KeptPost, PostKey
from seabattle.storage.database import Connection
from seabattle.storage.posts import mark_shown as mark_post_shown
from seabattle.storage.posts import note, put
from seabattle.storage.tables import posts

KEEP_POSTS = timedelta(days=7)


async def forget_posts(connection: Connection, before: date) -> None:
    await connection.execute(delete(posts).where(posts.c.day < before))


async def post(connection: Connection, guild_id: int, day: date) -> Post | None:
    return (await posts_since(connection, guild_id, day)).get(day)


async def posts_since(connection: Connection, guild_id: int, first: date) -> dict[date, Post]:
    query = select(*posts.c["day", *Post._fields]).filter_by(guild_id=guild_id)
    query = query.where(posts.c.day >= first, posts.c.tried_at.is_not(None))
    return {day: Post(*rest) for day, *rest in await connection.execute(query)}


async def add_post(connection: Connection, guild_id: int, day: date, new: Post) -> None:
    key, place = PostKey.daily(guild_id, day), Place(guild_id, new.channel_id)
    await put(connection, key, place, message_id=new.message_id, tried_at=new.tried_at)


async def note_post(connection: Connection, guild_id: int, day: date, **values: Any) -> None:
    await note(connection, PostKey.daily(guild_id, day), **values)


async def drop_post(connection: Connection, guild_id: int, day: date) -> None:
    await connection.execute(delete(posts).filter_by(guild_id=guild_id, day=day))


async def mark_shown(connection: Connection, shown: Hunt) -> None:
    await mark_post_shown(connection, KeptPost(shown.post_key, shown.place, changes=shown.changes))


async def mark_post_lost(connection: Connection, hunt: Hunt) -> None:
    await note(connection, hunt.post_key, message_id=LOST, refresh_at=None)
