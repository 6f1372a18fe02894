"""The life of every event: it waits, runs and ends. One timed job moves all of them on.

Each step follows from the stored rows, and is safe to repeat.
"""

import logging
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from seabattle.db import due
from seabattle.db.database import Connection
from seabattle.features.events import event_members, events
from seabattle.features.events.event import Event, Stage
from seabattle.features.events.kind import KINDS
from seabattle.features.events.tables import events as events_table
from seabattle.members import access
from seabattle.runtime.context import Context
from seabattle.runtime.jobs import when_due
from seabattle.servers import changes

log = logging.getLogger(__name__)

LATEST_START = timedelta(minutes=15)
"""An event that the bot could not begin this soon after its time is usually skipped."""
_MOST_WINNERS_CHECKED = 25


# A tournament's first 32 boards are posted one after another, at the channel's own pace.
@when_due(events_table.c.wake_at, "event", longest=900)
async def advance(context: Context, event_id: int) -> None:
    """Do whatever is due in an event, and set when to look again."""
    event = await events.load(context, event_id)
    if context.uptime.is_in_doubt(event.place.guild_id, context.now()):
        return
    event = await keep_time(context, event)
    times = [await KINDS[event.kind].advance(context, event)]
    async with context.database.write() as connection:
        now, latest = context.now(), await events.load_in(context, connection, event_id)
        if latest.stage is Stage.WAITING or (latest.is_open and latest.timer):
            at = latest.ends_at if latest.timer else latest.starts_at
            # It can be past, since nothing starts or ends by the clock just after that has jumped.
            times.append(at if at > now else now + due.LEASE)
        await events.set_next_wake(connection, event, min(filter(None, times), default=None), now)


async def keep_time(context: Context, event: Event) -> Event:
    """Start or end an event if its time has come or its channel has gone. Returns it as it is."""
    if not event.is_open:
        return event
    kind = KINDS[event.kind]
    if await kind.is_stranded(context, event):
        async with context.database.write([event.id]) as connection:
            await cut_short(context, connection, event, Stage.STRANDED)
    elif event.timer:
        if context.now() >= event.ends_at:
            await _drop_leading_leavers(context, event)
        await _finish_if_due(context, event.id)
    elif _is_due_to_start(context, event) and await kind.may_start(context, event):
        await _stop_waiting(context, event)
    else:
        return event
    return await events.load(context, event.id)


def is_time_up(context: Context, event: Event) -> bool:
    """Whether a running event's minutes are surely over, with no outage still to be added."""
    now, uptime = context.now(), context.uptime
    is_sure = not uptime.is_in_doubt(event.place.guild_id, now) and uptime.clock.trusts_the_date
    return is_sure and now >= event.ends_at


async def start(context: Context, connection: Connection, event: Event) -> None:
    """Move a waiting event on to running. Its minutes count from when it was due to start."""
    timer: dict[str, datetime] = {}
    if event.minutes:
        since = min(event.starts_at, context.now())
        timer = {"timer_since": since, "deadline": since + timedelta(minutes=event.minutes)}
    await events.note_change(connection, event.id, stage=Stage.RUNNING.value, **timer)
    await changes.note_change(connection, event.place.guild_id)
    started = await events.load_in(context, connection, event.id)
    await KINDS[event.kind].start(context, connection, started)


async def close(context: Context, connection: Connection, event: Event, stage: Stage) -> None:
    """End an open event, and have its post say so."""
    now = context.now()
    await events.note_change(connection, event.id, stage=stage.value, closed_at=now)
    await changes.note_change(connection, event.place.guild_id)
    await events.request_edit(connection, event, now)
    await KINDS[event.kind].close(context, connection, replace(event, stage=stage, closed_at=now))
    log.info("%s %d: %s", event.kind, event.id, stage)


async def cut_short(context: Context, connection: Connection, event: Event, stage: Stage) -> None:
    """End an event before its time, unless the games that have ended are enough to finish it."""
    await KINDS[event.kind].record_results(context, connection, event)
    if (latest := await events.load_in(context, connection, event.id)).is_open:
        await close(context, connection, latest, stage)


async def drop_leavers(
    context: Context, event: Event, user_ids: Iterable[int] | None = None
) -> bool:
    """Take out members who have lost the event's channel, and say whether there were any.

    They get no more games, and no place. With no `user_ids`, everyone who has joined is checked.
    """
    if user_ids is None:
        async with context.database.read() as connection:
            joined = await event_members.joined(connection, event)
        user_ids = [one.member.id for one in joined if not one.has_left]
    if not (gone := await access.shut_out(context, event.place, user_ids)):
        return False
    async with context.database.write([event.id, *gone]) as connection:
        event = await events.load_in(context, connection, event.id)
        for user_id in gone if event.is_open else ():
            await event_members.note(connection, event.id, user_id, counted=False)
            await KINDS[event.kind].let_go(context, connection, event, user_id)
        await events.request_edit(connection, event, context.now())
        await events.note_change(connection, event.id)
    return event.is_open


def _is_due_to_start(context: Context, event: Event) -> bool:
    is_due = event.stage is Stage.WAITING and context.now() >= event.starts_at
    return is_due and context.uptime.clock.trusts_the_date


async def _stop_waiting(context: Context, seen: Event) -> None:
    if seen.starts_itself:
        await drop_leavers(context, seen)
    async with context.database.write([seen.id]) as connection:
        event, kind = await events.load_in(context, connection, seen.id), KINDS[seen.kind]
        if not _is_due_to_start(context, event):
            return
        if not event.starts_itself:
            await close(context, connection, event, Stage.LAPSED)
        elif context.now() - event.starts_at > LATEST_START and not kind.may_start_late(event):
            await close(context, connection, event, Stage.MISSED)
        elif await event_members.count_joined(connection, event.id) < kind.fewest_members:
            await close(context, connection, event, Stage.TOO_FEW)
        else:
            await start(context, connection, event)


async def _drop_leading_leavers(context: Context, event: Event) -> None:
    """Check whoever is about to win, and then whoever that leaves in the lead."""
    while True:
        async with context.database.read() as connection:
            best = await KINDS[event.kind].standings(connection, event, _MOST_WINNERS_CHECKED)
        if not await drop_leavers(
            context, event, [one.member.id for one in best if one.place == 1]
        ):
            return


async def _finish_if_due(context: Context, event_id: int) -> None:
    """End an event whose minutes are up, and store any time that an outage has added to them."""
    async with context.database.write([event_id]) as connection:
        stored = await events.find(connection, event_id)
        event, now = await events.load_in(context, connection, event_id), context.now()
        is_in_doubt = context.uptime.is_in_doubt(event.place.guild_id, now)
        if is_in_doubt or not (stored and event.is_open and event.timer):
            return
        if event.timer != stored.timer:
            since, deadline = event.timer.since, event.timer.deadline
            await events.note_change(connection, event_id, timer_since=since, deadline=deadline)
            await events.request_edit(connection, event, now)
        if is_time_up(context, event):
            await close(context, connection, event, Stage.FINISHED)
