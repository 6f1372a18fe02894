"""Running an arena: starting it, pairing whoever is free, and ending it. All is safe to repeat."""

import asyncio
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import compress

from seabattle.community.events import records
from seabattle.community.events.arenas import GATHER_EDITS
from seabattle.model import Mode, Pace, Seat, Terms
from seabattle.model.arenas import ArenaPlayer, Pair, champions, pair_up
from seabattle.model.events import Event, EventStage
from seabattle.model.nights import LATEST_START
from seabattle.model.posts import PostKind
from seabattle.sessions import challenges, matches
from seabattle.sessions.context import Context
from seabattle.storage import arenas, events, posts
from seabattle.storage.database import Connection

BREATHER = timedelta(seconds=1.5)
"""How long a player sees the result of a game before they can be given the next."""
_WHILE_PLAYING, _WHILE_IDLE = timedelta(seconds=4), timedelta(minutes=1)
"""How often an arena is looked at, and its post brought up to date, if nothing else happens."""


async def advance(context: Context, seen: Event) -> None:
    """Do whatever is due in an arena, and set when to look again."""
    now, uptime = context.now(), context.uptime
    if uptime.is_in_doubt(seen.place.guild_id, now):
        return
    is_gone = await context.venue.is_stranded(seen.place)
    if seen.stage is EventStage.WAITING and now >= seen.starts_at:
        await _pause_leavers(context, seen)
    async with context.database.write([seen.id]) as connection:
        arena = await records.load_in(connection, seen.id)
        if not arena.is_open:
            await events.note(connection, arena.id, wake_at=None)
        elif is_gone:
            await records.close(connection, arena, EventStage.CALLED_OFF, now)
        elif arena.stage is EventStage.RUNNING:
            await _run(context, connection, arena)
        elif now < arena.starts_at:
            await _look_again(connection, arena, now, min(arena.starts_at, now + 5 * _WHILE_IDLE))
        elif not uptime.clock.trusts_the_date:
            return
        elif now - arena.starts_at > LATEST_START:
            await records.close(connection, arena, EventStage.MISSED, now)
        else:
            await events.note(connection, arena.id, stage=EventStage.RUNNING.value)
            await _run(context, connection, arena)


async def _run(context: Context, connection: Connection, arena: Event) -> None:
    now, joined = context.now(), await arenas.players(connection, arena)
    if context.uptime.is_in_doubt(arena.place.guild_id, now):
        return
    timer = arena.timer.extended_for(context.uptime.outages_for(arena.place.guild_id, now))
    if timer != arena.timer:
        await events.note(connection, arena.id, timer_since=timer.since, deadline=timer.deadline)
    if now >= timer.deadline:
        await _finish(connection, arena, joined, now)
        return
    free = [one for one in joined if not (one.is_paused or one.game_id)]
    resting = [one for one in free if one.played and now < one.free_since + BREATHER]
    pairs = pair_up(one for one in free if one not in resting)
    for pair in pairs:
        await _start_game(context, connection, arena, pair)
    is_playing = pairs or any(one.game_id for one in joined)
    times = [timer.deadline, now + (_WHILE_PLAYING if is_playing else _WHILE_IDLE)]
    times += [min(one.free_since, now) + BREATHER for one in resting]
    await _look_again(connection, arena, now, min(times))


async def _start_game(context: Context, connection: Connection, arena: Event, pair: Pair) -> None:
    seats, terms = (
        (Seat(*pair[0].member), Seat(*pair[1].member)),
        Terms(arena.rules, Pace.LIVE, True),
    )
    duel = challenges.duel_between(context, seats, arena.place, terms, context.rng.randrange(2))
    new = matches.opened(replace(duel, mode=Mode.ARENA, event_id=arena.id), context.now())
    match_id = (await matches.add(context, connection, new)).id
    for one in pair:
        await arenas.note(connection, arena.id, one.member.id, game_id=match_id)


async def _finish(
    connection: Connection, arena: Event, joined: list[ArenaPlayer], now: datetime
) -> None:
    for one in (winners := champions(joined)):
        await arenas.note(connection, arena.id, one.member.id, is_champion=True)
    if winners:
        await posts.add_once(connection, arena.post_key(PostKind.ARENA_NEWS), arena.place, now)
    await records.close(connection, arena, EventStage.FINISHED, now)


async def _look_again(connection: Connection, arena: Event, now: datetime, at: datetime) -> None:
    """Set when to look again. The edit also finds out if the post has been deleted."""
    await events.request_edit(connection, arena, now + GATHER_EDITS)
    await events.note_change(connection, arena.id)
    await events.note(connection, arena.id, wake_at=at)


async def _pause_leavers(context: Context, arena: Event) -> None:
    """Pause those who signed up and have since left the server, so that nobody waits for them."""
    async with context.database.read() as connection:
        ids = [
            one.member.id for one in await arenas.players(connection, arena) if not one.is_paused
        ]
    gone = await asyncio.gather(*(context.venue.has_left(arena.place.guild_id, one) for one in ids))
    async with context.database.write() as connection:
        for user_id in compress(ids, gone):
            await arenas.note(connection, arena.id, user_id, is_paused=True)
