"""A server's champion role: who should have it, and who has been given it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import delete, select, update

from seabattle.db.database import Connection, insert_once, upsert
from seabattle.db.tables import MemberData, Repair, due_column, key, sparse, table
from seabattle.features.daily import seasons
from seabattle.features.daily.seasons import Season, Span
from seabattle.members import rankings
from seabattle.model import ANONYMOUS
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.runtime.jobs import when_due
from seabattle.servers import server_choices, zones
from seabattle.times.local_time import date_in

MOST_HOLDERS = 25
"""The most members who can share the role by being level on points."""


# Discord lists a role's members only to privileged bots, so whoever is given the role is noted.
# A row outlasts its member's data until Discord has taken the role back.
role_holders = table(
    "role_holders",
    key("guild_id"),
    key("user_id"),
    key("role_id"),
    member_data=MemberData.OWN_ROWS_KEPT,
)
# When to look next at who should have each server's role.
champion_checks = table(
    "champion_checks",
    key("guild_id"),
    due_column("check_at", Repair.TO_NOW_IF_DATE_IS_SURE),
    sparse("champion_checks_due", "check_at"),
    member_data=MemberData.NONE,
)


class RoleHolder(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


class Handover(NamedTuple):
    guild_id: int
    take_from: set[RoleHolder]
    give_to: set[RoleHolder]
    """All who should hold it, even those on record, since a crash may have stopped the giving."""
    claimed_until: datetime | None
    next_check: datetime | None


async def choose_role(context: Context, guild_id: int, role_id: int | None) -> None:
    """Set a server's champion role. The reigning champion gets it at once, in place of the old."""
    now = context.now()
    async with context.database.write() as connection:
        old = await server_choices.load_choices(connection, guild_id)
        await request_check(connection, guild_id, now)  # For the old role,
        await server_choices.save(connection, guild_id, old._replace(champion_role_id=role_id))
        await request_check(connection, guild_id, now)  # and for the new.


async def handover(context: Context, guild_id: int) -> Handover:
    async with context.database.read_slowly() as connection:
        claimed_until = await connection.scalar(
            select(champion_checks.c.check_at).filter_by(guild_id=guild_id)
        )
        role_id = (await server_choices.load_choices(connection, guild_id)).champion_role_id
        holders = await _holders(connection, guild_id=guild_id)
        if role_id is None:
            return Handover(guild_id, holders, set(), claimed_until, None)
        zone, now = await zones.zone_of(connection, guild_id), context.now()
        running = Season.of(Span.MONTH, date_in(zone, now))
        if now < running.previous.closes_at(zone):
            running = running.previous
        champions = await _reigning(connection, guild_id, running)
    wanted = {RoleHolder(guild_id, user_id, role_id) for user_id in champions}
    return Handover(guild_id, holders - wanted, wanted, claimed_until, running.closes_at(zone))


async def note_giving(context: Context, holder: RoleHolder) -> None:
    """Record a holder. Call it before asking Discord, so that no crash leaves one unrecorded."""
    async with context.database.write() as connection:
        await insert_once(connection, role_holders, **holder._asdict())


async def note_taken(context: Context, holder: RoleHolder) -> None:
    async with context.database.write() as connection:
        await connection.execute(delete(role_holders).filter_by(**holder._asdict()))


async def request_check(connection: Connection, guild_id: int, at: datetime) -> None:
    """Schedule a check of who holds a server's champion role, if it has one."""
    if (await server_choices.load_choices(connection, guild_id)).champion_role_id:
        await upsert(connection, champion_checks, guild_id=guild_id, check_at=at)


@zones.ZONE_CHANGED.listen
async def _follow_zone(context: Context, connection: Connection, guild_id: int) -> None:
    await request_check(connection, guild_id, context.now())


async def finish(context: Context, done: Handover, retry_in: timedelta | None = None) -> None:
    """Schedule the next check, unless another has been asked for since this one began."""
    next_check = context.now() + retry_in if retry_in else done.next_check
    own = update(champion_checks).filter_by(guild_id=done.guild_id, check_at=done.claimed_until)
    async with context.database.write() as connection:
        await connection.execute(own.values(check_at=next_check))


@when_due(champion_checks.c.check_at, "server")
async def _move_role(context: Context, guild_id: int) -> None:
    await context.venue.update_roles(guild_id)


@hooks.MEMBER_DELETING.listen
async def _take_roles_back(connection: Connection, user_id: int, now: datetime) -> None:
    for holder in await _holders(connection, user_id=user_id):
        await request_check(connection, holder.guild_id, now)


async def _reigning(connection: Connection, guild_id: int, running: Season) -> list[int]:
    """The winners of the latest finished month that had any."""
    for month in await seasons.played(connection, guild_id, Span.MONTH):
        if month.first < running.first:
            ranking = seasons.by_points(guild_id, month)
            if rows := await rankings.stretch(connection, ranking, 0, MOST_HOLDERS):
                return [row.user_id for row in rows if row.place == 1 and row.user_id != ANONYMOUS]
    return []


async def _holders(connection: Connection, **key: int) -> set[RoleHolder]:
    """The recorded holders of champion roles, filtered by `guild_id` or by `user_id`."""
    return {
        RoleHolder(*row) for row in await connection.execute(select(role_holders).filter_by(**key))
    }
