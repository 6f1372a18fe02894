"""A member's own results on the daily, day by day, for the archive and their profile."""

from datetime import date
from typing import NamedTuple

from seabattle.db.database import Connection
from seabattle.engine import RuleSet
from seabattle.features.daily import archive, daily_scores, puzzles
from seabattle.features.daily.seasons import Season, Span
from seabattle.runtime.context import Context
from seabattle.servers import zones
from seabattle.times.days import FIRST_DAY, ONE_DAY


class Day(NamedTuple):
    """One date on a member's calendar. It says nothing of the fleet."""

    date: date
    rule_set: RuleSet
    shots: int | None
    par: int | None
    is_ranked: bool
    """Whether the shots were fired on the day, and not later in the archive."""
    is_in_archive: bool


class Month(NamedTuple):
    first: date
    days: list[Day]
    """Its days so far."""
    earlier: date | None
    later: date | None
    """The first days of the months on either side, if they have anything in the archive."""


async def month_of(context: Context, user_id: int, guild_id: int, day: date | None = None) -> Month:
    """The calendar of the month with this date, or else of the archive's latest day."""
    latest = max(FIRST_DAY, archive.latest_day(context.now()))
    month = Season.of(Span.MONTH, max(FIRST_DAY, min(day or latest, latest)))
    async with context.database.read() as connection:
        last = min(month.last, await zones.today_in(context, connection, guild_id))
        days = await days_between(context, connection, user_id, month.first, last)
    earlier, later = month.previous.first, month.following.first
    return Month(
        month.first,
        days,
        earlier if month.first > FIRST_DAY else None,
        later if later <= latest else None,
    )


async def days_between(
    context: Context, connection: Connection, user_id: int, first: date, last: date
) -> list[Day]:
    made = await puzzles.between(connection, first, last)
    ranked = await daily_scores.scores_of(connection, user_id, first, last)
    shots = await archive.first_results(connection, user_id) | ranked
    latest = archive.latest_day(context.now())
    return [
        Day(
            day,
            made[day].rule_set if day in made else puzzles.planned_rule_set(context, day),
            shots.get(day),
            made[day].par if day in made else None,
            day in ranked,
            FIRST_DAY <= day <= latest,
        )
        for day in (first + later * ONE_DAY for later in range((last - first).days + 1))
    ]
