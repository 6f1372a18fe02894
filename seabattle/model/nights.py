"""A server's weekly game night."""

from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from seabattle.times import local_time
from seabattle.times.days import ONE_DAY

MOST_EMPTY_WEEKS = 3
SIGN_UP_LASTS = timedelta(hours=1)
LATEST_START = timedelta(minutes=15)
"""An evening that the bot could not begin this soon after its time is skipped."""


class NightKind(StrEnum):
    ARENA = "arena"
    TOURNAMENT = "tournament"


class Night(NamedTuple):
    guild_id: int
    channel_id: int
    weekday: int = 4
    """Monday is 0."""
    minute: int = 20 * 60
    """Minutes after midnight, in the server's zone."""
    kind: str = NightKind.ARENA.value
    role_id: int | None = None
    last_day: date | None = None
    """The date of the latest night whose sign-up has gone up."""
    last_id: int | None = None
    """That night's arena or tournament, until its turnout has been counted."""
    empty_weeks: int = 0

    @property
    def is_paused(self) -> bool:
        return self.empty_weeks >= MOST_EMPTY_WEEKS

    def next_start(self, zone: str | None, now: datetime) -> datetime:
        """When the next night begins whose sign-up has yet to go up. A past one is skipped."""
        day = local_time.date_in(zone, now)
        while (
            day.weekday() != self.weekday
            or day == self.last_day
            or local_time.to_utc(day, self.minute, zone) <= now
        ):
            day += ONE_DAY
        return local_time.to_utc(day, self.minute, zone)
