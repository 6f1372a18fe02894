"""How many of a server's members play in a week, and how many come back the week after."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, or_, select, union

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
        earlier = await _players(connection, guild_id, last, this)
        current = await _players(connection, guild_id, this, coming)
    return Turnout(len(current), len(earlier), len(current & earlier))


async def _players(
    connection: Connection, guild_id: int, since: datetime, until: datetime
) -> set[int]:
    """Whoever began a game, had a turn in a duel at daily pace, or was in a raid, in that time."""

    def is_within(moment: ColumnElement[Any]) -> ColumnElement[bool]:
        return (since <= moment) & (moment < until)

    rows, seats = games.c, list[Select[Any]]()
    was_played = HAD_SHOTS & or_(
        is_within(rows.started_at), (rows.pace == Pace.DAILY.value) & is_within(rows.timer_since)
    )
    # Each of these alone can use the index of a server's games, however old the server is.
    for is_recent in (rows.ended_at.is_(None), rows.ended_at >= since):
        here = (rows.guild_id == guild_id, is_recent, was_played)
        seats.append(select(rows.player_0).where(*here))
        seats.append(select(rows.player_1).where(*here, rows.second_guild_id.is_(None)))
    seats.append(select(rows.player_1).where(rows.second_guild_id == guild_id, was_played))
    raids = select(events.c.id).filter_by(guild_id=guild_id, kind=RAID)
    raids = raids.where(is_within(events.c.starts_at))
    crews = select(event_members.c.user_id).where(event_members.c.event_id.in_(raids))
    found = await connection.scalars(union(*seats, crews))
    return {user_id for user_id in found if user_id and not is_guest(user_id)}
