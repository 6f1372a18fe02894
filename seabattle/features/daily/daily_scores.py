"""Each member's score on each daily: their own record of it, and each server's."""

from collections import Counter
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import case, func, insert, literal, or_, select

from seabattle.db.database import Connection, distinct_days, insert_once
from seabattle.engine import RuleSet
from seabattle.features.daily import post_keys, puzzles, seasons, streaks
from seabattle.features.daily.seasons import Season, Span
from seabattle.features.daily.streaks import best_streak, streak
from seabattle.features.daily.tables import scores, season_points
from seabattle.members import visibility
from seabattle.members.rankings import Ranking
from seabattle.model import MatchView
from seabattle.model.match import Match
from seabattle.model.places import ALL_SERVERS
from seabattle.posts import posts
from seabattle.posts.posts import posts as posts_table
from seabattle.runtime import hooks
from seabattle.servers import zones
from seabattle.times.days import GRACE, ONE_DAY
from seabattle.times.local_time import date_in, end_of

BATCH_EDITS = timedelta(seconds=30)
"""A post is edited this long after a new score, once for all the scores that come by then."""


def day_of(match: Match | MatchView) -> date:
    assert match.day is not None, "every daily has its date"
    return match.day


async def count_score(
    connection: Connection, match: Match | MatchView, guild_id: int | None, now: datetime
) -> None:
    """Enter a finished daily in the member's own record and in a server's standings, once."""
    day, score = day_of(match), (match.shots_by(0), match.seconds)
    if guild_id and await _is_day_closed(connection, guild_id, day, now):
        guild_id = None
    await enter_score(connection, day, match.players[0], score, guild_id, now)


async def enter_score(
    connection: Connection,
    day: date,
    user_id: int,
    score: tuple[int, int],
    guild_id: int | None,
    now: datetime,
) -> None:
    """Store a daily's (shots, seconds) for the member and any server, and update their streak."""
    if await add_score(connection, ALL_SERVERS, day, user_id, *score):
        # Recounted, because in the grace period yesterday's daily can be finished after today's.
        days = await scores_of(connection, user_id)
        latest = max(one for one in days if one <= day + ONE_DAY)
        await streaks.save_streak(
            connection, user_id, latest, streak(days, latest), best_streak(days)
        )
    if guild_id and await add_score(connection, guild_id, day, user_id, *score):
        await _request_refresh(connection, user_id, day, now + BATCH_EDITS)


async def add_score(
    connection: Connection, guild_id: int, day: date, user_id: int, shots: int, seconds: int
) -> bool:
    is_new = await insert_once(
        connection,
        scores,
        guild_id=guild_id,
        day=day,
        user_id=user_id,
        shots=shots,
        seconds=seconds,
    )
    if is_new and guild_id != ALL_SERVERS:
        await seasons.recount(connection, guild_id, user_id, day)
    return is_new


async def add_past_scores(
    connection: Connection, guild_id: int, user_id: int, by_day: dict[date, tuple[int, int]]
) -> None:
    """Store many days' (shots, seconds) at once, for a member who has no score yet."""
    rows = [
        {"guild_id": server, "day": day, "user_id": user_id, "shots": shots, "seconds": seconds}
        for server in (ALL_SERVERS, guild_id)
        for day, (shots, seconds) in by_day.items()
    ]
    await connection.execute(insert(scores), rows)
    for day in {tuple(Season.of(span, day) for span in Span): day for day in by_day}.values():
        await seasons.recount(connection, guild_id, user_id, day)
    latest = max(by_day)
    await streaks.save_streak(
        connection, user_id, latest, streak(by_day, latest), best_streak(by_day)
    )


async def scores_of(
    connection: Connection, user_id: int, first: date = date.min, last: date = date.max
) -> dict[date, int]:
    """A member's shots on each daily that they have finished, or on those between two dates."""
    query = select(scores.c.day, scores.c.shots).filter_by(user_id=user_id, guild_id=ALL_SERVERS)
    return dict((await connection.execute(query.where(scores.c.day.between(first, last)))).all())


