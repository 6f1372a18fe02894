"""A server's leaderboards."""

from datetime import date
from enum import StrEnum

from seabattle.engine import RuleSet
from seabattle.language import phrase
from seabattle.model import NO_GUILD, Page
from seabattle.model.days import ONE_DAY
from seabattle.model.refusals import NextStep, NotNow
from seabattle.sessions import daily
from seabattle.sessions.context import Context
from seabattle.storage import rankings
from seabattle.storage.rankings import Ranking

PAGE_SIZE = 10


class Leaderboard(StrEnum):
    CLASSIC_RATINGS = "classic-ratings"
    GRID_RATINGS = "grid-ratings"
    CLASSIC_RECORDS = "classic-records"
    GRID_RECORDS = "grid-records"
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    STREAKS = "streaks"


async def read(
    context: Context, guild_id: int, caller: int, board: Leaderboard | None, number: int = 0
) -> tuple[Leaderboard, Page]:
    """A page of a leaderboard; with none named, of the first that has anyone on it."""
    if guild_id == NO_GUILD:
        raise NotNow(phrase("Leaderboards belong to servers."), next_step=NextStep.STATS)
    async with context.queues.rankings.turn(guild_id), context.database.read_slowly() as connection:
        today = await daily.today_in(context, connection, guild_id)
        for candidate in [board] if board else Leaderboard:
            ranking = _ranking(candidate, guild_id, today)
            page = await rankings.page(connection, ranking, number, PAGE_SIZE, caller)
            if page.entrants:
                return candidate, page
    return board or Leaderboard.CLASSIC_RATINGS, page


def _ranking(board: Leaderboard, guild_id: int, today: date) -> Ranking:
    match board:
        case Leaderboard.CLASSIC_RATINGS:
            return rankings.by_rating(guild_id, RuleSet.CLASSIC)
        case Leaderboard.GRID_RATINGS:
            return rankings.by_rating(guild_id, RuleSet.GRID)
        case Leaderboard.CLASSIC_RECORDS:
            return rankings.by_record(guild_id, RuleSet.CLASSIC)
        case Leaderboard.GRID_RECORDS:
            return rankings.by_record(guild_id, RuleSet.GRID)
        case Leaderboard.TODAY:
            return rankings.by_dailies(guild_id, today, today)
        case Leaderboard.WEEK:
            return rankings.by_dailies(guild_id, today - today.weekday() * ONE_DAY, today)
        case Leaderboard.MONTH:
            return rankings.by_dailies(guild_id, today.replace(day=1), today)
        case Leaderboard.STREAKS:
            return rankings.by_streak(guild_id, today - ONE_DAY)
