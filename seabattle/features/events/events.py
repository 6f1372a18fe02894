"""Loading and changing the row that every event has."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from types import SimpleNamespace
from typing import Any

from sqlalchemy import and_, bindparam, case, delete, insert, literal, select, update

from seabattle.db import writer
from seabattle.db.database import Connection
from seabattle.db.due import is_served
from seabattle.db.tables import Instant, metadata
from seabattle.engine import RuleSet, rules_for
from seabattle.features.events.event import OPEN_STAGES, Event, Stage, news_of
from seabattle.features.events.kind import KINDS, EventKind
from seabattle.features.events.tables import event_members, events
from seabattle.model import Pace, Place, PlaceKind, Shards, Subject, Timer
from seabattle.model.refusals import NoGame
from seabattle.posts import posts
from seabattle.posts.posts import LOST
from seabattle.posts.posts import posts as posts_table
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.runtime.feed import stored_versions
from seabattle.runtime.hooks import ShownMember

_WITH_POST = select(events, posts_table.c.message_id, posts_table.c.tried_at).outerjoin(
    posts_table,
    and_(
        posts_table.c.kind == events.c.kind,
        posts_table.c.subject == events.c.id,
        posts_table.c.guild_id == events.c.guild_id,
    ),
)
_BY_ID = _WITH_POST.where(events.c.id == bindparam("event"))
_STORED_AS_THEY_ARE = (
    *("id", "kind", "starts_at", "starts_itself", "minutes", "language", "is_night"),
    *("closed_at", "version", "wakes"),
)


async def load(context: Context, event_id: int, kind: str | None = None) -> Event:
    row = await context.database.row_by_key(_BY_ID, {"event": event_id})
    return _as_it_stands(context, _event(SimpleNamespace(**row)) if row else None, kind)


async def load_in(
    context: Context, connection: Connection, event_id: int, kind: str | None = None
) -> Event:
    """Load an event, with its deadline put off for any outages. Refuses one of another kind."""
    return _as_it_stands(context, await find(connection, event_id), kind)


def _as_it_stands(context: Context, event: Event | None, kind: str | None) -> Event:
    if event is None or kind not in (None, event.kind):
        wanted = KINDS[kind] if kind else EventKind
        raise NoGame(wanted.is_gone, next_step=wanted.play_again)
    if not (event.timer and event.is_open):
        return event
    outages = context.uptime.outages_for(event.place.guild_id, context.now())
    return replace(event, timer=event.timer.extended_for(outages))


async def find(connection: Connection, event_id: int) -> Event | None:
    """An event exactly as it is stored, if it is."""
    row = (await connection.execute(_BY_ID, {"event": event_id})).first()
    return _event(row) if row else None


async def open_in(
    connection: Connection, guild_id: int, channel_id: int | None = None
) -> list[Event]:
    """A server's open events, or one channel's, the earliest first."""
    query = _WITH_POST.where(events.c.guild_id == guild_id, events.c.stage.in_(OPEN_STAGES))
    if channel_id is not None:
        query = query.where(events.c.channel_id == channel_id)
    return [_event(row) for row in await connection.execute(query.order_by(events.c.starts_at))]


async def add(connection: Connection, event: Event, wake_at: datetime) -> None:
    row = {name: getattr(event, name) for name in _STORED_AS_THEY_ARE}
    row |= {**event.place._asdict(), "place_kind": event.place.kind.value}
    row |= {"rule_set": event.rules.rule_set.value, "salvo": event.rules.salvo}
    row |= {"pace": event.pace.value, "stage": event.stage.value, "wake_at": wake_at}
    await connection.execute(insert(events), row)


async def drop(connection: Connection, event_id: int, kind: str) -> None:
    """Delete an event that nobody has seen, with all its rows."""
    await connection.execute(delete(events).filter_by(id=event_id))
    await posts.drop(connection, posts.about(kind, [event_id]))
    for rows in metadata.sorted_tables:
        if "event_id" in rows.primary_key.columns:
            await connection.execute(delete(rows).filter_by(event_id=event_id))


async def note(connection: Connection, event_id: int, **values: Any) -> None:
    """Write bookkeeping, without telling the feed."""
    await connection.execute(update(events).filter_by(id=event_id).values(values))


async def note_change(connection: Connection, event_id: int, **values: Any) -> None:
    """Store a change, and tell the feed so that pages and panels follow."""
    statement = update(events).filter_by(id=event_id).values(version=events.c.version + 1, **values)
    for version in await connection.scalars(statement.returning(events.c.version)):
        writer.note_change(connection, Subject.event(event_id), version)


async def request_edit(connection: Connection, event: Event, at: datetime) -> None:
    await posts.request_edit(connection, posts.about(event.kind, [event.id]), at)


@hooks.EVENT_GAME_ENDED.listen
async def wake(connection: Connection, event_id: int, now: datetime) -> None:
    """Have an event's timed work done at once. That tells the feed, once for all such requests."""
    await note(connection, event_id, wake_at=now, wakes=events.c.wakes + 1)


