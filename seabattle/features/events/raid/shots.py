"""Storing each raid's score, and who fired each of its shots."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Text, func, insert, select

from seabattle.db.connections import Query
from seabattle.db.database import Connection, upsert
from seabattle.db.tables import MemberData, count, key, required, table, time_column
from seabattle.engine import Outcome, Shot
from seabattle.features.events.event import Event
from seabattle.features.events.tables import event_members, events
from seabattle.members.visibility import name_if_shown, takes_place
from seabattle.model.match import Match
from seabattle.model.seats import DELETED_NAME
from seabattle.play.mode import CREW

# `game_id` is the game of the current wave. `waves` and `sinkings` are the score.
raids = table(
    "raids",
    key("event_id"),
    required("guild_id", BigInteger),
    required("game_id", BigInteger),
    count("waves"),
    count("sinkings"),
    member_data=MemberData.NONE,
)

# `number` is the shot's place in its wave.
raid_shots = table(
    "raid_shots",
    key("event_id"),
    key("game_id"),
    key("number", Integer),
    required("guild_id", BigInteger),
    required("user_id", BigInteger),
    required("is_hit", Boolean),
    Column("sank", Text),
    time_column("fired_at", nullable=False),
    Index("raid_shots_user", "user_id"),
    member_data=MemberData.RESULTS,
)

_WITH_NAMES = raid_shots.outerjoin(
    event_members,
    (event_members.c.event_id == raid_shots.c.event_id)
    & (event_members.c.user_id == raid_shots.c.user_id),
)
_SHOTS: Query = select(
    *raid_shots.c["game_id", "user_id"],
    func.coalesce(event_members.c.name, DELETED_NAME),
    *raid_shots.c["fired_at", "sank"],
).select_from(_WITH_NAMES)


class Progress(NamedTuple):
    game_id: int
    """The game of the current wave."""
    waves: int
    """How many waves have been cleared."""
    sinkings: int


class RaidShot(NamedTuple):
    game_id: int
    user_id: int
    name: str
    fired_at: datetime
    sank: str | None
    """The English name of the kind of ship that it sank."""


class Gunner(NamedTuple):
    """What one member did in a raid."""

    name: str
    sinkings: int
    hits: int
    shots: int


async def progress(connection: Connection, raid_id: int) -> Progress:
    query = select(*raids.c[Progress._fields]).filter_by(event_id=raid_id)
    return Progress(*(await connection.execute(query)).one())


async def save_progress(connection: Connection, raid: Event, new: Progress) -> None:
    await upsert(connection, raids, event_id=raid.id, guild_id=raid.place.guild_id, **new._asdict())


async def add_shot(
    connection: Connection, wave: Match, user_id: int, shot: Shot, now: datetime
) -> None:
    """Record who fired the next shot of a wave."""
    where = {"event_id": wave.event_id, "game_id": wave.id, "guild_id": wave.place.guild_id}
    who = {"number": wave.shots_by(CREW), "user_id": user_id, "fired_at": now}
    what = {"is_hit": shot.outcome is not Outcome.MISS, "sank": shot.sunk and shot.sunk.kind.name}
    await connection.execute(insert(raid_shots), {**where, **who, **what})


async def latest_shot(connection: Connection, raid_id: int) -> RaidShot | None:
    newest_first = raid_shots.c.game_id.desc(), raid_shots.c.number.desc()
    query = _SHOTS.where(raid_shots.c.event_id == raid_id).order_by(*newest_first).limit(1)
    row = (await connection.execute(query)).first()
    return RaidShot(*row) if row else None


async def sinkings_in_wave(connection: Connection, raid_id: int, game_id: int) -> list[RaidShot]:
    query = _SHOTS.where(raid_shots.c.event_id == raid_id, raid_shots.c.game_id == game_id)
    query = query.where(raid_shots.c.sank.is_not(None)).order_by(raid_shots.c.number)
    return [RaidShot(*row) for row in await connection.execute(query)]


async def best_gunners(connection: Connection, raid: Event, most: int) -> list[Gunner]:
    """By ships sunk, then hits, then fewest shots."""
    sinkings, shots = func.count(raid_shots.c.sank), func.count()
    hits = func.count().filter(raid_shots.c.is_hit)
    guild_id, user_id = raid.place.guild_id, raid_shots.c.user_id
    query = (
        select(
            func.max(name_if_shown(guild_id, user_id, event_members.c.name)), sinkings, hits, shots
        )
        .select_from(_WITH_NAMES)
        .where(
            raid_shots.c.event_id == raid.id,
            takes_place(guild_id, user_id, event_members.c.counted),
        )
        .group_by(raid_shots.c.user_id)
        .having(hits > 0)
        .order_by(sinkings.desc(), hits.desc(), shots, raid_shots.c.user_id)
    )
    return [Gunner(*row) for row in await connection.execute(query.limit(most))]


async def record_before(connection: Connection, raid: Event) -> tuple[int, int]:
    """The best score of the server's earlier raids by the same rules: waves, then ships sunk."""
    query = (
        select(raids.c.waves, raids.c.sinkings)
        .join(events, events.c.id == raids.c.event_id)
        .where(events.c.guild_id == raid.place.guild_id, events.c.id != raid.id)
        .where(events.c.rule_set == raid.rules.rule_set.value, events.c.starts_at <= raid.starts_at)
        .order_by(raids.c.waves.desc(), raids.c.sinkings.desc())
    )
    waves, sinkings = (await connection.execute(query.limit(1))).first() or (0, 0)
    return waves, sinkings
