"""How many of a server's members play in a week, and how many come back the week after."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, case, null, select, union

from seabattle.db.database import Connection
from seabattle.features.events.raid import RAID
from seabattle.features.events.tables import event_members, events
from seabattle.model import Pace
from seabattle.model.seats import is_guest
from seabattle.play.tables import HAD_SHOTS, games
from seabattle.runtime.context import Context
from seabattle.servers import zones
from seabattle.times.local_time import date_in, to_utc

_WEEK = timedelta(weeks=1)


class Turnout(NamedTuple):
    this_week: int
    last_week: int
    came_back: int


async def of(context: Context, guild_id: int) -> Turnout:
    """Count the members who have played here. Weeks begin on Monday, in the server's zone."""
    async with context.database.read_slowly() as connection:
        zone = await zones.zone_of(connection, guild_id)
        today = date_in(zone, context.now())
        monday = today - timedelta(days=today.weekday())
        last, this, coming = (to_utc(monday + _WEEK * weeks, 0, zone) for weeks in (-1, 0, 1))
        found = await _players(connection, guild_id, [(last, this), (this, coming)])
    earlier, current = (
        {one for row in found if row[week] for one in row[:2] if one and not is_guest(one)}
        for week in (2, 3)
    )
    return Turnout(len(current), len(earlier), len(current & earlier))


async def _players(
    connection: Connection, guild_id: int, weeks: Sequence[tuple[datetime, datetime]]
) -> Sequence[Row[int, int | None, bool, bool]]:
    """Rows of one or two members, and a flag for each week in which they played.

    That is whoever began a game, had a turn in a duel at daily pace, or was in a raid.
    """

    def in_weeks(moment: ColumnElement[Any]) -> list[ColumnElement[bool]]:
        return [(since <= moment) & (moment < until) for since, until in weeks]

    rows = games.c
    played = [
        began | ((rows.pace == Pace.DAILY.value) & had_turn)
        for began, had_turn in zip(*map(in_weeks, (rows.started_at, rows.timer_since)), strict=True)
    ]
    second_if_here = case((rows.second_guild_id.is_(None), rows.player_1))
    here = select(rows.player_0, second_if_here, *played).where(
        rows.guild_id == guild_id, HAD_SHOTS
    )
    visiting = select(rows.player_1, null(), *played).where(
        rows.second_guild_id == guild_id, HAD_SHOTS
    )
    # Each of these alone can use the index of a server's games, however old the server is.
    seats = here.where(rows.ended_at.is_(None)), here.where(rows.ended_at >= weeks[0][0]), visiting
    crews = (
        select(event_members.c.user_id, null(), *in_weeks(events.c.starts_at))
        .join(events, events.c.id == event_members.c.event_id)
        .where(events.c.guild_id == guild_id, events.c.kind == RAID)
        .where(events.c.starts_at >= weeks[0][0])
    )
    return (await connection.execute(union(*seats, crews))).all()
