"""Seasons: what a daily earns, and members' totals for each week and month."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import delete, exists, select

from seabattle.db.database import Connection, distinct_days, upsert
from seabattle.engine import RuleSet
from seabattle.features.daily.tables import puzzles, scores, season_points
from seabattle.members.rankings import Ranking
from seabattle.members.visibility import is_shown, takes_place
from seabattle.times.days import GRACE, ONE_DAY, Puzzle
from seabattle.times.local_time import end_of

POINTS_FOR_PAR, FEWEST_POINTS, MOST_POINTS = 30, 1, 40
POINTS_FOR_A_MISS = 3

UNLIKELY_SHOTS = 21
"""A Classic daily this short is suspect: Expert took more in every one of 20,000 hunts."""


class Span(StrEnum):
    MONTH = "month"
    WEEK = "week"


COUNTED_DAYS = {Span.MONTH: 20, Span.WEEK: 5}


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


def points_for(shots: int, puzzle: Puzzle) -> int:
    """What a daily earns: in Classic a point for each shot saved, and in Sonar 3 off for a miss.

    >>> [points_for(shots, Puzzle(date.min, par=38)) for shots in (20, 35, 38, 50, 88)]
    [40, 33, 30, 18, 1]
    >>> [points_for(shots, Puzzle(date.min, 17, RuleSet.SONAR)) for shots in (17, 20, 30, 50)]
    [40, 31, 1, 1]
    """
    over = shots - puzzle.par
    points = MOST_POINTS - POINTS_FOR_A_MISS * over if puzzle.is_sonar else POINTS_FOR_PAR - over
    return max(FEWEST_POINTS, min(MOST_POINTS, points))


def total_of(points: Iterable[int], span: Span) -> int:
    """Add up a season's points. Only the best days count, so a day off costs nothing."""
    return sum(sorted(points, reverse=True)[: COUNTED_DAYS[span]])


async def recount(connection: Connection, guild_id: int, user_id: int, day: date) -> None:
    """Bring a member's totals for a day's week and month into line with their scores."""
    seasons = [Season.of(span, day) for span in Span]
    first, last = min(one.first for one in seasons), max(one.last for one in seasons)
    query = (
        select(scores.c.day, scores.c.shots, puzzles.c.par, puzzles.c.rule_set)
        .join(puzzles, puzzles.c.day == scores.c.day)
        .where(scores.c.user_id == user_id, scores.c.guild_id == guild_id)
        .where(scores.c.day.between(first, last), scores.c.struck.is_(None))
    )
    played = {
        Puzzle(day, round(par), RuleSet(rule_set)): shots
        for day, shots, par, rule_set in await connection.execute(query)
    }
    for season in seasons:
        key = {
            "guild_id": guild_id,
            "span": season.span.value,
            "first_day": season.first,
            "user_id": user_id,
        }
        if days := [one for one in played if season.first <= one.day <= season.last]:
            sonar = [played[one] for one in days if one.is_sonar]
            await upsert(
                connection,
                season_points,
                **key,
                points=total_of((points_for(played[one], one) for one in days), season.span),
                days=len(days),
                shots=sum(played[one] for one in days if not one.is_sonar),
                sonar_days=len(sonar),
                sonar_shots=sum(sonar),
            )
        else:
            await connection.execute(delete(season_points).filter_by(**key))


async def played(connection: Connection, guild_id: int, span: Span) -> list[Season]:
    """The weeks or months in which anyone has scored in a server, latest first."""
    own = season_points.c.guild_id == guild_id, season_points.c.span == span.value
    days = await distinct_days(connection, season_points.c.first_day, *own)
    return [Season(span, day) for day in sorted(days, reverse=True)]


async def led_by(connection: Connection, guild_id: int, user_id: int) -> list[Season]:
    """The seasons in which nobody has more points than this member, latest first."""
    own, other = season_points.alias(), season_points.alias()
    is_beaten = exists().where(
        *(other.c[name] == own.c[name] for name in ("guild_id", "span", "first_day")),
        other.c.points > own.c.points,
        takes_place(guild_id, other.c.user_id, other.c.counted),
    )
    query = (
        select(own.c.span, own.c.first_day)
        .where(own.c.user_id == user_id, own.c.guild_id == guild_id)
        .where(is_shown(guild_id, own.c.user_id), own.c.counted.is_not(False), ~is_beaten)
        .order_by(own.c.first_day.desc())
    )
    return [Season(Span(span), first) for span, first in await connection.execute(query)]


def by_points(guild_id: int, season: Season) -> Ranking:
    totals = season_points.c
    figures = (
        select(
            *totals["user_id", "points", "days", "shots", "sonar_days", "sonar_shots", "counted"]
        )
        .where(totals.guild_id == guild_id, totals.span == season.span.value)
        .where(totals.first_day == season.first)
        .subquery()
    )
    return Ranking(guild_id, figures, [figures.c.points.desc()])
