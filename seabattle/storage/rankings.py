"""What each leaderboard ranks. Each reads one server's totals, never its games."""

from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Subquery, exists, func, literal, select

from seabattle.engine import RuleSet
from seabattle.model.seasons import Season
from seabattle.storage.tables import duelists, members, players, records, scores, season_points


class Ranking(NamedTuple):
    """One row of figures for each member of a server, and the order that ranks them."""

    guild_id: int
    figures: Subquery
    order: list[ColumnElement[Any]]
    """The terms to sort by. Members who are equal in all of them share a place."""
    listing_order: list[ColumnElement[Any]] | None = None
    """A finer order to list rows in, where that lets an index do the sorting."""


def by_rating(guild_id: int, rule_set: RuleSet) -> Ranking:
    """Rank by duel rating. Ratings earned against too few different opponents come last."""
    figures = (
        select(
            *duelists.c["user_id", "rating", "deviation", "volatility", "rated_at", "established"],
            duelists.c.rated_played.label("played"),
            duelists.c.rated_won.label("won"),
        )
        .where(duelists.c.guild_id == guild_id, duelists.c.rule_set == rule_set.value)
        .where(duelists.c.rated_at.is_not(None))
        .subquery()
    )
    established, rating = figures.c.established.desc(), figures.c.rating
    return Ranking(
        guild_id, figures, [established, func.round(rating).desc()], [established, rating.desc()]
    )


def by_record(guild_id: int, rule_set: RuleSet) -> Ranking:
    """Rank by the hardest level beaten without hints, then by the fewest shots at that level."""
    figures = (
        select(*records.c["user_id", "level", "fewest_shots", "best_seconds", "won", "strength"])
        .where(records.c.guild_id == guild_id, records.c.rule_set == rule_set.value)
        .where(records.c.strength.is_not(None))
        .subquery()
    )
    return Ranking(guild_id, figures, [figures.c.strength.desc(), figures.c.fewest_shots.asc()])


def by_day(guild_id: int, day: date) -> Ranking:
    figures = (
        select(*scores.c["user_id", "shots", "seconds"], literal(1).label("days"))
        .where(scores.c.guild_id == guild_id, scores.c.day == day, scores.c.struck.is_(None))
        .subquery()
    )
    return Ranking(guild_id, figures, [figures.c.shots.asc()])


def by_points(guild_id: int, season: Season) -> Ranking:
    totals = season_points.c
    figures = (
        select(*totals["user_id", "points", "days", "shots"])
        .where(totals.guild_id == guild_id, totals.span == season.span.value)
        .where(totals.first_day == season.first)
        .subquery()
    )
    return Ranking(guild_id, figures, [figures.c.points.desc()])


def by_streak(guild_id: int, unbroken_since: date) -> Ranking:
    is_member = exists().where(
        members.c.guild_id == guild_id, members.c.user_id == players.c.user_id
    )
    figures = (
        select(*players.c["user_id", "streak", "best_streak"])
        .where(players.c.streak_day >= unbroken_since, is_member)
        .subquery()
    )
    return Ranking(guild_id, figures, [figures.c.streak.desc()])
