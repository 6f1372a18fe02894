"""How an arena runs: it pairs whoever is free until its time is up, and then crowns the best."""

from dataclasses import replace
from datetime import datetime, timedelta

from seabattle.db.database import Connection
from seabattle.features.duel import challenges
from seabattle.features.events import event_members, events, lifecycle
from seabattle.features.events.arena import ARENA, arenas
from seabattle.features.events.arena.rules import (
    MOST_PLAYERS,
    USUAL_MINUTES,
    ArenaPlayer,
    Pair,
    champions,
    have_just_met,
    pair_up,
)
from seabattle.features.events.event import Event, Stage
from seabattle.features.events.kind import EventKind, Limit
from seabattle.language import phrase
from seabattle.model import Pace, Seat, Terms
from seabattle.model.refusals import LimitReached, NotYours
from seabattle.play import matches
from seabattle.posts import posts
from seabattle.runtime.context import Context

MOST_OPEN_IN_A_SERVER = 5
MOST_GAMES_AT_ONCE = 5
"""The most games started in one transaction, since every other game's shot has to wait for it."""
BREATHER = timedelta(seconds=1.5)
"""How long a player sees the result of a game before they can be given the next."""
WAIT_FOR_SOMEONE_NEW = timedelta(seconds=20)
"""How long two who have just met wait for other opponents, while others are playing."""
_WHILE_PLAYING, _WHILE_IDLE = timedelta(seconds=4), timedelta(minutes=1)
"""How often an arena is looked at, and its post brought up to date, if nothing else happens."""


class ArenaKind(EventKind):
    name = ARENA
    is_over = phrase("This arena is over.")
    most_members = Limit(MOST_PLAYERS, phrase("This arena is full. You can still watch it."))
    most_in_a_server = Limit(
        MOST_OPEN_IN_A_SERVER,
        phrase("This server has as many arenas open as it may. Wait for one to end."),
    )
    usual_minutes = USUAL_MINUTES

    def check_beside(self, new: Event, other: Event) -> None:
        if other.starts_at < new.ends_at and new.starts_at < other.ends_at:
            raise LimitReached(
                phrase("This channel has an arena then. Join that one, or use another channel.")
            )

    async def before_call_off(
        self, context: Context, connection: Connection, event: Event, user_id: int, is_manager: bool
    ) -> None:
        if not is_manager and any(one.played for one in await arenas.players(connection, event)):
            raise NotYours(phrase("Games have been played, so now that needs **Manage Server**."))

    async def advance(self, context: Context, event: Event) -> datetime | None:
        if event.stage is Stage.RUNNING:
            async with context.database.read() as connection:
                ready = _ready(await arenas.players(connection, event), context.now())
            if len(ready) > 1:
                await lifecycle.drop_leavers(context, event, [one.member.id for one in ready])
        while True:
            wake_at = await self._pair_some(context, event.id)
            if wake_at is None or wake_at > context.now():
                return wake_at

    async def _pair_some(self, context: Context, arena_id: int) -> datetime | None:
        async with context.database.write([arena_id]) as connection:
            arena, now = await events.load_in(context, connection, arena_id), context.now()
            if not arena.is_open:
                return None
            # The edit also finds out if the post has been deleted.
            await events.request_edit(connection, arena, now + self.gather_edits)
            if arena.stage is Stage.WAITING or now >= arena.ends_at:
                return now + 5 * _WHILE_IDLE
            return await _pair_the_free(context, connection, arena)

    async def start(self, context: Context, connection: Connection, event: Event) -> None:
        """Call those who joined so long ago that they are no longer looking."""
        parts = -(-len(await arenas.early_joiners(connection, event)) // arenas.MOST_IN_A_CALL)
        for part in range(parts):
            await posts.add_once(
                connection, arenas.call_key(event, part), event.place, context.now()
            )

    async def close(self, context: Context, connection: Connection, event: Event) -> None:
        """Crown the winners of an arena that ran its time. Games under way are played out."""
        if event.stage is not Stage.FINISHED:
            return
        for one in (winners := champions(await arenas.players(connection, event))):
            await event_members.note(connection, event.id, one.member.id, is_champion=True)
        if winners:
            await posts.add_once(connection, event.news_key, event.place, context.now())


async def _pair_the_free(context: Context, connection: Connection, arena: Event) -> datetime:
    """Start games for pairs who are ready, and return when to look again, which may be now."""
    now, joined = context.now(), await arenas.players(connection, arena)
    ready = _ready(joined, now)
    ready_ids = {one.member.id for one in ready}
    coming = [one for one in joined if not (one.is_paused or one.member.id in ready_ids)]
    times, started = [], 0
    for pair in pair_up(ready):
        patient_until = max(one.free_since for one in pair) + WAIT_FOR_SOMEONE_NEW
        if coming and have_just_met(pair) and now < patient_until:
            times.append(patient_until)
        elif started == MOST_GAMES_AT_ONCE:
            return now
        else:
            await _start_game(context, connection, arena, pair)
            started += 1
    times += [min(one.free_since, now) + BREATHER for one in coming if not one.game_id]
    is_playing = len(ready) > 1 or any(one.game_id for one in joined)
    return min([now + (_WHILE_PLAYING if is_playing else _WHILE_IDLE), *times])


def _ready(joined: list[ArenaPlayer], now: datetime) -> list[ArenaPlayer]:
    """Those who are in no game, are not paused, and have had time to see their last result."""
    free = (one for one in joined if not (one.is_paused or one.game_id))
    return [one for one in free if not (one.played and now < one.free_since + BREATHER)]


async def _start_game(context: Context, connection: Connection, arena: Event, pair: Pair) -> None:
    seats = Seat(*pair[0].member), Seat(*pair[1].member)
    terms = Terms(arena.rules, Pace.LIVE, rated=True)
    duel = challenges.duel_between(context, seats, arena.place, terms, context.rng.randrange(2))
    new = matches.opened(replace(duel, mode=ARENA, event_id=arena.id), context.now())
    match_id = (await matches.add(context, connection, new)).id
    for one in pair:
        await event_members.note(connection, arena.id, one.member.id, game_id=match_id)
    await events.note_change(connection, arena.id)