async def streaks_of(connection: Connection, user_id: int, today: date) -> tuple[int, int]:
    """A member's streak as it is today, and their best. A running one need not be recounted."""
    if running := await streaks.running(connection, user_id, today):
        return running
    days = await scores_of(connection, user_id)
    return streak(days, today), best_streak(days)


class Spread(NamedTuple):
    """A member's dailies of one rule set."""

    days_by_shots: Counter[int]
    latest_shots: int


async def spreads_of(connection: Connection, user_id: int) -> dict[RuleSet, Spread]:
    """How many shots a member's dailies took, with Classic's and Sonar's apart."""
    own = select(puzzles.is_sonar(scores.c.day).label("is_sonar"), *scores.c["day", "shots"])
    days = own.where(scores.c.user_id == user_id, scores.c.guild_id == ALL_SERVERS).subquery().c
    query = select(days.is_sonar, days.shots, func.count()).group_by(days.is_sonar, days.shots)
    found: dict[RuleSet, Spread] = {}
    for is_sonar, shots, count in await connection.execute(
        query.order_by(days.is_sonar, func.max(days.day).desc())
    ):
        rule_set = RuleSet.SONAR if is_sonar else RuleSet.CLASSIC
        found.setdefault(rule_set, Spread(Counter(), shots)).days_by_shots[shots] = count
    return found


async def days_played(connection: Connection, guild_id: int) -> set[date]:
    return await distinct_days(connection, scores.c.day, scores.c.guild_id == guild_id)


async def is_struck(connection: Connection, guild_id: int, user_id: int, day: date) -> bool:
    query = select(scores.c.struck).filter_by(guild_id=guild_id, day=day, user_id=user_id)
    return bool(await connection.scalar(query))


def by_day(guild_id: int, day: date) -> Ranking:
    """Rank a day by shots. In Sonar many have no miss, so equal shots are ranked by time."""
    figures = (
        select(
            *scores.c["user_id", "shots", "seconds", "counted"],
            literal(1).label("days"),
            case((puzzles.is_sonar(day), scores.c.seconds), else_=0).label("tie_break"),
        )
        .where(scores.c.guild_id == guild_id, scores.c.day == day, scores.c.struck.is_(None))
        .subquery()
    )
    return Ranking(guild_id, figures, [figures.c.shots.asc(), figures.c.tie_break.asc()])


async def _is_day_closed(connection: Connection, guild_id: int, day: date, now: datetime) -> bool:
    """Whether a day has closed in a server, so that no new score may unseat its winner.

    A score can come that late from a server whose day ends later, or from an old button.
    """
    return end_of(day, await zones.zone_of(connection, guild_id)) + GRACE <= now


async def _request_refresh(connection: Connection, user_id: int, day: date, at: datetime) -> None:
    """Ask for an edit of the posts that can show a new score. No zone is over two days ahead."""
    scored_in = select(scores.c.guild_id).where(scores.c.user_id == user_id, scores.c.day >= day)
    shown_on = post_keys.on_days(day + later * ONE_DAY for later in range(3))
    await posts.request_edit(connection, shown_on & posts_table.c.guild_id.in_(scored_in), at)


@hooks.VISIBILITY_CHANGING.listen
async def _fix_closed_tables(connection: Connection, user_id: int, now: datetime) -> None:
    servers = select(scores.c.guild_id).distinct().filter_by(user_id=user_id)
    for guild_id in sorted(set(await connection.scalars(servers)) - {ALL_SERVERS}):
        oldest_open = date_in(await zones.zone_of(connection, guild_id), now - GRACE)
        await visibility.fix_results(
            connection, scores, guild_id, user_id, scores.c.day < oldest_open
        )
        has_closed = or_(
            *(
                (season_points.c.span == span.value)
                & (season_points.c.first_day < Season.of(span, oldest_open).first)
                for span in Span
            )
        )
        await visibility.fix_results(connection, season_points, guild_id, user_id, has_closed)
