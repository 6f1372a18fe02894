"""The daily puzzle's calendar: the number of each date's puzzle, and how long it stays open."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from seabattle.engine import RuleSet
from seabattle.times.local_time import date_in, end_of

ONE_DAY = timedelta(days=1)
FIRST_DAY = date(2026, 1, 1)
GRACE = timedelta(hours=2)
"""Extra time after midnight for finishing a daily that was begun before midnight."""

_LAST_ZONE = "Etc/GMT+12"  # Where each date ends last.


class Puzzle(NamedTuple):
    """The public facts of a daily puzzle. The fleet is not among them."""

    day: date
    par: int
    rule_set: RuleSet = RuleSet.CLASSIC

    @property
    def is_sonar(self) -> bool:
        return self.rule_set is RuleSet.SONAR

    @property
    def number(self) -> int:
        return number_of(self.day)


def number_of(day: date) -> int:
    """Return the number of that day's daily, counting from 1 on `FIRST_DAY`."""
    return (day - FIRST_DAY).days + 1


def over_everywhere(day: date) -> datetime:
    """Return the moment after which that day's daily cannot be played in any time zone."""
    return end_of(day, _LAST_ZONE) + GRACE


def oldest_playable(now: datetime) -> date:
    """Return the earliest date whose daily can still be played in some time zone."""
    return date_in(_LAST_ZONE, now - GRACE)
