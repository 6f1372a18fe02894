"""A server's champion role: who should have it, and who has been given it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from seabattle.model import RoleHolder
from seabattle.model.seasons import Season, Span
from seabattle.sessions.context import Context
from seabattle.storage import champion_roles, choices, rankings, seasons, servers, standings
from seabattle.storage.database import Connection
from seabattle.times.local_time import date_in

MOST_HOLDERS = 25
"""The most members who can share the role by being level on points."""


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
        old = await choices.load(connection, guild_id)
        await champion_roles.request_check(connection, guild_id, now)  # For the old role,
        await choices.save(connection, guild_id, old._replace(champion_role_id=role_id))
        await champion_roles.request_check(connection, guild_id, now)  # and for the new.


async def handover(context: Context, guild_id: int) -> Handover:
    async with context.database.read_slowly() as connection:
        claimed_until = await champion_roles.next_check(connection, guild_id)
        role_id = (await choices.load(connection, guild_id)).champion_role_id
        holders = await champion_roles.holders(connection, guild_id=guild_id)
        if role_id is None:
            return Handover(guild_id, holders, set(), claimed_until, None)
        zone, now = (await servers.load(connection, guild_id)).timezone, context.now()
        running = Season.of(Span.MONTH, date_in(zone, now))
        if now < running.previous.closes_at(zone):
            running = running.previous
        champions = await _reigning(connection, guild_id, running)
    wanted = {RoleHolder(guild_id, user_id, role_id) for user_id in champions}
    return Handover(guild_id, holders - wanted, wanted, claimed_until, running.closes_at(zone))


async def note_giving(context: Context, holder: RoleHolder) -> None:
    """Record a holder. Call it before asking Discord, so that no crash leaves one unrecorded."""
    async with context.database.write() as connection:
        await champion_roles.add(connection, holder)


async def note_taken(context: Context, holder: RoleHolder) -> None:
    async with context.database.write() as connection:
        await champion_roles.remove(connection, holder)


async def finish(context: Context, done: Handover, retry_in: timedelta | None = None) -> None:
    next_check = context.now() + retry_in if retry_in else done.next_check
    async with context.database.write() as connection:
        await champion_roles.move_check(connection, done.guild_id, done.claimed_until, next_check)


async def roles_of(context: Context, user_id: int) -> set[RoleHolder]:
    async with context.database.read() as connection:
        return await champion_roles.holders(connection, user_id=user_id)


async def _reigning(connection: Connection, guild_id: int, running: Season) -> list[int]:
    """The winners of the latest finished month that had any."""
    for month in await seasons.played(connection, guild_id, Span.MONTH):
        if month.first < running.first:
            ranking = rankings.by_points(guild_id, month)
            if rows := await standings.stretch(connection, ranking, 0, MOST_HOLDERS):
                return [row.user_id for row in rows if row.place == 1]
    return []
