"""Who fired each of a raid's shots, and each server's record."""

from datetime import datetime

from sqlalchemy import func, insert, select

from seabattle.engine import Outcome, Shot
from seabattle.model import Member
from seabattle.model.events import Event, EventKind, Gunner, RaidShot
from seabattle.storage.database import Connection
from seabattle.storage.standings import is_shown
from seabattle.storage.tables import events, raid_shots

_SHOTS = select(*(raid_shots.c[name] for name in RaidShot._fields))


async def add_shot(
    connection: Connection, raid: Event, number: int, member: Member, shot: Shot, now: datetime
) -> None:
    where = {"event_id": raid.id, "game_id": raid.game_id, "guild_id": raid.place.guild_id}
    who = {"number": number, "user_id": member.id, "name": member.name, "fired_at": now}
    what = {"is_hit": shot.outcome is not Outcome.MISS, "sank": shot.sunk and shot.sunk.kind.name}
    await connection.execute(insert(raid_shots), {**where, **who, **what})


async def latest_shot(connection: Connection, raid_id: int) -> RaidShot | None:
    newest_first = raid_shots.c.game_id.desc(), raid_shots.c.number.desc()
    query = _SHOTS.filter_by(event_id=raid_id).order_by(*newest_first).limit(1)
    row = (await connection.execute(query)).first()
    return RaidShot(*row) if row else None


async def sinkings_in_wave(connection: Connection, raid: Event) -> list[RaidShot]:
    query = _SHOTS.filter_by(event_id=raid.id, game_id=raid.game_id).order_by(raid_shots.c.number)
    rows = await connection.execute(query.where(raid_shots.c.sank.is_not(None)))
    return [RaidShot(*row) for row in rows]


async def best_gunners(connection: Connection, raid: Event, most: int) -> list[Gunner]:
    """By ships sunk, then hits, then fewest shots. Members who are off the tables are left out."""
    sinkings, shots = func.count(raid_shots.c.sank), func.count()
    hits = func.count().filter(raid_shots.c.is_hit)
    query = (
        select(func.max(raid_shots.c.name), sinkings, hits, shots)
        .where(
            raid_shots.c.event_id == raid.id, is_shown(raid.place.guild_id, raid_shots.c.user_id)
        )
        .group_by(raid_shots.c.user_id)
        .having(hits > 0)
        .order_by(sinkings.desc(), hits.desc(), shots, raid_shots.c.user_id)
    )
    return [Gunner(*row) for row in await connection.execute(query.limit(most))]


async def record_before(connection: Connection, raid: Event) -> tuple[int, int]:
    """The best score of the server's earlier raids by the same rules: waves, then ships sunk."""
    query = (
        select(events.c.waves, events.c.sinkings)
        .filter_by(guild_id=raid.place.guild_id, kind=EventKind.RAID.value)
        .where(events.c.rule_set == raid.rules.rule_set.value, events.c.id != raid.id)
        .where(events.c.starts_at <= raid.starts_at)
        .order_by(events.c.waves.desc(), events.c.sinkings.desc())
    )
    waves, sinkings = (await connection.execute(query.limit(1))).first() or (0, 0)
    return waves, sinkings
