"""A server's leaderboards."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import func, select

from seabattle.db.database import Connection
from seabattle.engine import BATTLE_RULE_SETS, RuleSet
from seabattle.features.computer import COMPUTER_MODE, records
from seabattle.features.daily import daily_scores, puzzles, seasons, streaks
from seabattle.features.daily.seasons import Season, Span
from seabattle.features.daily.tables import scores
from seabattle.features.duel import ratings
from seabattle.language import phrase
from seabattle.members import names, rankings
from seabattle.members.rankings import Page, Ranking
from seabattle.members.tables import members
from seabattle.model import ANONYMOUS, NO_GUILD, Member, Place
from seabattle.model.refusals import NextStep, NotNow
from seabattle.play.tables import games
from seabattle.posts import named_messages
from seabattle.runtime.context import Context
from seabattle.runtime.queues import JobQueue
from seabattle.servers import zones
from seabattle.times.days import ONE_DAY
from seabattle.times.local_time import date_in
from seabattle.times.typed_dates import parse_month

PAGE_SIZE = 10

LEADERBOARD_QUEUE = JobQueue(most=60, most_each=20)
"""Its askers are servers, not members."""


class Leaderboard(StrEnum):
    """A table. Each rule set has two, such as `CLASSIC_RATINGS` and `CLASSIC_RECORDS`."""

    _ignore_ = "kind rule_set"
    for kind in ("ratings", "records"):
        for rule_set in BATTLE_RULE_SETS:
            vars()[f"{rule_set}_{kind}".upper()] = f"{rule_set}-{kind}"
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    STREAKS = "streaks"

    @property
    def parts(self) -> tuple[RuleSet | None, str]:
        """Its rule set, if it has one, and what it ranks: `ratings`, `records`, or its own name."""
        rule_set, _dash, kind = self.value.rpartition("-")
        return RuleSet(rule_set) if rule_set else None, kind


_LATELY = timedelta(days=7)
_SPANS = {Leaderboard.WEEK: Span.WEEK, Leaderboard.MONTH: Span.MONTH}


_MOST_GAMES = 500
"""How many of a server's latest games are looked at, so that a busy one costs no more."""


class Table(NamedTuple):
    board: Leaderboard
    page: Page
    season: Season | None = None
    """The week or month. This and the next two fields are set only for those leaderboards."""
    closes_at: datetime | None = None
    seasons: Sequence[Season] = ()
    """Every week or month that anyone has scored in, latest first."""
    is_sonar: bool = False
    """Whether it is today's table, and today's daily is a Sonar."""


async def look_up(
    context: Context,
    guild_id: int,
    caller: int,
    board: Leaderboard | None,
    number: int = 0,
    *,
    when: date | str | None = None,
    name: str | None = None,
) -> Table:
    """A page of a leaderboard; with none named, of the one that is most alive.

    `when` picks an earlier week or month: one of its days, or a month as a member typed it.
    `name` corrects the caller's stored one. A busy server is refused before any query.
    """
    _require_server(guild_id)
    async with LEADERBOARD_QUEUE.slot(context, guild_id):
        if name:
            await names.correct(context, guild_id, Member(caller, name))
        async with context.database.read_slowly() as connection:
            zone = await zones.zone_of(connection, guild_id)
            today = date_in(zone, context.now())
            day = _month_meant(when, today) if isinstance(when, str) else when or today
            for candidate in (
                [board] if board else await _liveliest_first(connection, guild_id, context.now())
            ):
                ranking = ranking_of(candidate, guild_id, day)
                page = await rankings.page(connection, ranking, number, PAGE_SIZE, caller)
                if page.entrants:
                    board = candidate
                    break
            board = board or next(iter(Leaderboard))
            if board is Leaderboard.TODAY:
                is_sonar = await connection.scalar(select(puzzles.is_sonar(day)))
                return Table(board, page, is_sonar=bool(is_sonar))
            if board not in _SPANS:
                return Table(board, page)
            season = Season.of(_SPANS[board], day)
            played = await seasons.played(connection, guild_id, season.span)
    return Table(board, page, season, season.closes_at(zone), played)


async def note_posted(
    context: Context, place: Place, message_id: int, table: Table, caller: int
) -> None:
    """Record whom a public leaderboard names. If one has just deleted their data, it is blanked."""
    named = {row.user_id for row in table.page.rows if row.name} - {ANONYMOUS}
    still_known = select(members.c.user_id).where(
        members.c.guild_id == place.guild_id, members.c.user_id.in_(named)
    )
    async with context.database.write(named) as connection:
        if named <= set(await connection.scalars(still_known)):
            await named_messages.note(connection, place, message_id, named | {caller})
        else:
            await named_messages.blank(connection, place, message_id, context.now())


async def months_played(context: Context, guild_id: int) -> list[Season]:
    async with context.database.read_slowly() as connection:
        return await seasons.played(connection, guild_id, Span.MONTH)


def ranking_of(board: Leaderboard, guild_id: int, day: date) -> Ranking:
    rule_set, kind = board.parts
    if rule_set:
        return (ratings.by_rating if kind == "ratings" else records.by_record)(guild_id, rule_set)
    if board in _SPANS:
        return seasons.by_points(guild_id, Season.of(_SPANS[board], day))
    if board is Leaderboard.TODAY:
        return daily_scores.by_day(guild_id, day)
    return streaks.by_streak(guild_id, day - ONE_DAY)


async def _liveliest_first(
    connection: Connection, guild_id: int, now: datetime
) -> list[Leaderboard]:
    """The leaderboards, in order of how many members have lately played for each."""
    active = await _players_lately(connection, guild_id, now - _LATELY)
    boards = sorted(active, key=lambda name: -active[name])
    return [*map(Leaderboard, boards), *Leaderboard]


def _month_meant(text: str, today: date) -> date:
    if (first := parse_month(text, today)) > today:
        raise NotNow(phrase("That month has not begun yet. Pick one from the list."))
    return first


def _require_server(guild_id: int) -> None:
    if guild_id == NO_GUILD:
        raise NotNow(phrase("Leaderboards belong to servers."), next_step=NextStep.STATS)


async def _players_lately(connection: Connection, guild_id: int, since: datetime) -> dict[str, int]:
    """How many members have played for each leaderboard since a time, by the leaderboard's name."""
    latest = (
        select(*games.c["mode", "rule_set", "rated", "player_0", "player_1"])
        .where(games.c.guild_id == guild_id, games.c.ended_at > since, games.c.winner.is_not(None))
        .order_by(games.c.ended_at.desc())
        .limit(_MOST_GAMES)
    )
    found: dict[str, set[int]] = defaultdict(set)
    for mode, rule_set, rated, one, other in await connection.execute(latest):
        if mode == COMPUTER_MODE:
            found[f"{rule_set}-records"].add(one)
        elif rated:
            found[f"{rule_set}-ratings"] |= {one, other}
    scorers = select(scores.c.user_id).distinct().where(scores.c.guild_id == guild_id)
    scorers = scorers.where(scores.c.day >= since.date()).limit(2 * _MOST_GAMES)
    daily = await connection.scalar(select(func.count()).select_from(scorers.subquery()))
    counts = {"month": daily or 0} | {name: len(members) for name, members in found.items()}
    return {name: count for name, count in counts.items() if count}
