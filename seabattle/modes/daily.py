"""A member's one private go at the fleet of the day. Nobody fires back."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from types import MappingProxyType

from seabattle.language import phrase
from seabattle.model import MatchView, Mode, PlayerAction, Timer
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.model.streaks import best_streak, streak
from seabattle.modes.mode import GameMode
from seabattle.modes.one_attempt import OneAttempt
from seabattle.storage import dailies, servers
from seabattle.storage.database import Connection
from seabattle.storage.tables import ALL_SERVERS
from seabattle.times.days import GRACE, ONE_DAY, over_everywhere
from seabattle.times.local_time import end_of

BATCH_EDITS = timedelta(seconds=30)
"""A post is edited this long after a new score, once for all the scores that come by then."""


class Daily(OneAttempt):
    name = Mode.DAILY
    actions = frozenset({PlayerAction.FIRE, PlayerAction.SHARE})
    refusals = MappingProxyType(
        {
            **GameMode.refusals,
            PlayerAction.SEE_FLEET: phrase("You have no fleet in the daily: nobody fires back."),
            PlayerAction.RESIGN: phrase("The daily needs no resigning. Leave it, or resume it."),
        }
    )
    play_again = NextStep.DAILY
    has_fixed_deadline = True

    async def is_still_hunted(self, connection: Connection, match: Match, now: datetime) -> bool:
        return now < over_everywhere(day_of(match))

    def timer(self, match: Match, now: datetime) -> Timer:
        return replace(match.timer, since=now)

    def check_in_time(self, match: Match, now: datetime) -> None:
        if now >= match.timer.deadline:
            raise NotNow(phrase("Time is up for that day's fleet."), next_step=NextStep.DAILY)

    async def record_result(self, connection: Connection, match: Match) -> Match:
        assert match.ended_at is not None
        await count_score(connection, match, match.place.server_id, match.ended_at)
        return match

    async def par(self, connection: Connection, match: Match) -> float | None:
        puzzle = await dailies.puzzle(connection, day_of(match))
        return round(puzzle.par) if puzzle else None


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


async def _is_day_closed(connection: Connection, guild_id: int, day: date, now: datetime) -> bool:
    """Whether a day has closed in a server, so that no new score may unseat its winner.

    A score can come that late from a server whose day ends later, or from an old button.
    """
    return end_of(day, (await servers.load(connection, guild_id)).timezone) + GRACE <= now


async def enter_score(
    connection: Connection,
    day: date,
    user_id: int,
    score: tuple[int, int],
    guild_id: int | None,
    now: datetime,
) -> None:
    """Store a daily's (shots, seconds) for the member and any server, and update their streak."""
    if await dailies.add_score(connection, ALL_SERVERS, day, user_id, *score):
        # Recounted, because in the grace period yesterday's daily can be finished after today's.
        days = await dailies.scores_of(connection, user_id)
        latest = max(one for one in days if one <= day + ONE_DAY)
        await dailies.save_streak(
            connection, user_id, latest, streak(days, latest), best_streak(days)
        )
    if guild_id and await dailies.add_score(connection, guild_id, day, user_id, *score):
        await dailies.request_refresh(connection, user_id, day, now + BATCH_EDITS)
