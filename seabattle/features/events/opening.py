"""Opening an event of any kind: where that may be done, and how many may be open."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import Any

from sqlalchemy import delete, exists

from seabattle.db import due
from seabattle.db.database import Connection
from seabattle.engine import Rules
from seabattle.features.events import event_members, events, lifecycle
from seabattle.features.events.event import OPEN_STAGES, Event
from seabattle.features.events.kind import KINDS
from seabattle.features.events.tables import events as events_table
from seabattle.language import Phrase, current_language, phrase
from seabattle.members import names
from seabattle.members.tables import traces
from seabattle.members.traces import Trace
from seabattle.model import HeldUp, Member, Place
from seabattle.model.refusals import LimitReached, NotNow
from seabattle.play.mode import find_mode
from seabattle.posts import posts
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.servers import changes, zones
from seabattle.servers.channels import channels_instead
from seabattle.times.typed_starts import parse_start

log = logging.getLogger(__name__)

_ID_BITS = 52
"""Ids are random, so that no old button matches a new event, and fit a JSON number exactly."""


class TooMany(LimitReached):
    def __init__(self, text: Phrase, places: list[Place]) -> None:
        super().__init__(text)
        self.places = places
        """The channels of the open events that fill the limit."""


def new_id(context: Context) -> int:
    return 1 << _ID_BITS | context.rng.getrandbits(_ID_BITS)


def plan(context: Context, kind: str, place: Place, rules: Rules, **fields: Any) -> Event:
    """A new event, not yet stored. Unless `fields` say otherwise, it starts at once."""
    find_mode(kind).check_rules(rules)
    fields.setdefault("starts_at", context.now())
    fields.setdefault("minutes", KINDS[kind].usual_minutes)
    fields["id"] = fields.get("id") or new_id(context)
    return Event(kind=kind, place=place, rules=rules, language=current_language().code, **fields)


async def start_time(context: Context, place: Place, typed: str) -> datetime:
    """Read a start as a member typed it, in their server's time zone."""
    return parse_start(typed, context.now(), await zones.look_up(context, place.guild_id))


def require_server(place: Place) -> None:
    if place.server_id is None:
        raise NotNow(
            phrase(
                "That needs a server that has added the bot. Open it in one, "
                "or ask a server's admin to add me."
            )
        )


async def require_place(context: Context, kind: str, place: Place) -> None:
    if KINDS[kind].needs_server:
        require_server(place)
    if channels := await channels_instead(context, place):
        raise NotNow(KINDS[kind].wrong_channel(channels))


@asynccontextmanager
async def transaction(
    context: Context, event: Event, organiser: Member
) -> AsyncIterator[Connection]:
    """Check a new event's place, and begin the transaction in which to `add` it."""
    await require_place(context, event.kind, event.place)
    counted_in = event.place.guild_id or event.place.channel_id
    async with context.database.write([event.id, organiser.id, counted_in]) as connection:
        yield connection


async def open_event(context: Context, event: Event, organiser: Member) -> Event:
    """Open a planned event whose kind has nothing more to store."""
    async with transaction(context, event, organiser) as connection:
        return await add(context, connection, event, organiser)


async def post(context: Context, event: Event) -> None:
    """Send the post of an event opened on the page, where there is no command for it to answer."""
    with suppress(HeldUp):  # The post has scheduled its own retry.
        await context.venue.show_post(event.post_key, is_new=True)


async def add(
    context: Context, connection: Connection, event: Event, organiser: Member | None
) -> Event:
    """Store a planned event, and start it if it is time. With no organiser, no limit applies.

    If its post is not sent as a command's answer, the scheduler looks after that.
    """
    now = context.now()
    if organiser:
        await require_room(connection, event, organiser.id)
        await event_members.put(connection, event, organiser, is_organiser=True)
        await names.remember_in(connection, event.place, organiser)
    await events.add(connection, event, wake_at=now + due.LEASE)
    await changes.note_change(connection, event.place.guild_id)
    look_at = now + KINDS[event.kind].look_for_post_after
    await posts.put(connection, event.post_key, event.place, tried_at=now, refresh_at=look_at)
    log.info("%s %d: open, %s", event.kind, event.id, event.rules.rule_set)
    if event.starts_itself and event.starts_at <= now:
        await lifecycle.start(context, connection, event)
    return await events.load_in(context, connection, event.id)


async def require_room(connection: Connection, new: Event, organiser_id: int) -> None:
    """Refuse a new event that would pass one of its kind's limits."""
    kind, place = KINDS[new.kind], new.place
    in_server = await events.open_in(connection, place.guild_id) if kind.most_in_a_server else []
    others = _counted(in_server, new.kind)
    await require_no_clash(connection, new)
    own = await organised_by(connection, new.kind, organiser_id, place)
    for limit, counted in ((kind.most_per_organiser, own), (kind.most_in_a_server, others)):
        places = [one.place for one in counted if one.id != new.id]
        if limit and len(places) >= limit.most:
            raise TooMany(limit.refusal, places)


async def require_no_clash(connection: Connection, new: Event) -> None:
    """Refuse an event that its kind does not allow beside another in its channel."""
    for other in _counted(await events.open_in(connection, *new.place), new.kind):
        if other.id != new.id:
            KINDS[new.kind].check_beside(new, other)


async def organised_by(
    connection: Connection, kind: str, user_id: int, place: Place
) -> list[Event]:
    """The events that count towards a member's limit here, even from before deleting their data."""
    scope_of = KINDS[kind].organiser_scope
    ids = await event_members.organised_by(connection, user_id)
    ids += await _organised(kind).subjects(connection, user_id, scope_of(place))
    found = [await events.find(connection, one) for one in ids]
    return _counted([one for one in found if one and scope_of(one.place) == scope_of(place)], kind)


def _counted(found: list[Event], kind: str) -> list[Event]:
    counts = KINDS[kind].counts_towards_limits
    return [one for one in found if one.kind == kind and one.is_open and counts(one)]


def _organised(kind: str) -> Trace:
    """The trace of an organiser and a scope. Its subject is an open event."""
    return Trace(f"{kind}:({{}}, {{}})")


@hooks.MEMBER_DELETING.listen
async def _leave_traces(connection: Connection, user_id: int, now: datetime) -> None:
    for event_id in await event_members.organised_by(connection, user_id):
        if (event := await events.find(connection, event_id)) and KINDS[
            event.kind
        ].most_per_organiser:
            ids = user_id, KINDS[event.kind].organiser_scope(event.place)
            await _organised(event.kind).leave(
                connection, *ids, subject=event_id, guild_id=event.place.guild_id
            )


@hooks.TIDYING.listen
async def _forget_traces(connection: Connection, now: datetime) -> None:
    """Delete the traces that last as long as an event, once it is no longer open."""
    is_open = exists().where(
        events_table.c.id == traces.c.subject, events_table.c.stage.in_(OPEN_STAGES)
    )
    is_of_event = traces.c.until.is_(None) & (traces.c.subject != 0)
    await connection.execute(delete(traces).where(is_of_event, ~is_open))
