"""A raid: a whole channel against the computer, wave after wave, with no sign-up."""

import math
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from seabattle.community.events import records
from seabattle.engine import Level, Rules, Square
from seabattle.language import phrase, plural_phrase
from seabattle.model import MatchView, Member, Mode, Place, Seat, Timer
from seabattle.model.events import Event, EventKind, EventStage, Gunner, RaidShot
from seabattle.model.refusals import NotNow, Outdated
from seabattle.modes.computer import MEMBER
from seabattle.sessions import battles, current, lobby, matches
from seabattle.sessions.context import Context
from seabattle.sessions.holding import lock_of
from seabattle.sessions.views import view_of
from seabattle.storage import events, raids
from seabattle.storage.database import Connection

LEVELS = (Level.EASY, Level.MEDIUM, Level.NORMAL, Level.HARD, Level.EXPERT)
"""The computer's level in each wave. It stays at the last."""
RELOAD = timedelta(seconds=10)
"""How long a member waits after a shot, unless someone else fires first."""
GUNNERS_HONOURED = 5
_LOOK_IN_EVERY = timedelta(hours=1)
_TRIES = 10


class Raid(NamedTuple):
    """A raid as anyone may see it."""

    event: Event
    wave: MatchView
    latest: RaidShot | None
    sinkings: list[RaidShot]
    """The shots that have sunk a ship in this wave."""
    record: tuple[int, int]
    """The server's best score before this raid: waves cleared, and ships sunk."""
    gunners: list[Gunner]
    """The best of the crew. Empty until the raid is over."""

    @property
    def is_over(self) -> bool:
        return self.wave.is_over or not self.event.is_open

    @property
    def is_record(self) -> bool:
        return (self.event.waves, self.event.sinkings) > self.record


class WaveCleared(NotNow):
    def __init__(self) -> None:
        super().__init__(phrase("That wave is sunk already. Here comes the next!"))


async def begin(context: Context, place: Place, rules: Rules) -> tuple[Event, bool]:
    """Start a raid in a channel, or find the one that is on there. Also says whether it is new."""
    await records.require_place(context, place)
    now = context.now()
    async with context.database.write([place.channel_id]) as connection:
        for event in await events.open_in(connection, place.guild_id):
            is_here = event.kind is EventKind.RAID and event.place == place
            if is_here and not await _close_if_over(context, connection, event):
                return event, False
        new_id, timer = records.new_id(context), Timer(now, now, None)
        event = Event(new_id, EventKind.RAID, place, rules, EventStage.RUNNING, now, timer)
        await records.add(context, connection, event)
        await events.note(
            connection, new_id, game_id=await _add_wave(context, connection, event, 0)
        )
        return await records.load_in(connection, new_id), True


async def look(context: Context, raid_id: int) -> Raid:
    async with context.database.read() as connection:
        while True:
            event = await records.load_in(connection, raid_id, EventKind.RAID)
            wave = await matches.load_in(context, connection, event.game_id or 0)
            if wave.winner != MEMBER:  # Otherwise the next wave came between those two reads.
                break
        is_over = wave.is_over or not event.is_open
        return Raid(
            event,
            view_of(wave, None, bool(context.touch_board)),
            await raids.latest_shot(connection, raid_id),
            await raids.sinkings_in_wave(connection, event),
            await raids.record_before(connection, event),
            await raids.best_gunners(connection, event, GUNNERS_HONOURED) if is_over else [],
        )


async def board(context: Context, raid: Event, user_id: int) -> None:
    """Make a raid what a member's typed shots in its channel are for."""
    await current.note(context, user_id, raid.place, raid.id)


async def fire(
    context: Context, raid_id: int, member: Member, at: Square, waves: int | None
) -> None:
    """Fire for the crew, at any untried square of the wave that the member was looking at.

    `waves` is how many had been cleared then. None, as for a typed shot, means the current wave.
    """
    async with lock_of(context, raid_id):
        for _ in range(_TRIES):
            with suppress(Outdated):  # Someone fired at that moment, through another process.
                return await _fire(context, raid_id, member, at, waves)
    raise Outdated


async def advance(context: Context, raid_id: int) -> None:
    """End a raid whose wave was lost, has run out of time or has been voided."""
    async with context.database.write() as connection:
        raid = await records.load_in(connection, raid_id)
        if not await _close_if_over(context, connection, raid):
            await events.note(connection, raid_id, wake_at=context.now() + _LOOK_IN_EVERY)


async def _fire(
    context: Context, raid_id: int, member: Member, at: Square, waves: int | None
) -> None:
    async with context.database.read() as connection:
        raid = await records.load_in(connection, raid_id, EventKind.RAID)
        wave = await matches.load_in(context, connection, raid.game_id or 0)
        latest = await raids.latest_shot(connection, raid_id)
    if wave.winner == MEMBER:
        raise Outdated
    if wave.is_over:
        raise NotNow(phrase("This raid is over."))
    if waves not in (None, raid.waves):
        raise WaveCleared
    if at in wave.game.target_of(MEMBER).tried:
        raise NotNow(phrase("The crew has fired at {square} already. Pick another.", square=at))
    _require_reloaded(context, latest, member.id)
    after = await battles.after_salvo(context, wave, MEMBER, [at])
    shot, now = after.game.target_of(MEMBER).shots[-1], context.now()
    async with context.database.write() as connection:
        await matches.commit_in(context, connection, wave, after)
        await raids.add_shot(connection, raid, wave.shots_by(MEMBER), member, shot, now)
        score = {"sinkings": raid.sinkings + bool(shot.sunk)}
        if after.winner == MEMBER:
            score["waves"] = raid.waves + 1
            score["game_id"] = await _add_wave(context, connection, raid, raid.waves + 1)
        await events.request_edit(connection, raid, now)
        await events.note_change(connection, raid_id, None, **score)


def _require_reloaded(context: Context, latest: RaidShot | None, user_id: int) -> None:
    if latest and latest.user_id == user_id:
        left = math.ceil((latest.fired_at + RELOAD - context.now()).total_seconds())
        if 0 < left <= RELOAD.total_seconds():
            raise NotNow(
                plural_phrase(
                    "Reloading: fire again after someone else, or in {count} second.",
                    "Reloading: fire again after someone else, or in {count} seconds.",
                    left,
                )
            )


async def _add_wave(context: Context, connection: Connection, raid: Event, cleared: int) -> int:
    crew, level = Seat(ready=True), LEVELS[min(cleared, len(LEVELS) - 1)]
    new = matches.dealt(context, Mode.RAID, raid.place, raid.rules, (crew, crew))
    new = matches.in_battle(replace(new, level=level, event_id=raid.id), context.now())
    return (await matches.add(context, connection, new)).id


async def _close_if_over(context: Context, connection: Connection, raid: Event) -> bool:
    wave = await lobby.readable(context, connection, raid.game_id or 0)
    if wave and (not wave.is_over or wave.winner == MEMBER):
        return False
    await records.close(connection, raid, EventStage.FINISHED, context.now())
    return True
