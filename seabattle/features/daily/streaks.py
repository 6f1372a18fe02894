"""Runs of days on which a member finished the daily."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import exists, select

from seabattle.db.database import Connection, upsert
from seabattle.features.daily.tables import streaks
from seabattle.members.rankings import Ranking
from seabattle.members.tables import members
from seabattle.times.days import ONE_DAY


async def save_streak(connection: Connection, user_id: int, day: date, run: int, best: int) -> None:
    await upsert(connection, streaks, user_id=user_id, streak_day=day, streak=run, best_streak=best)


async def running(connection: Connection, user_id: int, today: date) -> tuple[int, int] | None:
    """A member's stored streak and their best, if that streak reaches to within a day of today."""
    query = select(streaks.c.streak, streaks.c.best_streak).filter_by(user_id=user_id)
    is_running = streaks.c.streak_day.between(today - ONE_DAY, today + ONE_DAY)
    row = (await connection.execute(query.where(is_running))).first()
    return (row.streak, row.best_streak) if row else None


def streak(days: Collection[date], today: date) -> int:
    """The length of the latest run of consecutive dates, or 0 if it ended before yesterday."""
    # Tomorrow counts, as it has begun in some zone. Any later date came from a wrong clock.
    day = max((one for one in days if one <= today + ONE_DAY), default=date.min)
    if day < today - ONE_DAY:
        return 0
    run = 0
    while day - run * ONE_DAY in days:
        run += 1
    return run


def best_streak(days: Collection[date]) -> int:
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1
    return max(runs.values(), default=0)


def by_streak(guild_id: int, unbroken_since: date) -> Ranking:
    is_member = exists().where(
        members.c.guild_id == guild_id, members.c.user_id == streaks.c.user_id
    )
    figures = (
        select(*streaks.c["user_id", "streak", "best_streak"])
        .where(streaks.c.streak_day >= unbroken_since, is_member)
        .subquery()
    )
    return Ranking(guild_id, figures, [figures.c.streak.desc()])
