"""The league: what a daily earns, and the weeks and months that points are added up over."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from seabattle.times.days import GRACE, ONE_DAY
from seabattle.times.local_time import end_of

POINTS_FOR_PAR, FEWEST_POINTS, MOST_POINTS = 30, 1, 40

UNLIKELY_SHOTS = 21
"""A daily this short or shorter is suspect: Expert took more in every one of 20,000 hunts."""


class Span(StrEnum):
    MONTH = "month"
    WEEK = "week"


COUNTED_DAYS = {Span.MONTH: 20, Span.WEEK: 5}


def points_for(shots: int, par: int) -> int:
    """
    >>> [points_for(shots, par=38) for shots in (20, 35, 38, 50, 88)]
    [40, 33, 30, 18, 1]
    """
    return max(FEWEST_POINTS, min(MOST_POINTS, POINTS_FOR_PAR + par - shots))


def total_of(points: Iterable[int], span: Span) -> int:
    """Add up a season's points. Only the best days count, so a day off costs nothing."""
    return sum(sorted(points, reverse=True)[: COUNTED_DAYS[span]])


class Season(NamedTuple):
    """A calendar month, or a week from Monday."""

    span: Span
    first: date

    @classmethod
    def of(cls, span: Span, day: date) -> "Season":
        first = day.replace(day=1) if span is Span.MONTH else day - day.weekday() * ONE_DAY
        return cls(span, first)

    @property
    def previous(self) -> "Season":
        return Season.of(self.span, self.first - ONE_DAY)

    @property
    def following(self) -> "Season":
        longest = timedelta(days=31 if self.span is Span.MONTH else 7)
        return Season.of(self.span, self.first + longest)

    @property
    def last(self) -> date:
        return self.following.first - ONE_DAY

    def closes_at(self, zone: str | None) -> datetime:
        """When the season closes: the moment that its last daily can no longer be finished."""
        return end_of(self.last, zone) + GRACE
