"""Each server's daily schedule, and the posts made to it."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import delete, select, update

from seabattle.model import Post, Server, Shards
from seabattle.storage.database import Connection, upsert
from seabattle.storage.due import is_served
from seabattle.storage.tables import posts, servers


async def load(connection: Connection, guild_id: int) -> Server:
    query = select(*(servers.c[name] for name in Server._fields))
    row = (await connection.execute(query.where(servers.c.guild_id == guild_id))).first()
    return Server(*row) if row else Server(guild_id)


async def save(connection: Connection, server: Server) -> None:
    await upsert(connection, servers, **server._asdict())


async def post(connection: Connection, guild_id: int, day: date) -> Post | None:
    query = select(*(posts.c[name] for name in Post._fields))
    query = query.where(posts.c.guild_id == guild_id, posts.c.day == day)
    row = (await connection.execute(query)).first()
    return Post(*row) if row else None


async def posts_since(connection: Connection, guild_id: int, first: date) -> dict[date, Post]:
    query = select(posts.c.day, *(posts.c[name] for name in Post._fields))
    query = query.where(posts.c.guild_id == guild_id, posts.c.day >= first)
    return {day: Post(*rest) for day, *rest in await connection.execute(query)}


async def add_post(connection: Connection, guild_id: int, day: date, new: Post) -> None:
    await upsert(connection, posts, guild_id=guild_id, day=day, **new._asdict())


async def note_post(connection: Connection, guild_id: int, day: date, **values: Any) -> None:
    await connection.execute(
        update(posts).where(posts.c.guild_id == guild_id, posts.c.day == day).values(values)
    )


async def drop_post(connection: Connection, guild_id: int, day: date) -> None:
    await connection.execute(delete(posts).where(posts.c.guild_id == guild_id, posts.c.day == day))


async def departures(connection: Connection, shards: Shards) -> dict[int, datetime | None]:
    """Every known server on these shards, with the time the bot left it, if it has."""
    query = select(servers.c.guild_id, servers.c.left_at).where(is_served(servers, shards))
    return dict((await connection.execute(query)).all())


async def is_without_bot(connection: Connection, guild_id: int) -> bool:
    query = select(servers.c.without_bot).where(servers.c.guild_id == guild_id)
    return bool(await connection.scalar(query))


async def set_left(connection: Connection, guild_id: int, at: datetime | None) -> None:
    await connection.execute(
        update(servers).where(servers.c.guild_id == guild_id).values(left_at=at)
    )
