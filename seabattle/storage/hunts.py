"""Open hunts: their fleets, their time and their posts."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import case, delete, literal, select, update

from seabattle.engine import Fleet, RuleSet, format_fleet, parse_fleet, rules_for
from seabattle.model import Ending, Phase, Place, PlaceKind, Timer
from seabattle.model.hunts import NO_POST, Hunt
from seabattle.storage.database import Connection, upsert
from seabattle.storage.tables import games, hunt_starters, hunters, hunts

DEADLINES = hunts.c.wake_at
REFRESHES = hunts.c.refresh_at


async def put(connection: Connection, hunt: Hunt, fleet: Fleet, refresh_at: datetime) -> None:
    await upsert(
        connection,
        hunts,
        id=hunt.id,
        **hunt.place._asdict(),
        place_kind=hunt.place.kind.value,
        message_id=hunt.message_id,
        rule_set=hunt.rules.rule_set.value,
        fleet=format_fleet(fleet),
        is_hand_placed=hunt.is_hand_placed,
        minutes=hunt.minutes,
        opened_at=hunt.opened_at,
        **_columns_of(hunt.timer),
        closed_at=hunt.closed_at,
        changes=hunt.changes,
        refresh_at=refresh_at,
    )


async def load(connection: Connection, hunt_id: int) -> Hunt | None:
    row = (await connection.execute(select(hunts).where(hunts.c.id == hunt_id))).first()
    if row is None:
        return None
    return Hunt(
        id=row.id,
        place=Place(row.guild_id, row.channel_id, PlaceKind(row.place_kind)),
        rules=rules_for(RuleSet(row.rule_set)),
        is_hand_placed=row.is_hand_placed,
        minutes=row.minutes,
        opened_at=row.opened_at,
        timer=Timer(row.timer_since, row.deadline, row.wake_at),
        closed_at=row.closed_at,
        message_id=row.message_id,
        changes=row.changes,
    )


async def fleet_of(connection: Connection, hunt: Hunt) -> Fleet:
    found = await connection.execute(select(hunts.c.fleet).where(hunts.c.id == hunt.id))
    return parse_fleet(found.scalar_one(), hunt.rules)


async def note(connection: Connection, hunt_id: int, **values: Any) -> None:
    await connection.execute(update(hunts).where(hunts.c.id == hunt_id).values(values))


async def drop(connection: Connection, hunt_id: int) -> None:
    """A starter who placed the fleet can still post it elsewhere, so their row stays."""
    await connection.execute(delete(hunts).where(hunts.c.id == hunt_id))
    await connection.execute(
        delete(hunt_starters).where(
            hunt_starters.c.hunt_id == hunt_id, hunt_starters.c.game_id.is_(None)
        )
    )


async def set_timer(connection: Connection, hunt_id: int, timer: Timer) -> None:
    await note(connection, hunt_id, **_columns_of(timer))


async def close(connection: Connection, hunt_id: int, now: datetime) -> None:
    """Unfinished goes end with it, so that no shot can follow the showing of the fleet."""
    await note(connection, hunt_id, closed_at=now, wake_at=None)
    game_ids = select(hunters.c.game_id).where(hunters.c.hunt_id == hunt_id)
    await connection.execute(
        update(games)
        .where(games.c.id.in_(game_ids), games.c.ended_at.is_(None))
        .values(
            version=games.c.version + 1,
            phase=Phase.OVER.value,
            ending=Ending.EXPIRED.value,
            ended_at=now,
            wake_at=None,
        )
    )


async def open_started_by(connection: Connection, user_id: int, place: Place) -> list[int]:
    """Without those that have no post, since nobody can join them."""
    query = (
        select(hunts.c.id)
        .join(hunt_starters, hunt_starters.c.hunt_id == hunts.c.id)
        .where(hunt_starters.c.user_id == user_id, hunts.c.closed_at.is_(None))
        .where(hunts.c.channel_id == place.channel_id, hunts.c.message_id.is_distinct_from(NO_POST))
    )
    return list(await connection.scalars(query))


async def request_refresh(connection: Connection, hunt_ids: Iterable[int], at: datetime) -> None:
    """Ask for an edit of these hunts' posts. One that is coming sooner keeps its time."""
    time = hunts.c.refresh_at
    earlier = case((time < at, time), else_=literal(at, time.type))
    await connection.execute(
        update(hunts)
        .where(hunts.c.id.in_(list(hunt_ids)))
        .values(changes=hunts.c.changes + 1, refresh_at=earlier)
    )


async def mark_shown(connection: Connection, shown: Hunt) -> None:
    """Cancel the edit, unless the hunt has changed since."""
    await connection.execute(
        update(hunts)
        .where(hunts.c.id == shown.id, hunts.c.changes == shown.changes)
        .values(refresh_at=None)
    )


async def mark_post_lost(connection: Connection, hunt: Hunt) -> None:
    """Unless one has been recorded since."""
    await connection.execute(
        update(hunts)
        .where(hunts.c.id == hunt.id, hunts.c.message_id.is_not_distinct_from(hunt.message_id))
        .values(message_id=NO_POST, refresh_at=None)
    )


def _columns_of(timer: Timer) -> dict[str, datetime | None]:
    return {"timer_since": timer.since, "deadline": timer.deadline, "wake_at": timer.wake_at}
