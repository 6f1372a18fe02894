"""Who has asked to be reminded of their streak, and when each server's reminder is due."""

from datetime import date, datetime

from sqlalchemy import delete, exists, select, update

from seabattle.model.posts import PostKind
from seabattle.storage.database import Connection, upsert
from seabattle.storage.tables import players, posts, servers
from seabattle.times.days import ONE_DAY


async def server_of(connection: Connection, user_id: int) -> int | None:
    query = select(players.c.remind_in).filter_by(user_id=user_id)
    guild_id: int | None = await connection.scalar(query)
    return guild_id


async def set_server(connection: Connection, user_id: int, guild_id: int | None) -> None:
    await upsert(connection, players, user_id=user_id, remind_in=guild_id)


async def at_risk(connection: Connection, guild_id: int, day: date) -> list[int]:
    """Those who asked in this server, and finished the daily on the day before but not since."""
    query = select(players.c.user_id).filter_by(remind_in=guild_id, streak_day=day - ONE_DAY)
    return list(await connection.scalars(query.order_by(players.c.user_id)))


async def check_by(connection: Connection, guild_id: int, at: datetime) -> None:
    await connection.execute(update(servers).filter_by(guild_id=guild_id).values(remind_at=at))


async def check_next(connection: Connection, guild_id: int, at: datetime) -> None:
    """Set when to look again, or stop looking if nobody in the server wants reminders any more."""
    is_wanted = await connection.scalar(select(exists().where(players.c.remind_in == guild_id)))
    own = update(servers).filter_by(guild_id=guild_id)
    await connection.execute(own.values(remind_at=at if is_wanted else None))


async def forget_posts(connection: Connection, guild_id: int, before: int) -> None:
    own = delete(posts).filter_by(kind=PostKind.STREAK_REMINDER.value, guild_id=guild_id)
    await connection.execute(own.where(posts.c.subject < before))
