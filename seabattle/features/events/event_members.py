"""Who is in an event: its organiser, those who have joined, and how each stands."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, and_, bindparam, delete, exists, func, select, update

from seabattle.db.connections import Query
from seabattle.db.database import Connection, upsert
from seabattle.features.events.event import OPEN_STAGES, Event, EventMember, Placing
from seabattle.features.events.tables import event_members, events
from seabattle.members.tables import players
from seabattle.members.visibility import fix_results, is_shown, name_if_shown, takes_place
from seabattle.model import Member
from seabattle.runtime import hooks

_OWN = event_members.c
_AS_STORED = "number", "joined_at", "game_id", "seed"


async def joined(connection: Connection, event: Event) -> list[EventMember]:
    """Everyone who has joined, in that order, except those who have deleted their data."""
    query = (
        select_from(event).where(_OWN.number.is_not(None), _OWN.user_id > 0).order_by(_OWN.number)
    )
    return [from_row(row) for row in await connection.execute(query)]


async def find(connection: Connection, event: Event, user_id: int) -> EventMember | None:
    return await _first(connection, select_from(event).where(_OWN.user_id == user_id))


async def organiser(connection: Connection, event: Event) -> EventMember | None:
    """The member who opened an event. A night has none, nor has one whose organiser is deleted."""
    return await _first(connection, select_from(event).where(_OWN.is_organiser))


async def count_joined(connection: Connection, event_id: int) -> int:
    return (
        await connection.scalar(select(func.count(_OWN.number)).where(_OWN.event_id == event_id))
        or 0
    )


async def organised_by(connection: Connection, user_id: int) -> list[int]:
    """The ids of the open events that a member has opened."""
    query = select(events.c.id).join(event_members, _OWN.event_id == events.c.id)
    query = query.where(_OWN.user_id == user_id, _OWN.is_organiser, events.c.stage.in_(OPEN_STAGES))
    return list(await connection.scalars(query))


async def taken_part_in(connection: Connection, user_id: int, event_ids: list[int]) -> set[int]:
    """Those of these events that a member has joined or organised."""
    own = select(event_members.c.event_id).filter_by(user_id=user_id)
    return set(await connection.scalars(own.where(event_members.c.event_id.in_(event_ids))))


async def best(
    connection: Connection, event: Event, most: int, *, fewest_wins: bool
) -> list[Placing]:
    """The best scores among members who take a place. Equals are in their order of joining."""
    order = _OWN.score if fewest_wins else _OWN.score.desc()
    name = name_if_shown(event.place.guild_id, _OWN.user_id, _OWN.name)
    query = select(func.rank().over(order_by=order), _OWN.user_id, name, _OWN.score)
    query = query.where(takes_place_in(event), _OWN.score.is_not(None)).order_by(order, _OWN.number)
    rows = await connection.execute(query.limit(most))
    return [Placing(place, Member(user_id, name), score) for place, user_id, name, score in rows]


async def titles(connection: Connection, kind: str, guild_id: int, user_id: int) -> int:
    """How many events of a kind a member has won in a server, or 0 while off its tables."""
    query = (
        select(func.count()).select_from(event_members).join(events, events.c.id == _OWN.event_id)
    )
    query = query.where(_OWN.user_id == user_id, _OWN.guild_id == guild_id, _OWN.is_champion)
    query = query.where(events.c.kind == kind, is_shown(guild_id, _OWN.user_id))
    return await connection.scalar(query) or 0


async def put(connection: Connection, event: Event, member: Member, **values: Any) -> None:
    """Put a member on an event's list, or change their name and the given fields."""
    who = {"guild_id": event.place.guild_id, "user_id": member.id, "name": member.name}
    await upsert(connection, event_members, event_id=event.id, **who, **values)


async def enrol(connection: Connection, event: Event, member: Member, now: datetime) -> None:
    """Record that a member has joined, after everyone who has so far."""
    last = await connection.scalar(select(func.max(_OWN.number)).where(_OWN.event_id == event.id))
    await put(connection, event, member, number=(last or 0) + 1, joined_at=now)


async def unenrol(connection: Connection, event_id: int, user_id: int) -> None:
    """Undo a member's joining, as if it had never been. An organiser stays the organiser."""
    own = delete(event_members).filter_by(event_id=event_id, user_id=user_id)
    await connection.execute(own.where(_OWN.is_organiser.is_not(True)))
    await note(connection, event_id, user_id, number=None, joined_at=None)


async def note(connection: Connection, event_id: int, user_id: int, **values: Any) -> None:
    own = update(event_members).filter_by(event_id=event_id, user_id=user_id)
    await connection.execute(own.values(values))


async def seed(connection: Connection, event_id: int, best_first: Sequence[int]) -> None:
    """Number these members of an event from 1."""
    own = update(event_members).filter_by(event_id=event_id, user_id=bindparam("user"))
    rows = [{"user": user_id, "seed": number} for number, user_id in enumerate(best_first, 1)]
    await connection.execute(own, rows)


def takes_place_in(event: Event) -> ColumnElement[bool]:
    """A condition that picks those who have joined an event, and take a place in its standings."""
    has_joined = and_(_OWN.event_id == event.id, _OWN.number.is_not(None))
    return has_joined & takes_place(event.place.guild_id, _OWN.user_id, _OWN.counted)


def select_from(event: Event) -> Query:
    """A query for an event's list, whose rows `from_row` reads."""
    shown = is_shown(event.place.guild_id, _OWN.user_id).label("is_shown")
    return (
        select(event_members, shown, players.c.pings)
        .outerjoin(players, players.c.user_id == _OWN.user_id)
        .where(_OWN.event_id == event.id)
    )


def from_row(row: Any) -> EventMember:
    return EventMember(
        Member(row.user_id, row.name),
        is_organiser=bool(row.is_organiser),
        has_left=bool(row.has_left),
        is_shown=bool(row.is_shown),
        takes_place=has_place(row),
        takes_pings=row.pings is not False,
        **{name: getattr(row, name) for name in _AS_STORED},
    )


def has_place(row: Any) -> bool:
    """Whether the member in a row of `select_from` takes a place in the standings."""
    return bool(row.is_shown if row.counted is None else row.counted)


async def _first(connection: Connection, query: Query) -> EventMember | None:
    row = (await connection.execute(query)).first()
    return from_row(row) if row else None


@hooks.VISIBILITY_CHANGING.listen
async def _fix_finished_events(connection: Connection, user_id: int, now: datetime) -> None:
    is_over = exists().where(events.c.id == _OWN.event_id, events.c.stage.not_in(OPEN_STAGES))
    servers = select(_OWN.guild_id).distinct().where(_OWN.user_id == user_id)
    for guild_id in sorted(await connection.scalars(servers)):
        await fix_results(connection, event_members, guild_id, user_id, is_over)
