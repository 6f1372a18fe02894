"""Daily scores and streaks."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from seabattle.storage import dailies
from seabattle.storage.database import Connection
from seabattle.storage.match import Match
from seabattle.storage.tables import NO_SERVER

ONE_DAY = timedelta(days=1)
BATCH_EDITS = timedelta(seconds=30)
"""A post is edited this long after a new score, once for all the scores that come by then."""


async def count(connection: Connection, match: Match, guild_id: int, now: datetime) -> None:
    """Enter a finished daily in the member's own record and in a server's standings, once."""
    assert match.day is not None, "only a daily has a score"
    user_id, score = match.players[0], (match.shots_by(0), match.seconds)
    if await dailies.add_score(connection, NO_SERVER, match.day, user_id, *score):
        # Recounted, because within the grace yesterday's can be finished after today's.
        days = await dailies.scores_of(connection, user_id)
        latest = max(days)
        await dailies.save_streak(
            connection, user_id, latest, streak(days, latest), best_streak(days)
        )
    if await dailies.add_score(connection, guild_id, match.day, user_id, *score):
        await dailies.request_refresh(connection, user_id, match.day, now + BATCH_EDITS)


def streak(days: Collection[date], today: date) -> int:
    """The run of consecutive dates that is still alive: it reaches yesterday or later."""
    day = max(days, default=date.min)
    if day < today - ONE_DAY:
        return 0
    run = 0
    while day - run * ONE_DAY in days:
        run += 1
    return run


def best_streak(days: Collection[date]) -> int:
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - ONE_DAY, 0) + 1
    return max(runs.values(), default=0)
