"""The daily's calendar: each date's number, and how long it can be played."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from seabattle.times.local_time import date_in, end_of

ONE_DAY = timedelta(days=1)
FIRST_DAY = date(2026, 1, 1)
GRACE = timedelta(hours=2)
"""How long after midnight an attempt that was begun before it can still be finished."""

_LAST_ZONE = "Etc/GMT+12"  # Where each date ends last.


class Puzzle(NamedTuple):
    """What anyone may know of a day's puzzle."""

    day: date
    par: int

    @property
    def number(self) -> int:
        return number_of(self.day)


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def over_everywhere(day: date) -> datetime:
    return end_of(day, _LAST_ZONE) + GRACE


def oldest_playable(now: datetime) -> date:
    return date_in(_LAST_ZONE, now - GRACE)
