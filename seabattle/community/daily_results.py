"""Where a finished daily stands."""

from datetime import date
from typing import NamedTuple

from seabattle.model import NO_GUILD, MatchView, Member
from seabattle.model.days import Puzzle
from seabattle.model.match import Match
from seabattle.model.streaks import best_streak, streak
from seabattle.modes.daily import count_score, day_of
from seabattle.sessions import daily, matches, puzzles
from seabattle.sessions.context import Context
from seabattle.storage import dailies, players


class Result(NamedTuple):
    puzzle: Puzzle
    place: int | None
    """None outside servers, and for a member who has opted out of leaderboards."""
    entrants: int
    streak: int
    best_streak: int
    today: date


async def result_in(
    context: Context, match: Match | MatchView, member: Member, guild_id: int
) -> Result:
    """A finished attempt's place in a server's standings, which it joins by being shown there."""
    day, place, entrants = day_of(match), None, 0
    async with context.database.write([member.id]) as connection:
        await matches.load_in(context, connection, match.id)  # Refuses one deleted meanwhile.
        await players.remember(connection, guild_id, *member)
        await count_score(connection, match, guild_id, context.now())
    async with context.database.read() as connection:
        today = await daily.today_in(context, connection, guild_id)
        days = await dailies.scores_of(connection, member.id)
        if guild_id != NO_GUILD:
            place, entrants = await dailies.place_on(connection, guild_id, day, member.id)
    puzzle = await puzzles.puzzle_for(context, day)
    return Result(puzzle, place, entrants, streak(days, today), best_streak(days), today)
