"""Leaderboard queries. Each reads one server's totals, never its games."""

from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Subquery, and_, case, func, or_, select

from seabattle.engine import Level, RuleSet
from seabattle.model import Page, Standing
from seabattle.storage.database import Connection
from seabattle.storage.tables import duelists, members, players, records, scores


class Ranking(NamedTuple):
    """One row of figures for each member of a server, and the order that ranks them."""

    guild_id: int
    figures: Subquery
    order: list[ColumnElement[Any]]


def by_rating(guild_id: int, rule_set: RuleSet) -> Ranking:
    figures = (
        select(
            *duelists.c["user_id", "rating", "deviation", "volatility", "rated_at"],
            duelists.c.rated_played.label("played"),
            duelists.c.rated_won.label("won"),
        )
        .where(duelists.c.guild_id == guild_id, duelists.c.rule_set == rule_set.value)
        .where(duelists.c.rated_at.is_not(None))
        .subquery()
    )
    return Ranking(guild_id, figures, [func.round(figures.c.rating).desc()])


def by_record(guild_id: int, rule_set: RuleSet) -> Ranking:
    """The hardest level beaten without hints, then the fewest shots at that level."""
    strength = case({level.value: rank for rank, level in enumerate(Level)}, value=records.c.level)
    hardest_first = func.row_number().over(partition_by=records.c.user_id, order_by=strength.desc())
    beaten = (
        select(*records.c["user_id", "level", "fewest_shots", "best_seconds", "won"])
        .add_columns(strength.label("strength"), hardest_first.label("nth"))
        .where(records.c.guild_id == guild_id, records.c.rule_set == rule_set.value)
        .where(records.c.fewest_shots.is_not(None))
        .subquery()
    )
    figures = select(beaten).where(beaten.c.nth == 1).subquery()
    return Ranking(guild_id, figures, [figures.c.strength.desc(), figures.c.fewest_shots.asc()])


def by_dailies(guild_id: int, first: date, last: date) -> Ranking:
    """The most days finished, then the fewest shots over them."""
    figures = (
        select(
            scores.c.user_id,
            func.count().label("days"),
            func.sum(scores.c.shots).label("shots"),
            func.sum(scores.c.seconds).label("seconds"),
        )
        .where(scores.c.guild_id == guild_id, scores.c.day.between(first, last))
        .group_by(scores.c.user_id)
        .subquery()
    )
    return Ranking(guild_id, figures, [figures.c.days.desc(), figures.c.shots.asc()])


def by_streak(guild_id: int, unbroken_since: date) -> Ranking:
    figures = (
        select(*players.c["user_id", "streak", "best_streak"])
        .join(members, members.c.user_id == players.c.user_id)
        .where(members.c.guild_id == guild_id, players.c.streak_day >= unbroken_since)
        .subquery()
    )
    return Ranking(guild_id, figures, [figures.c.streak.desc()])


async def page(
    connection: Connection, ranking: Ranking, number: int, size: int, caller: int | None = None
) -> Page:
    """One page, counted from 0, and the caller's own row wherever it falls.

    Members who opted out take no place. A page past the end gives the last one.
    """
    figures, order = ranking.figures, ranking.order
    member = and_(members.c.guild_id == ranking.guild_id, members.c.user_id == figures.c.user_id)
    ranked = (
        select(
            figures,
            members.c.name,
            func.rank().over(order_by=order).label("place"),
            func.row_number().over(order_by=[*order, figures.c.user_id]).label("position"),
            func.count().over().label("entrants"),
        )
        .join(members, member)
        .outerjoin(players, players.c.user_id == figures.c.user_id)
        .where(players.c.listed.is_not(False))
        .subquery()
    )
    first, last = number * size + 1, (number + 1) * size
    wanted = or_(ranked.c.position.between(first, last), ranked.c.user_id == caller)
    query = select(ranked).where(or_(wanted, ranked.c.position == 1)).order_by(ranked.c.position)
    rows = [row._asdict() for row in await connection.execute(query)]
    entrants = rows[0]["entrants"] if rows else 0
    pages = max(1, -(-entrants // size))
    if number >= pages:
        return await page(connection, ranking, pages - 1, size, caller)
    found = [Standing(row["place"], row["user_id"], row["name"], row) for row in rows]
    return Page(
        rows=[row for row in found if first <= row.figures["position"] <= last],
        own=next((row for row in found if row.user_id == caller), None),
        number=number,
        pages=pages,
        entrants=entrants,
    )
