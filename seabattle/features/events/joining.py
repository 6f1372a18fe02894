"""What members do with an event of any kind: join it, leave it, start it and call it off."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from enum import Enum, auto

from sqlalchemy import select

from seabattle.db.database import Connection
from seabattle.features.events import event_members, events, lifecycle
from seabattle.features.events.event import Event, EventMember, Stage
from seabattle.features.events.kind import KINDS
from seabattle.features.events.tables import event_members as event_members_table
from seabattle.language import phrase
from seabattle.members import access, names
from seabattle.model import Member, Place, Subject
from seabattle.model.refusals import LimitReached, NotNow, NotYours, SomeoneElses
from seabattle.play import games, lobby
from seabattle.runtime import hooks
from seabattle.runtime.context import Context


class Prospect(Enum):
    """Whether an event will give a member another game."""

    COMING = auto()
    LEFT = auto()
    OVER = auto()


async def join(
    context: Context, event_id: int, member: Member, kind: str | None = None
) -> int | None:
    """Enter an event, or come back to it. Returns the member's game, if joining gives them one."""
    async with context.database.write([event_id, member.id]) as connection:
        event = await events.load_in(context, connection, event_id, kind)
        earlier = await event_members.find(connection, event, member.id)
        game_id = await KINDS[event.kind].admit(context, connection, event, member, earlier)
        if not (earlier and earlier.number):
            limit = KINDS[event.kind].most_members
            if limit and await event_members.count_joined(connection, event_id) >= limit.most:
                raise LimitReached(limit.refusal)
            await event_members.enrol(connection, event, member, context.now())
        given = {"game_id": game_id} if game_id else {}
        await event_members.put(connection, event, member, has_left=None, **given)
        if event.is_open:  # They are back, if they had been shut out.
            await event_members.note(connection, event_id, member.id, counted=None)
        await names.remember_in(connection, event.place, member)
        if not (earlier and earlier.number) or earlier.has_left or earlier.member != member:
            await _show_change(context, connection, event)
    return game_id


async def leave(context: Context, event_id: int, user_id: int) -> None:
    """Take a member out of an event. Its kind says what that means, and if they may come back."""
    async with changing(context, event_id, user_id) as (connection, event):
        KINDS[event.kind].require_open(event)
        own = await event_members.find(connection, event, user_id)
        if not (own and own.number):
            raise NotNow(phrase("You have not joined."))
        await KINDS[event.kind].let_go(context, connection, event, user_id)


async def call_off(context: Context, event_id: int, user_id: int, *, is_manager: bool) -> None:
    async with changing(context, event_id, user_id) as (connection, event):
        await require_in_charge(connection, event, user_id, is_manager=is_manager)
        KINDS[event.kind].require_open(event)
        await KINDS[event.kind].before_call_off(context, connection, event, user_id, is_manager)
        await lifecycle.cut_short(context, connection, event, Stage.CALLED_OFF)


async def part_in(context: Context, event_id: int, user_id: int) -> EventMember | None:
    """A member's part in an event, if they have joined it or organised it."""
    async with context.database.read() as connection:
        event = await events.find(connection, event_id)
        return await event_members.find(connection, event, user_id) if event else None


async def has_joined(context: Context, event_id: int, user_id: int) -> bool:
    own = await part_in(context, event_id, user_id)
    return bool(own and own.number)


async def prospect(context: Context, event_id: int, user_id: int) -> Prospect:
    async with context.database.read() as connection:
        event = await events.find(connection, event_id)
        if not (event and event.is_open):
            return Prospect.OVER
        own = await event_members.find(connection, event, user_id)
    return Prospect.COMING if own and not own.has_left else Prospect.LEFT


async def prospects(
    context: Context, event_id: int, user_ids: Collection[int]
) -> dict[int, Prospect]:
    """The `prospect` of each of these members who is in no game of the event, in one reading."""
    rows = event_members_table.c
    query = select(rows.user_id, rows.has_left).where(rows.event_id == event_id)
    async with context.database.read() as connection:
        event = await events.find(connection, event_id)
        staying = {row.user_id for row in await connection.execute(query) if not row.has_left}
        free = set(user_ids) - await games.playing_in_series(connection, event_id, user_ids)
    if not (event and event.is_open):
        return dict.fromkeys(free, Prospect.OVER)
    return {one: Prospect.COMING if one in staying else Prospect.LEFT for one in free}


async def look_on_page(
    context: Context, event_id: int, user_id: int, came_from: Place, kind: str | None = None
) -> Event:
    """An event that a member has joined or opened before, or whose channel they can see.

    `came_from` is the channel that their page was opened from.
    """
    try:
        await access.require_allowed(context, user_id, Subject.event(event_id))
    except SomeoneElses:
        async with context.database.read() as connection:
            event = await events.find(connection, event_id)
        if not (event and await access.can_see(context, event.place, user_id, came_from)):
            raise
        await access.allow(context, user_id, event.place, event.subject)
    return await events.load(context, event_id, kind)


@hooks.TAKES_PART.listen
async def _has_joined_any(
    connection: Connection, user_id: int, subjects: Collection[Subject]
) -> bool:
    rows = event_members_table.c
    ids = [one.id for one in subjects if one.is_event]
    joined = select(rows.event_id).where(rows.user_id == user_id, rows.number.is_not(None))
    return await connection.scalar(joined.where(rows.event_id.in_(ids)).limit(1)) is not None


async def require_may_play_on_page(
    context: Context, event_id: int, user_id: int, came_from: Place, kind: str | None = None
) -> Event:
    """Like `look_on_page`, but also refuse a member who has since lost the event's channel."""
    event = await look_on_page(context, event_id, user_id, came_from, kind)
    await access.require_in_channel(context, event.place, user_id)
    return event


async def require_in_charge(
    connection: Connection, event: Event, user_id: int, *, is_manager: bool
) -> None:
    own = await event_members.find(connection, event, user_id)
    if not (is_manager or (own and own.is_organiser)):
        raise NotInCharge


class NotInCharge(NotYours):
    def __init__(self) -> None:
        super().__init__(
            phrase("Only its organiser, or a member with **Manage Server**, can do that.")
        )


@asynccontextmanager
async def changing(
    context: Context, event_id: int, user_id: int, kind: str | None = None
) -> AsyncIterator[tuple[Connection, Event]]:
    """Open a transaction in which a member changes an event, and then have the change shown."""
    own_games = await lobby.open_games(context, user_id)
    opponents = [one for game in own_games for one in (game.player_0, game.player_1) if one]
    # Opponents are locked too, as leaving may resign a game and so move their ratings.
    async with context.database.write([event_id, user_id, *opponents]) as connection:
        event = await events.load_in(context, connection, event_id, kind)
        yield connection, event
        await _show_change(context, connection, event)


async def _show_change(context: Context, connection: Connection, event: Event) -> None:
    """Have a change shown in the background, in case the answer to the member is lost."""
    await events.request_edit(connection, event, context.now() + KINDS[event.kind].gather_edits)
    await events.wake(connection, event.id, context.now())
