"""What members do with an arena: open it, look at it, join, pause and call it off."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

from seabattle.community.events import records
from seabattle.engine import Rules
from seabattle.language import phrase
from seabattle.model import MatchView, Member, Place, Timer
from seabattle.model.arenas import (
    FEWEST_MINUTES,
    MOST_MINUTES,
    MOST_PLAYERS,
    ArenaPlayer,
    champions,
    standings,
)
from seabattle.model.events import Event, EventKind, EventStage
from seabattle.model.refusals import LimitReached, NotNow, NotYours
from seabattle.sessions import watching
from seabattle.sessions.context import Context
from seabattle.storage import arenas, events, players, servers
from seabattle.storage.database import Connection
from seabattle.times.typed_starts import parse_start

MOST_OPEN_IN_A_SERVER = 5
GATHER_EDITS = timedelta(seconds=3)
"""The post is edited this long after a change, once for all the changes that come by then."""


class Arena(NamedTuple):
    """An arena as anyone may see it."""

    event: Event
    players: list[ArenaPlayer]
    games: list[MatchView]
    """Public views of the leading games under way, best first."""

    @property
    def standings(self) -> list[tuple[int, ArenaPlayer]]:
        return standings(self.players)

    @property
    def champions(self) -> list[ArenaPlayer]:
        return champions(self.players) if self.event.stage is EventStage.FINISHED else []

    def player(self, user_id: int) -> ArenaPlayer | None:
        return next((one for one in self.players if one.member.id == user_id), None)


async def create(
    context: Context,
    organiser: Member,
    place: Place,
    rules: Rules,
    minutes: int,
    starts: str | None,
) -> Event:
    """Open an arena, which starts at once unless `starts` says when, as it was typed."""
    await records.require_place(context, place)
    now = context.now()
    async with context.database.write([place.channel_id]) as connection:
        zone = (await servers.load(connection, place.guild_id)).timezone
        arena = planned(
            context, place, rules, parse_start(starts, now, zone) if starts else now, minutes
        )
        _check_limits(arena, await events.open_in(connection, place.guild_id))
        await records.add(context, connection, arena)
        await players.remember_in(connection, place, organiser)
        await arenas.put(connection, arena, organiser, is_organiser=True)
    return arena


def planned(context: Context, place: Place, rules: Rules, at: datetime, minutes: int) -> Event:
    """A new arena, not yet stored."""
    fewest, most = FEWEST_MINUTES, MOST_MINUTES
    if not fewest <= minutes <= most:
        raise NotNow(phrase("An arena lasts {fewest} to {most} minutes.", fewest=fewest, most=most))
    stage = EventStage.WAITING if at > context.now() else EventStage.RUNNING
    timer = Timer(at, at + timedelta(minutes=minutes), None)
    return Event(
        records.new_id(context), EventKind.ARENA, place, rules, stage, at, timer, minutes=minutes
    )


async def look(context: Context, arena_id: int, most_games: int = 0) -> Arena:
    async with context.database.read() as connection:
        event = await records.load_in(connection, arena_id, EventKind.ARENA)
        joined = await arenas.players(connection, event)
    leading = dict.fromkeys(one.game_id for _place, one in standings(joined) if one.game_id)
    return Arena(event, joined, await watching.public_views(context, list(leading)[:most_games]))


async def has_joined(context: Context, arena_id: int, user_id: int) -> bool:
    async with context.database.read() as connection:
        event = await events.load(connection, arena_id)
        return bool(event and await arenas.players(connection, event, user_id))


async def join(context: Context, arena_id: int, member: Member) -> None:
    """Enter an arena, or come back from a pause. Doing it twice changes nothing."""
    async with _changing(context, arena_id, member.id) as (connection, arena):
        joined = {one.member.id for one in await arenas.players(connection, arena)}
        if member.id in joined:
            await arenas.put(connection, arena, member, is_paused=None)
            return
        if len(joined) >= MOST_PLAYERS:
            raise LimitReached(phrase("This arena is full. You can still watch it."))
        await arenas.put(connection, arena, member, joined_at=context.now())
        await players.remember_in(connection, arena.place, member)


async def pause(context: Context, arena_id: int, user_id: int) -> None:
    """Pair a member no more until they join again. Any game that they are in goes on."""
    async with _changing(context, arena_id, user_id) as (connection, arena):
        if not await arenas.players(connection, arena, user_id):
            raise NotNow(phrase("You have not joined."))
        await arenas.note(connection, arena_id, user_id, is_paused=True)


async def call_off(context: Context, arena_id: int, user_id: int, *, is_manager: bool) -> None:
    """End an arena with no title. Its games under way are played out."""
    async with context.database.write([arena_id]) as connection:
        arena = _require_open(await records.load_in(connection, arena_id, EventKind.ARENA))
        if not (is_manager or await arenas.is_organiser(connection, arena_id, user_id)):
            raise NotYours(
                phrase("Only its organiser, or a member with **Manage Server**, can do that.")
            )
        if not is_manager and any(one.played for one in await arenas.players(connection, arena)):
            raise NotYours(phrase("Games have been played, so now that needs **Manage Server**."))
        await records.close(connection, arena, EventStage.CALLED_OFF, context.now())


async def may_call_off(context: Context, arena: Arena, user_id: int) -> bool:
    """Whether a member who is no manager may: its organiser can, until a game has been played."""
    async with context.database.read() as connection:
        is_organiser = await arenas.is_organiser(connection, arena.event.id, user_id)
    return is_organiser and not any(one.played for one in arena.players)


@asynccontextmanager
async def _changing(
    context: Context, arena_id: int, user_id: int
) -> AsyncIterator[tuple[Connection, Event]]:
    async with context.database.write([arena_id, user_id]) as connection:
        arena = _require_open(await records.load_in(connection, arena_id, EventKind.ARENA))
        yield connection, arena
        await events.request_edit(connection, arena, context.now() + GATHER_EDITS)
        await events.note_change(connection, arena_id, context.now())


def _require_open(arena: Event) -> Event:
    if not arena.is_open:
        raise NotNow(phrase("This arena is over."))
    return arena


def _check_limits(new: Event, open_events: list[Event]) -> None:
    others = [one for one in open_events if one.kind is EventKind.ARENA]
    for one in others:
        is_then = one.starts_at < new.timer.deadline and new.starts_at < one.timer.deadline
        if is_then and one.place == new.place:
            raise LimitReached(
                phrase("This channel has an arena then. Join that one, or use another channel.")
            )
    if len(others) >= MOST_OPEN_IN_A_SERVER:
        raise LimitReached(
            phrase("This server has as many arenas open as it may. Wait for one to end.")
        )