async def set_next_wake(
    connection: Connection, seen: Event, at: datetime | None, now: datetime
) -> None:
    """Set when an event is next due. That is now, if it has been woken since it was `seen`."""
    is_undisturbed = events.c.wakes == seen.wakes
    wake_at = case((is_undisturbed, literal(at, Instant)), else_=literal(now, Instant))
    store = note_change if seen.wakes else note
    await store(connection, seen.id, wake_at=wake_at, wakes=events.c.wakes - seen.wakes)


@hooks.CHANGED_ELSEWHERE.listen
async def _versions(
    connection: Connection, watched: Collection[Subject], shards: Shards, now: datetime
) -> dict[Subject, int]:
    return await stored_versions(connection, events, (one for one in watched if one.is_event))


@hooks.VISIBILITY_CHANGED.listen
async def _request_edits_naming(connection: Connection, shown: ShownMember) -> None:
    own = select(event_members.c.event_id).filter_by(user_id=shown.user_id)
    if shown.guild_id:
        own = own.filter_by(guild_id=shown.guild_id)
    kinds = [*KINDS, *map(news_of, KINDS)]
    naming = posts_table.c.kind.in_(kinds) & posts_table.c.subject.in_(own)
    await posts.request_edit(connection, naming, shown.edit_at, can_wait=shown.can_wait)
    open_ones = select(events.c.id).where(events.c.id.in_(own), events.c.stage.in_(OPEN_STAGES))
    for event_id in sorted(await connection.scalars(open_ones)):
        await note_change(connection, event_id)  # For the pages that show it.


@hooks.MEMBER_DELETING.listen
async def _wake_events_of(connection: Connection, user_id: int, now: datetime) -> None:
    """Have a member's open events carry on without them."""
    own = select(event_members.c.event_id).filter_by(user_id=user_id)
    open_ones = select(events.c.id).where(events.c.id.in_(own), events.c.stage.in_(OPEN_STAGES))
    for event_id in sorted(await connection.scalars(open_ones)):
        await wake(connection, event_id, now)


@hooks.SERVER_LANGUAGE_CHANGED.listen
async def _redraw_posts_in(connection: Connection, guild_id: int, now: datetime) -> None:
    for event in await open_in(connection, guild_id):
        await request_edit(connection, event, now)


@hooks.CLOCK_PUT_BACK.listen
async def _redraw_deadlines(
    connection: Connection, shards: Shards, now: datetime, is_date_sure: bool
) -> None:
    timed = events.c.wake_at.is_not(None), events.c.deadline.is_not(None), is_served(events, shards)
    for row in (await connection.execute(_WITH_POST.where(*timed))).all():
        await request_edit(connection, _event(row), now)


def _event(row: Any) -> Event:
    return Event(
        place=Place(row.guild_id, row.channel_id, row.place_kind and PlaceKind(row.place_kind)),
        rules=rules_for(RuleSet(row.rule_set), salvo=row.salvo),
        pace=Pace(row.pace),
        stage=Stage(row.stage),
        timer=Timer(row.timer_since, row.deadline, row.deadline) if row.deadline else None,
        message_id=row.message_id or None,
        is_post_lost=row.message_id == LOST or (row.message_id is None and row.tried_at is None),
        **{name: getattr(row, name) for name in _STORED_AS_THEY_ARE},
    )
