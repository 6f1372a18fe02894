"""Opening an arena, and reading how it stands."""

import asyncio
from collections.abc import MutableMapping
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from seabattle.db.database import Connection
from seabattle.engine import Rules
from seabattle.features.events import event_members, events, opening
from seabattle.features.events.arena import ARENA
from seabattle.features.events.arena.rules import (
    FEWEST_MINUTES,
    MOST_MINUTES,
    ArenaPlayer,
    champions,
    standings,
)
from seabattle.features.events.event import Event, Stage
from seabattle.features.events.tables import event_members as event_members_table
from seabattle.language import phrase
from seabattle.model import MatchView, Member, Place, PostKey
from seabattle.model.refusals import NotNow
from seabattle.model.seats import DELETED_NAME
from seabattle.play import watching
from seabattle.play.tables import games
from seabattle.runtime.caches import expiring
from seabattle.runtime.context import Context, PerContext

CALL_POST = "arena-call"
"""The kind of post that pings early joiners at the start. A crowd needs several."""
MOST_IN_A_CALL = 75
STILL_LOOKING = timedelta(minutes=14)
"""How long after joining a member's private panel can still be edited to show their game."""

_PARTS = 4
_TABLES = PerContext[MutableMapping[tuple[int, ...], "asyncio.Task[Arena]"]](
    lambda: expiring(2, 100)
)


@dataclass(frozen=True, eq=False)
class Arena:
    """An arena as anyone may see it."""

    event: Event
    players: list[ArenaPlayer]
    games: list[MatchView]
    """Public views of the leading games under way, best first."""

    @cached_property
    def standings(self) -> list[tuple[int, ArenaPlayer]]:
        return standings(self.players)

    @property
    def champions(self) -> list[ArenaPlayer]:
        return champions(self.players) if self.event.stage is Stage.FINISHED else []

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
    fewest, most = FEWEST_MINUTES, MOST_MINUTES
    if not fewest <= minutes <= most:
        raise NotNow(phrase("An arena lasts {fewest} to {most} minutes.", fewest=fewest, most=most))
    at = await opening.start_time(context, place, starts) if starts else context.now()
    arena = opening.plan(context, ARENA, place, rules, starts_at=at, minutes=minutes)
    return await opening.open_event(context, arena, organiser)


async def look(context: Context, arena_id: int, most_games: int = 0) -> Arena:
    async with context.database.read() as connection:
        event = await events.load_in(context, connection, arena_id, ARENA)
        joined = await players(connection, event)
    leading = dict.fromkeys(one.game_id for _place, one in standings(joined) if one.game_id)
    return Arena(event, joined, await watching.public_views(context, list(leading)[:most_games]))


async def look_as_crowd(context: Context, arena: Event, most_games: int) -> Arena:
    """Like `look`, but each version is read once for everyone who asks at about the same time."""
    tables, key = _TABLES.of(context), (arena.id, arena.version, arena.wakes)
    if (reading := tables.get(key)) is None:
        tables[key] = reading = asyncio.create_task(look(context, arena.id, most_games))
    return await asyncio.shield(reading)


async def early_joiners(connection: Connection, arena: Event) -> list[int]:
    """The members to ping at an arena's start."""
    long_before = arena.starts_at - STILL_LOOKING
    return [
        one.member.id
        for one in await event_members.joined(connection, arena)
        if one.takes_pings and not one.has_left and one.joined_at and one.joined_at < long_before
    ]


def call_key(arena: Event, part: int) -> PostKey:
    return PostKey(CALL_POST, arena.id * _PARTS + part, arena.place.guild_id)


def arena_called(key: PostKey) -> int:
    return key.subject // _PARTS


async def whom_to_call(context: Context, key: PostKey) -> list[int]:
    async with context.database.read() as connection:
        arena = await events.load_in(context, connection, arena_called(key))
        early = await early_joiners(connection, arena) if arena.is_open else []
    return early[key.subject % _PARTS * MOST_IN_A_CALL :][:MOST_IN_A_CALL]


async def may_call_off(context: Context, arena: Arena, user_id: int) -> bool:
    """Whether a member who is no manager may: its organiser can, until a game has been played."""
    if any(one.played for one in arena.players):
        return False
    async with context.database.read() as connection:
        own = await event_members.find(connection, arena.event, user_id)
    return bool(own and own.is_organiser)


async def players(connection: Connection, arena: Event, *user_ids: int) -> list[ArenaPlayer]:
    """Those who have joined, in that order: all of them, or only the members named."""
    listed = event_members_table.c
    query = (
        event_members.select_from(arena)
        .add_columns(*games.c["ended_at", "player_0", "player_1"])
        .outerjoin(games, games.c.id == listed.game_id)
        .where(listed.number.is_not(None))
        .order_by(listed.number)
    )
    if user_ids:
        query = query.where(listed.user_id.in_(user_ids))
    return [_player(row) for row in await connection.execute(query)]


def _player(row: Any) -> ArenaPlayer:
    is_playing = row.player_0 is not None and row.ended_at is None
    return ArenaPlayer(
        Member(row.user_id, row.name if row.is_shown or not row.counted else DELETED_NAME),
        *(row.score or 0, row.streak, row.played, row.won),
        has_beaten_someone=bool(row.has_beaten_someone),
        is_paused=bool(row.has_left),
        takes_place=event_members.has_place(row),
        game_id=row.game_id if is_playing else None,
        last_opponent=row.player_1 if row.player_0 == row.user_id else row.player_0,
        free_since=row.ended_at or row.joined_at,
    )
