"""Playing a daily that has closed everywhere. It changes no table or streak."""

from dataclasses import replace
from datetime import date, datetime

from sqlalchemy import select

from seabattle.db.database import Connection
from seabattle.features.daily import ARCHIVE, daily_scores, puzzles
from seabattle.language import phrase
from seabattle.model import Member, Place
from seabattle.model.feats import Feat
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.play import games, lobby, matches
from seabattle.play.mode import Unranked
from seabattle.play.tables import games as games_table
from seabattle.runtime.context import Context
from seabattle.times.days import FIRST_DAY, ONE_DAY, oldest_playable


class PastDaily(Unranked):
    name = ARCHIVE
    may_repeat_fleet = True

    def check_in_time(self, match: Match, now: datetime) -> None:
        """Refuse a day that is open again, as it can be once a wrong clock is put back."""
        _require_closed(daily_scores.day_of(match), now)

    async def par(self, connection: Connection, match: Match) -> float | None:
        return await puzzles.par_of(connection, daily_scores.day_of(match))

    async def feats(self, connection: Connection, match: Match) -> list[Feat]:
        return [Feat.PAST_DAILY]


async def begin(context: Context, member: Member, place: Place, day: date) -> int:
    """Begin or resume a go at a past daily, and return its id. A day can be played again."""
    if not context.uptime.clock.trusts_the_date:
        raise NotNow(phrase("I am not sure of today's date. Try again in five minutes."))
    _require_closed(day, context.now())
    rules, fleet = await puzzles.fleet_for(context, day)
    async with context.database.write([member.id]) as connection:
        for one in await games.open_alone(connection, member.id, ARCHIVE):
            if one.day == day:
                return one.id
        await lobby.require_room(connection, member.id)
        new = replace(lobby.new_attempt(context, ARCHIVE, member, place, rules, fleet), day=day)
        return (await matches.add(context, connection, matches.in_battle(new, context.now()))).id


def latest_day(now: datetime) -> date:
    """The latest date whose daily has closed everywhere."""
    return oldest_playable(now) - ONE_DAY


async def first_results(connection: Connection, user_id: int) -> dict[date, int]:
    """The shots of a member's first finished go at each day in the archive."""
    rows = games_table.c
    query = select(rows.ended_at, rows.day, rows.shots).where(
        rows.player_0 == user_id, rows.mode == ARCHIVE, rows.winner.is_not(None)
    )
    # Asked to sort them, SQLite would read all the member's games in that order.
    latest_first = sorted(await connection.execute(query), reverse=True)
    return {day: len(shots.split()) for _ended_at, day, shots in latest_first}


def _require_closed(day: date, now: datetime) -> None:
    if not FIRST_DAY <= day <= latest_day(now):
        raise NotNow(
            phrase("A daily enters the archive once it has closed in every time zone."),
            next_step=NextStep.DAILY,
        )
