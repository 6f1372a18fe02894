"""Daily puzzles, scores and streaks."""

from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from seabattle.model.seasons import Season, Span
from seabattle.model.streaks import best_streak, streak
from seabattle.storage import seasons
from seabattle.storage.database import Connection, distinct_days, insert_once, upsert
from seabattle.storage.posts import request_edit
from seabattle.storage.tables import ALL_SERVERS, players, posts, puzzles, scores, spent_dailies


class StoredPuzzle(NamedTuple):
    fleet: str
    par: float


async def puzzle(connection: Connection, day: date) -> StoredPuzzle | None:
    query = select(puzzles.c.fleet, puzzles.c.par).where(puzzles.c.day == day)
    row = (await connection.execute(query)).first()
    return StoredPuzzle(*row) if row else None


async def pars(connection: Connection) -> dict[date, int]:
    rows = await connection.execute(select(puzzles.c.day, puzzles.c.par))
    return {day: round(par) for day, par in rows}


async def add_puzzle(connection: Connection, day: date, made: StoredPuzzle) -> None:
    await insert_once(connection, puzzles, day=day, **made._asdict())


async def add_score(
    connection: Connection, guild_id: int, day: date, user_id: int, shots: int, seconds: int
) -> bool:
    is_new = await insert_once(
        connection,
        scores,
        guild_id=guild_id,
        day=day,
        user_id=user_id,
        shots=shots,
        seconds=seconds,
    )
    if is_new and guild_id != ALL_SERVERS:
        await seasons.recount(connection, guild_id, user_id, day)
    return is_new


async def add_past_scores(
    connection: Connection, guild_id: int, user_id: int, by_day: dict[date, tuple[int, int]]
) -> None:
    """Store many days' (shots, seconds) at once, for a member who has no score yet."""
    rows = [
        {"guild_id": server, "day": day, "user_id": user_id, "shots": shots, "seconds": seconds}
        for server in (ALL_SERVERS, guild_id)
        for day, (shots, seconds) in by_day.items()
    ]
    await connection.execute(insert(scores), rows)
    for day in {tuple(Season.of(span, day) for span in Span): day for day in by_day}.values():
        await seasons.recount(connection, guild_id, user_id, day)
    latest = max(by_day)
    await save_streak(connection, user_id, latest, streak(by_day, latest), best_streak(by_day))


async def scores_of(connection: Connection, user_id: int) -> dict[date, int]:
    query = select(scores.c.day, scores.c.shots).where(
        scores.c.user_id == user_id, scores.c.guild_id == ALL_SERVERS
    )
    return dict((await connection.execute(query)).all())


async def days_played(connection: Connection, guild_id: int) -> set[date]:
    return await distinct_days(connection, scores.c.day, scores.c.guild_id == guild_id)


async def save_streak(connection: Connection, user_id: int, day: date, run: int, best: int) -> None:
    await upsert(connection, players, user_id=user_id, streak_day=day, streak=run, best_streak=best)


async def request_refresh(connection: Connection, user_id: int, since: date, at: datetime) -> None:
    """Ask for an edit of the posts that show a member's scores from a date onwards."""
    scored_in = select(scores.c.guild_id).where(scores.c.user_id == user_id, scores.c.day >= since)
    await request_edit(connection, posts.c.guild_id.in_(scored_in) & (posts.c.day >= since), at)


async def mark_spent(connection: Connection, day: date, mark: str) -> None:
    await insert_once(connection, spent_dailies, day=day, mark=mark)


async def is_spent(connection: Connection, day: date, mark: str) -> bool:
    query = select(spent_dailies).where(spent_dailies.c.day == day, spent_dailies.c.mark == mark)
    return (await connection.execute(query)).first() is not None


async def forget_spent(connection: Connection, before: date) -> None:
    await connection.execute(delete(spent_dailies).where(spent_dailies.c.day < before))
