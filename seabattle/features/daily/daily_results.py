"""Where a finished daily stands."""

from datetime import date
from typing import NamedTuple

from seabattle.db.database import Connection
from seabattle.features.daily import daily_scores, puzzles, seasons
from seabattle.features.daily.daily_scores import count_score, day_of
from seabattle.features.daily.seasons import Season, Span, points_for
from seabattle.members import access, names, rankings, visibility
from seabattle.members.rankings import Standing
from seabattle.model import NO_GUILD, MatchView, Member, Place
from seabattle.model.match import Match
from seabattle.play import matches
from seabattle.runtime.context import Context
from seabattle.servers import zones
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
    context: Context, match: Match | MatchView, member: Member, place: Place
) -> Result:
    """Enter a finished daily in a server's standings, once, and return how it stands there.

    A page or a private board can outlast its member's right to be in the channel.
    """
    is_shut_out = await access.is_shut_out(context, place, member.id)
    day, guild_id = day_of(match), NO_GUILD if is_shut_out else place.home_id
    async with context.database.write([member.id]) as connection:
        await matches.load_in(context, connection, match.id)  # Refuses one deleted meanwhile.
        await names.remember(connection, guild_id, *member)
        await count_score(connection, match, guild_id, context.now())
    puzzle = await puzzles.puzzle_for(context, day)
    async with context.database.read() as connection:
        today = await zones.today_in(context, connection, guild_id)
        streaks = await daily_scores.streaks_of(connection, member.id, today)
        result = Result(puzzle, None, 0, *streaks, today)
        if guild_id == NO_GUILD:
            return result
        return await _placed(connection, result, guild_id, member.id)


async def _placed(connection: Connection, result: Result, guild_id: int, user_id: int) -> Result:
    day = result.puzzle.day
    own, entrants = await rankings.place_of(connection, daily_scores.by_day(guild_id, day), user_id)
    if own is None:
        is_struck = await daily_scores.is_struck(connection, guild_id, user_id, day)
        is_excluded = await visibility.is_excluded(connection, guild_id, user_id)
        return result._replace(entrants=entrants, is_removed=is_struck or is_excluded)
    month, points = Season.of(Span.MONTH, day), points_for(own.figures["shots"], result.puzzle)
    standing, rivals = await rankings.place_of(
        connection, seasons.by_points(guild_id, month), user_id
    )
    league = InTheLeague(points, month, standing, rivals) if standing else None
    return result._replace(place=own.place, entrants=entrants, league=league)
