"""Repairing stored times that lie in the future because the clock has been put back.

It may be the new time that is wrong, so nothing here takes time from a player or deletes a result.
"""

from datetime import UTC, datetime, timedelta

from sqlalchemy import BigInteger, and_, delete, func, select, type_coerce, update

from seabattle.model import Ending, Phase, Shards
from seabattle.model.places import SNOWFLAKE_TIME
from seabattle.storage.database import Connection
from seabattle.storage.due import is_served
from seabattle.storage.tables import (
    games,
    heartbeats,
    hunts,
    outages,
    posts,
    server_outages,
    servers,
    tournaments,
)

_DISCORD_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)
_LONGEST_DAILY_WAIT = timedelta(hours=26)
"""The longest time from a daily's deadline until its date has ended everywhere."""


async def rewind(connection: Connection, shards: Shards, now: datetime) -> None:
    await _end_outages(connection, now)
    await _restart_timers(connection, shards, now)
    await _restart_hunts(connection, shards, now)
    if await _agrees_with_discord(connection, now):
        await _undo_future_dates(connection, shards, now)


async def _end_outages(connection: Connection, now: datetime) -> None:
    """Cut outages and heartbeats back to now. If that time is really lost, it is recorded again."""
    for table in (outages, server_outages):
        await connection.execute(delete(table).where(table.c.since >= now))
        await connection.execute(update(table).where(table.c.until > now).values(until=now))
    await connection.execute(
        update(heartbeats).where(heartbeats.c.alive_at > now).values(alive_at=now)
    )


async def _restart_timers(connection: Connection, shards: Shards, now: datetime) -> None:
    """Restart turns that began in the future, at full length, and bring future work back to now."""
    unfinished = update(games).where(games.c.wake_at.is_not(None), is_served(games, shards))
    since, deadline, wake_at = (
        type_coerce(games.c[name], BigInteger) for name in ("timer_since", "deadline", "wake_at")
    )
    at = round(now.timestamp() * 1000)  # As times are stored.
    turns, dailies = (
        unfinished.where(games.c.day.is_(None)),
        unfinished.where(games.c.day.is_not(None)),
    )
    shifted = {"timer_since": now, "deadline": deadline - since + at, "wake_at": now}
    longest_wait = _LONGEST_DAILY_WAIT // timedelta(milliseconds=1)
    for statement in (
        turns.where(games.c.timer_since > now).values(**shifted, version=games.c.version + 1),
        turns.where(wake_at > deadline).values(wake_at=now),
        dailies.where(wake_at > deadline + longest_wait).values(wake_at=deadline + longest_wait),
        unfinished.where(games.c.started_at > now).values(started_at=now),
        update(games)
        .where(games.c.redraw_at > now, is_served(games, shards))
        .values(redraw_at=now),
        update(posts)
        .where(posts.c.refresh_at > now, is_served(posts, shards))
        .values(refresh_at=now),
        update(tournaments)
        .where(tournaments.c.wake_at > now, is_served(tournaments, shards))
        .values(wake_at=now),
    ):
        await connection.execute(statement)


async def _restart_hunts(connection: Connection, shards: Shards, now: datetime) -> None:
    """Restart hunts that were timed from the future, with the time that they had left."""
    unclosed = update(hunts).where(is_served(hunts, shards), hunts.c.wake_at.is_not(None))
    time_left = type_coerce(hunts.c.deadline - hunts.c.timer_since, BigInteger)
    deadline = time_left + round(now.timestamp() * 1000)
    for statement in (
        unclosed.where(hunts.c.timer_since > now).values(timer_since=now, deadline=deadline),
        unclosed.where(hunts.c.opened_at > now).values(opened_at=now),
        unclosed.values(wake_at=now),
    ):
        await connection.execute(statement)


async def _agrees_with_discord(connection: Connection, now: datetime) -> bool:
    """Whether the clock is no earlier than the latest post, whose id holds Discord's own time."""
    latest = await connection.scalar(select(func.max(posts.c.message_id))) or 0
    return now + timedelta(minutes=1) > _DISCORD_EPOCH + timedelta(
        milliseconds=latest // SNOWFLAKE_TIME
    )


async def _undo_future_dates(connection: Connection, shards: Shards, now: datetime) -> None:
    """Forget posts for future dates, so they are made again, and reopen dailies closed early."""
    own_posts = is_served(posts, shards)
    closed_early = and_(
        games.c.day.is_not(None), games.c.ending == Ending.EXPIRED.value, games.c.ended_at > now
    )
    for statement in (
        delete(posts).where(posts.c.day > (now + timedelta(days=1)).date(), own_posts),
        update(posts).where(posts.c.crown_at > now, own_posts).values(crown_at=now),
        update(servers)
        .where(servers.c.champion_at > now, is_served(servers, shards))
        .values(champion_at=now),
        update(servers)
        .where(servers.c.post_at > now, is_served(servers, shards))
        .values(post_at=now),
        update(games)
        .where(closed_early, games.c.deadline > now, is_served(games, shards))
        .values(phase=Phase.BATTLE.value, ending=None, ended_at=None, wake_at=games.c.deadline),
    ):
        await connection.execute(statement)
