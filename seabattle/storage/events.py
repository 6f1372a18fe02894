"""Loading and changing the row that each raid and arena has."""

from datetime import datetime
from typing import Any

from sqlalchemy import case, insert, literal, select, union, update

from seabattle.engine import RuleSet, rules_for
from seabattle.model import Place, Timer
from seabattle.model.events import OPEN_STAGES, Event, EventKind, EventStage
from seabattle.model.posts import PostKind
from seabattle.storage import posts
from seabattle.storage.database import Connection
from seabattle.storage.drivers import writer
from seabattle.storage.tables import Instant, arena_players, events, raid_shots

_POSTS = (PostKind.RAID, PostKind.ARENA, PostKind.ARENA_NEWS)


async def add(connection: Connection, event: Event, wake_at: datetime) -> None:
    row: dict[str, Any] = {"id": event.id, "kind": event.kind.value, "stage": event.stage.value}
    row |= {"rule_set": event.rules.rule_set.value, "salvo": event.rules.salvo}
    row["minutes"] = event.minutes
    times = {"timer_since": event.timer.since, "deadline": event.timer.deadline}
    times |= {"starts_at": event.starts_at, "wake_at": wake_at}
    await connection.execute(insert(events), row | times | event.place._asdict())


async def load(connection: Connection, event_id: int) -> Event | None:
    row = (await connection.execute(select(events).filter_by(id=event_id))).first()
    return _event(row) if row else None


async def open_in(connection: Connection, guild_id: int) -> list[Event]:
    """A server's open raids and arenas, the earliest first."""
    query = select(events).where(events.c.guild_id == guild_id, events.c.stage.in_(OPEN_STAGES))
    return [_event(row) for row in await connection.execute(query.order_by(events.c.starts_at))]


async def note(connection: Connection, event_id: int, **values: Any) -> None:
    """Write bookkeeping, such as when it is next due."""
    await connection.execute(update(events).filter_by(id=event_id).values(values))


async def note_change(
    connection: Connection, event_id: int, wake_at: datetime | None = None, **values: Any
) -> None:
    """Store a change and tell the feed. With `wake_at`, have the event attended to by then."""
    if wake_at:
        is_sooner = events.c.wake_at < wake_at
        values["wake_at"] = case((is_sooner, events.c.wake_at), else_=literal(wake_at, Instant))
    statement = update(events).filter_by(id=event_id).values(version=events.c.version + 1, **values)
    for version in await connection.scalars(statement.returning(events.c.version)):
        writer.note_change(connection, event_id, version)


async def request_edit(connection: Connection, event: Event, at: datetime) -> None:
    await posts.request_edit(connection, posts.about(PostKind(event.kind), [event.id]), at)


async def request_edits_naming(connection: Connection, user_id: int, at: datetime) -> None:
    """Ask for edits of the posts of every raid and arena that a member has taken part in."""
    own = union(
        *(select(one.c.event_id).filter_by(user_id=user_id) for one in (arena_players, raid_shots))
    )
    for kind in _POSTS:
        which = posts.about(kind, select(own.subquery()))
        await posts.request_edit(connection, which, at, can_wait=True)


def _event(row: Any) -> Event:
    return Event(
        row.id,
        EventKind(row.kind),
        Place(row.guild_id, row.channel_id),
        rules_for(RuleSet(row.rule_set), salvo=row.salvo),
        EventStage(row.stage),
        row.starts_at,
        Timer(row.timer_since, row.deadline, row.wake_at),
        row.version,
        row.game_id,
        row.waves,
        row.sinkings,
        row.minutes,
    )
