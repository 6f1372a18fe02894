"""Struck scores and excluded members. Both keep their rows, so both can be undone."""

from datetime import date

from sqlalchemy import and_, delete, func, literal_column, select, update

from seabattle.model import Member, Score
from seabattle.model.seasons import UNLIKELY_SHOTS
from seabattle.storage import seasons, traces
from seabattle.storage.database import Connection, insert_once
from seabattle.storage.drivers.connections import Query
from seabattle.storage.standings import is_shown
from seabattle.storage.tables import exclusions, members, scores
from seabattle.storage.traces import Trace


async def scores_of(connection: Connection, guild_id: int, user_id: int) -> list[Score]:
    """A member's daily scores in a server, struck or not, latest first."""
    query = _scores(guild_id).where(scores.c.user_id == user_id)
    return sorted(await _read(connection, query), key=lambda one: one.day, reverse=True)


async def unlikely(connection: Connection, guild_id: int, most: int) -> tuple[list[Score], int]:
    """The latest very low scores that are still in the tables, and how many there are in all."""
    # A literal, since a database uses the partial index only if the SQL shows the number.
    is_low = scores.c.shots <= literal_column(str(UNLIKELY_SHOTS))
    query = _scores(guild_id).where(
        is_low, scores.c.struck.is_(None), is_shown(guild_id, scores.c.user_id)
    )
    count = await connection.scalar(select(func.count()).select_from(query.subquery()))
    latest = query.order_by(scores.c.day.desc(), scores.c.user_id).limit(most)
    return await _read(connection, latest), count or 0


async def set_struck(
    connection: Connection, guild_id: int, user_id: int, day: date, struck: bool
) -> None:
    score = update(scores).filter_by(guild_id=guild_id, day=day, user_id=user_id)
    await connection.execute(score.values(struck=struck or None))
    await seasons.recount(connection, guild_id, user_id, day)


async def is_struck(connection: Connection, guild_id: int, user_id: int, day: date) -> bool:
    query = select(scores.c.struck).filter_by(guild_id=guild_id, day=day, user_id=user_id)
    return bool(await connection.scalar(query))


async def set_excluded(connection: Connection, guild_id: int, user_id: int, excluded: bool) -> bool:
    """Exclude a member or let them back in, and say whether that changed anything."""
    key = {"guild_id": guild_id, "user_id": user_id}
    was_traced = await traces.take(connection, Trace.EXCLUSION, user_id, guild_id)
    if excluded:
        return await insert_once(connection, exclusions, **key) and not was_traced
    return (
        await connection.execute(delete(exclusions).filter_by(**key))
    ).rowcount == 1 or was_traced


async def is_excluded(connection: Connection, guild_id: int, user_id: int) -> bool:
    query = select(exclusions).filter_by(guild_id=guild_id, user_id=user_id)
    return (await connection.execute(query)).first() is not None


async def excluded(connection: Connection, guild_id: int) -> list[int]:
    query = select(exclusions.c.user_id).filter_by(guild_id=guild_id)
    return sorted(await connection.scalars(query))


def _scores(guild_id: int) -> Query:
    member = and_(members.c.guild_id == guild_id, members.c.user_id == scores.c.user_id)
    return (
        select(members.c.name, *scores.c["user_id", "day", "shots", "seconds", "struck"])
        .select_from(scores.outerjoin(members, member))
        .where(scores.c.guild_id == guild_id)
    )


async def _read(connection: Connection, query: Query) -> list[Score]:
    return [
        Score(Member(user_id, name or ""), day, shots, seconds, bool(struck))
        for name, user_id, day, shots, seconds, struck in await connection.execute(query)
    ]
