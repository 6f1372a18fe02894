"""Beginning or resuming a member's one attempt at each day's fleet."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from sqlalchemy import literal_column, select, update

from seabattle.db.database import Connection
from seabattle.db.due import is_served
from seabattle.features.daily import DAILY, puzzles
from seabattle.language import phrase
from seabattle.members import names
from seabattle.members.traces import Trace
from seabattle.model import Ending, Member, Phase, Place, Shards, Timer
from seabattle.model.refusals import NotNow
from seabattle.play import games, lobby, matches
from seabattle.play.tables import games as games_table
from seabattle.runtime import hooks
from seabattle.runtime.clock_repair import in_milliseconds
from seabattle.runtime.context import Context
from seabattle.servers import zones
from seabattle.times.days import GRACE, oldest_playable, over_everywhere
from seabattle.times.local_time import date_in, end_of

_HAD_A_GO = Trace("spent:{}:{}")
"""A date, and a member who began its daily and then deleted their data."""

# A literal, since a database uses the partial index only if the SQL shows the name.
_IS_DAILY = games_table.c.mode == literal_column(f"'{DAILY}'")

_LONGEST_WAIT_MS = timedelta(hours=26) // timedelta(milliseconds=1)
"""The longest time from a daily's deadline until its date has ended everywhere."""


async def attempt_id(connection: Connection, user_id: int, day: date) -> int | None:
    query = select(games_table.c.id).where(
        games_table.c.player_0 == user_id, games_table.c.day == day, _IS_DAILY
    )
    found: int | None = await connection.scalar(query)
    return found


async def begin(context: Context, member: Member, place: Place, *, resume: bool) -> int:
    """Begin or resume today's attempt, and return its id.

    With `resume`, an earlier day's unfinished attempt comes first, while it can still be finished.
    """
    now = context.now()
    async with context.database.read() as connection:
        zone = await zones.zone_of(connection, place.home_id)
        day = date_in(zone, now)
        for one in await games.open_alone(connection, member.id, DAILY) if resume else ():
            if one.day and now < max(one.deadline, end_of(one.day, zone) + GRACE):
                day = min(day, one.day)
    rules, fleet = await puzzles.fleet_for(context, day)
    timer = Timer(now, end_of(day, zone) + GRACE, over_everywhere(day))
    async with context.database.write([member.id]) as connection:
        await names.remember_in(connection, place, member)
        if match_id := await attempt_id(connection, member.id, day):
            match = await matches.load_in(context, connection, match_id)
            if not match.is_over:
                # The date may end later in this server than in the one where it was begun.
                timer = replace(timer, deadline=max(timer.deadline, match.timer.deadline))
                await matches.commit_in(context, connection, match, replace(match, timer=timer))
            return match_id
        if await _HAD_A_GO.subjects(connection, day, member.id):
            raise NotNow(
                phrase("You had your go at this fleet before deleting your data. Try tomorrow's.")
            )
        new = lobby.new_attempt(context, DAILY, member, place, rules, fleet)
        new = matches.in_battle(replace(new, day=day, timer=timer), now)
        return (await matches.add(context, connection, new)).id


@hooks.MEMBER_DELETING.listen
async def _bar_a_second_go(connection: Connection, user_id: int, now: datetime) -> None:
    rows = games_table.c
    begun = select(rows.day).where(rows.player_0 == user_id, rows.day >= oldest_playable(now))
    for day in list(await connection.scalars(begun)):
        await _HAD_A_GO.leave(connection, day, user_id, until=over_everywhere(day))


@hooks.CLOCK_PUT_BACK.listen
async def _repair(
    connection: Connection, shards: Shards, now: datetime, is_date_sure: bool
) -> None:
    """Bring back checks that were put off too far, and reopen attempts that were closed early."""
    rows = games_table.c
    own = update(games_table).where(rows.mode == DAILY, is_served(games_table, shards))
    latest = in_milliseconds(rows.deadline) + _LONGEST_WAIT_MS
    too_far = own.where(rows.wake_at.is_not(None), in_milliseconds(rows.wake_at) > latest)
    await connection.execute(too_far.values(wake_at=latest))
    if is_date_sure:
        early = rows.ending == Ending.EXPIRED.value, rows.ended_at > now, rows.deadline > now
        reopened = {"phase": Phase.BATTLE.value, "ending": None, "ended_at": None}
        await connection.execute(own.where(*early).values(**reopened, wake_at=rows.deadline))
