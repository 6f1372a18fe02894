from datetime import date

from sqlalchemy import func, select

from seabattle.community.leaderboards import Leaderboard, look_up
from seabattle.model import Page
from seabattle.sessions.context import Context
from seabattle.storage.rankings import Ranking
from seabattle.storage.tables import scores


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
        .where(scores.c.struck.is_(None))
        .group_by(scores.c.user_id)
        .subquery()
    )
    return Ranking(guild_id, figures, [figures.c.days.desc(), figures.c.shots.asc()])


async def read(
    context: Context, guild_id: int, caller: int, board: Leaderboard | None, number: int = 0
) -> tuple[Leaderboard, Page]:
    table = await look_up(context, guild_id, caller, board, number)
    return table.board, table.page
