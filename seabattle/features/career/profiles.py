"""A member's profile: their career, and their latest weeks of dailies."""

from typing import NamedTuple

from seabattle.features.career import careers
from seabattle.features.career.careers import Career
from seabattle.features.daily import calendars, daily_scores
from seabattle.features.daily.calendars import Day
from seabattle.members import preferences
from seabattle.runtime.context import Context
from seabattle.servers import zones
from seabattle.times.days import ONE_DAY

WEEKS = 3


class Profile(NamedTuple):
    career: Career
    days: list[Day]
    """From a Monday up to today."""
    streak: int
    best_streak: int


async def profile_of(context: Context, guild_id: int, user_id: int, viewer: int) -> Profile:
    """A member's profile, unless they keep it from this viewer."""
    async with context.database.read() as connection:
        await preferences.require_listed(connection, user_id, viewer)
        today = await zones.today_in(context, connection, guild_id)
        first = today - (today.weekday() + 7 * (WEEKS - 1)) * ONE_DAY
        days = await calendars.days_between(context, connection, user_id, first, today)
        streaks = await daily_scores.streaks_of(connection, user_id, today)
    career = await careers.career_of(context, user_id)
    return Profile(career, days, *streaks)
