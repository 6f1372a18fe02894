"""Where a finished daily stands."""

from datetime import date
from typing import NamedTuple

from seabattle.model import NO_GUILD, MatchView, Member, Standing
from seabattle.model.match import Match
from seabattle.model.seasons import Season, Span, points_for
from seabattle.model.streaks import best_streak, streak
from seabattle.modes.daily import count_score, day_of
from seabattle.sessions import daily, matches, puzzles
from seabattle.sessions.context import Context
from seabattle.storage import dailies, fair_tables, players, rankings, standings
from seabattle.storage.database import Connection
from seabattle.times.days import Puzzle


class InTheLeague(NamedTuple):
    """What a daily earned in a server, and where that leaves the member in its month."""

    points: int
    month: Season
    standing: Standing
    entrants: int


class Result(NamedTuple):
    puzzle: Puzzle
    place: int | None
    """The member's place that day. None outside servers, or if opted out, struck or excluded."""
    entrants: int
    streak: int
    best_streak: int
    today: date
    league: InTheLeague | None = None
    is_removed: bool = False
    """The server's admins have struck this score, or excluded the member."""


async def result_in(
    context: Context, match: Match | MatchView, member: Member, guild_id: int
) -> Result:
    """Enter a finished daily in a server's standings, once, and return how it stands there."""
    day = day_of(match)
    async with context.database.write([member.id]) as connection:
        await matches.load_in(context, connection, match.id)  # Refuses one deleted meanwhile.
        await players.remember(connection, guild_id, *member)
        await count_score(connection, match, guild_id, context.now())
    puzzle = await puzzles.puzzle_for(context, day)
    async with context.database.read() as connection:
        today = await daily.today_in(context, connection, guild_id)
        days = await dailies.scores_of(connection, member.id)
        result = Result(puzzle, None, 0, streak(days, today), best_streak(days), today)
        if guild_id == NO_GUILD:
            return result
        return await _placed(connection, result, guild_id, member.id)


async def _placed(connection: Connection, result: Result, guild_id: int, user_id: int) -> Result:
    day, par = result.puzzle
    own, entrants = await standings.place_of(connection, rankings.by_day(guild_id, day), user_id)
    if own is None:
        is_struck = await fair_tables.is_struck(connection, guild_id, user_id, day)
        is_excluded = await fair_tables.is_excluded(connection, guild_id, user_id)
        return result._replace(entrants=entrants, is_removed=is_struck or is_excluded)
    month, points = Season.of(Span.MONTH, day), points_for(own.figures["shots"], par)
    standing, rivals = await standings.place_of(
        connection, rankings.by_points(guild_id, month), user_id
    )
    league = InTheLeague(points, month, standing, rivals) if standing else None
    return result._replace(place=own.place, entrants=entrants, league=league)
