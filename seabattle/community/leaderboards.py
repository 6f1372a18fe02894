"""A server's leaderboards."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from seabattle.community import names
from seabattle.engine import RuleSet
from seabattle.language import phrase
from seabattle.model import NO_GUILD, Member, Page
from seabattle.model.refusals import NextStep, NotNow
from seabattle.model.seasons import Season, Span
from seabattle.sessions.context import Context
from seabattle.storage import activity, rankings, seasons, servers, standings
from seabattle.storage.database import Connection
from seabattle.storage.rankings import Ranking
from seabattle.times.days import ONE_DAY
from seabattle.times.local_time import date_in
from seabattle.times.typed_dates import parse_month

PAGE_SIZE = 10


class Leaderboard(StrEnum):
    """A table. Each rule set has two, such as `CLASSIC_RATINGS` and `CLASSIC_RECORDS`."""

    _ignore_ = "kind rule_set"
    for kind in ("ratings", "records"):
        for rule_set in RuleSet:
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


class Table(NamedTuple):
    board: Leaderboard
    page: Page
    season: Season | None = None
    """The week or month. This and the next two fields are set only for those leaderboards."""
    closes_at: datetime | None = None
    seasons: Sequence[Season] = ()
    """Every week or month that anyone has scored in, latest first."""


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
    async with context.queues.rankings.turn(guild_id):
        if name:
            await names.update(context, guild_id, Member(caller, name))
        async with context.database.read_slowly() as connection:
            zone = (await servers.load(connection, guild_id)).timezone
            today = date_in(zone, context.now())
            day = _month_meant(when, today) if isinstance(when, str) else when or today
            for candidate in (
                [board] if board else await _liveliest_first(connection, guild_id, context.now())
            ):
                ranking = ranking_of(candidate, guild_id, day)
                page = await standings.page(connection, ranking, number, PAGE_SIZE, caller)
                if page.entrants:
                    board = candidate
                    break
            board = board or next(iter(Leaderboard))
            if board not in _SPANS:
                return Table(board, page)
            season = Season.of(_SPANS[board], day)
            played = await seasons.played(connection, guild_id, season.span)
    return Table(board, page, season, season.closes_at(zone), played)


async def months_played(context: Context, guild_id: int) -> list[Season]:
    async with context.database.read_slowly() as connection:
        return await seasons.played(connection, guild_id, Span.MONTH)


def ranking_of(board: Leaderboard, guild_id: int, day: date) -> Ranking:
    rule_set, kind = board.parts
    if rule_set:
        return (rankings.by_rating if kind == "ratings" else rankings.by_record)(guild_id, rule_set)
    if board in _SPANS:
        return rankings.by_points(guild_id, Season.of(_SPANS[board], day))
    if board is Leaderboard.TODAY:
        return rankings.by_day(guild_id, day)
    return rankings.by_streak(guild_id, day - ONE_DAY)


async def _liveliest_first(
    connection: Connection, guild_id: int, now: datetime
) -> list[Leaderboard]:
    """The leaderboards, in order of how many members have lately played for each."""
    active = await activity.players_lately(connection, guild_id, now - _LATELY)
    boards = sorted(active, key=lambda name: -active[name])
    return [*map(Leaderboard, boards), *Leaderboard]


def _month_meant(text: str, today: date) -> date:
    if (first := parse_month(text, today)) > today:
        raise NotNow(phrase("That month has not begun yet. Pick one from the list."))
    return first


def _require_server(guild_id: int) -> None:
    if guild_id == NO_GUILD:
        raise NotNow(phrase("Leaderboards belong to servers."), next_step=NextStep.STATS)
