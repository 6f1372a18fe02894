"""The weekly game night. It only opens an event each week, and pauses when nobody comes."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import delete, select

from seabattle.db.database import Connection, upsert
from seabattle.engine import CLASSIC
from seabattle.features.events import event_members, events, lifecycle, opening
from seabattle.features.events.event import Event, Stage
from seabattle.features.events.kind import KINDS
from seabattle.features.events.lifecycle import LATEST_START
from seabattle.features.events.tables import nights
from seabattle.model import Place
from seabattle.model.refusals import LimitReached
from seabattle.posts import posts
from seabattle.runtime.context import Context
from seabattle.runtime.jobs import when_due
from seabattle.servers import presence, zones
from seabattle.times import local_time
from seabattle.times.days import ONE_DAY

MOST_EMPTY_WEEKS = 3
SIGN_UP_LASTS = timedelta(hours=1)

_COUNT_AGAIN_IN = timedelta(minutes=5)
_LEAST_SIGN_UP = timedelta(minutes=10)
"""How long a night that the bot was late for still waits, if it cannot start empty."""


class NightKind(StrEnum):
    ARENA = "arena"
    TOURNAMENT = "tournament"


class Night(NamedTuple):
    guild_id: int
    channel_id: int
    weekday: int = 4
    """Monday is 0."""
    minute: int = 20 * 60
    """Minutes after midnight, in the server's zone."""
    kind: str = NightKind.ARENA.value
    role_id: int | None = None
    last_day: date | None = None
    """The date of the latest night whose sign-up has gone up."""
    last_id: int | None = None
    """That night's arena or tournament, until its turnout has been counted."""
    empty_weeks: int = 0

    @property
    def is_paused(self) -> bool:
        return self.empty_weeks >= MOST_EMPTY_WEEKS

    def next_start(self, zone: str | None, now: datetime) -> datetime:
        """When the next night begins whose sign-up has yet to go up. A past one is skipped."""
        day = local_time.date_in(zone, now)
        while (
            day.weekday() != self.weekday
            or day == self.last_day
            or local_time.to_utc(day, self.minute, zone) <= now
        ):
            day += ONE_DAY
        return local_time.to_utc(day, self.minute, zone)


class Schedule(NamedTuple):
    night: Night
    zone: str | None
    next_start: datetime
    """When the next night begins whose sign-up has yet to go up."""
    tonight: Event | None
    """The event whose sign-up is up, until it starts."""

    @property
    def soonest_start(self) -> datetime:
        return self.tonight.starts_at if self.tonight else self.next_start


async def schedule_of(context: Context, guild_id: int) -> Schedule | None:
    async with context.database.read() as connection:
        night = await _load(connection, guild_id)
        return await _schedule(context, connection, night) if night else None


async def set_night(context: Context, place: Place, **changes: Any) -> tuple[Schedule, bool]:
    """Start, change or resume a server's night. A field of `Night` left out stays as it was.

    A sign-up that is up is moved to the new time, or else called off. This also says if it was.
    """
    await opening.require_place(context, NightKind.ARENA, place)
    async with context.database.write([place.guild_id]) as connection:
        night = await _load(connection, place.guild_id) or Night(*place)
        night = night._replace(channel_id=place.channel_id, empty_weeks=0, **changes)
        await presence.remember(connection, place.guild_id)
        had_sign_up = await _tonight(connection, night) is not None
        schedule = await _schedule(context, connection, await _replan(context, connection, night))
    return schedule, had_sign_up and schedule.tonight is None


async def stop(context: Context, guild_id: int) -> Schedule | None:
    """Stop a server's night, and call off any sign-up. Returns the schedule that it had."""
    async with context.database.write([guild_id]) as connection:
        if (night := await _load(connection, guild_id)) is None:
            return None
        schedule = await _schedule(context, connection, night)
        if schedule.tonight:
            await _call_off(context, connection, schedule.tonight)
        await connection.execute(delete(nights).filter_by(guild_id=guild_id))
    return schedule


@when_due(nights.c.wake_at, "night")
async def advance(context: Context, guild_id: int) -> None:
    """Count the last night's turnout, open the next if it is an hour away, and set when to look."""
    now = context.now()
    if context.uptime.is_in_doubt(guild_id, now):
        return
    async with context.database.write([guild_id]) as connection:
        if (night := await _load(connection, guild_id)) is None:
            return
        night = await _with_turnout_counted(connection, night)
        zone = await zones.zone_of(connection, guild_id)
        start = night.next_start(zone, now - LATEST_START)  # The bot may have been down.
        if not night.is_paused and start - SIGN_UP_LASTS <= now:
            last_id = await _open(context, connection, night, start)
            night = night._replace(last_day=local_time.date_in(zone, start), last_id=last_id)
        wake_at = (
            now + _COUNT_AGAIN_IN if night.last_id else night.next_start(zone, now) - SIGN_UP_LASTS
        )
        await _save(connection, night, None if night.is_paused else wake_at)


@zones.ZONE_CHANGED.listen
async def _follow_zone(context: Context, connection: Connection, guild_id: int) -> None:
    if night := await _load(connection, guild_id):
        await _replan(context, connection, night)


async def _replan(context: Context, connection: Connection, night: Night) -> Night:
    """Store a night whose time or place may have changed, and bring any sign-up into line."""
    now, zone = context.now(), await zones.zone_of(connection, night.guild_id)
    if tonight := await _tonight(connection, night):
        start = night._replace(last_day=None).next_start(zone, now)
        is_alike = (tonight.kind, tonight.place.channel_id) == (night.kind, night.channel_id)
        if (
            is_alike
            and abs(start - tonight.starts_at) < ONE_DAY
            and await _move(context, connection, tonight, start)
        ):
            night = night._replace(last_day=local_time.date_in(zone, start))
        else:
            await _call_off(context, connection, tonight)
            night = night._replace(last_day=None, last_id=None)
    if (just_past := night.next_start(zone, now - LATEST_START)) <= now:
        night = night._replace(last_day=local_time.date_in(zone, just_past))  # It was not missed.
    await _save(connection, night, wake_at=now)
    return night


async def _move(context: Context, connection: Connection, tonight: Event, start: datetime) -> bool:
    """Give a sign-up a new start, and say whether that was possible."""
    if await _clashes(connection, replace(tonight, starts_at=start)):
        return False
    await events.note(connection, tonight.id, starts_at=start)
    await events.request_edit(connection, tonight, context.now())
    await events.wake(connection, tonight.id, context.now())
    return True


async def _call_off(context: Context, connection: Connection, tonight: Event) -> None:
    await lifecycle.close(context, connection, tonight, Stage.CALLED_OFF)
    await events.wake(connection, tonight.id, context.now())


async def _clashes(connection: Connection, event: Event) -> bool:
    try:
        await opening.require_no_clash(connection, event)
    except LimitReached:
        return True
    return False


async def _schedule(context: Context, connection: Connection, night: Night) -> Schedule:
    zone = await zones.zone_of(connection, night.guild_id)
    return Schedule(
        night, zone, night.next_start(zone, context.now()), await _tonight(connection, night)
    )


async def _tonight(connection: Connection, night: Night) -> Event | None:
    event = await events.find(connection, night.last_id) if night.last_id else None
    return event if event and event.stage is Stage.WAITING else None


async def _load(connection: Connection, guild_id: int) -> Night | None:
    query = select(*(nights.c[name] for name in Night._fields)).filter_by(guild_id=guild_id)
    row = (await connection.execute(query)).first()
    return Night(*row) if row else None


async def _save(connection: Connection, night: Night, wake_at: datetime | None) -> None:
    await upsert(connection, nights, **night._asdict(), wake_at=wake_at)


async def _open(
    context: Context, connection: Connection, night: Night, start: datetime
) -> int | None:
    """Put up a night's sign-up. If a member's own event is in its way, that one serves instead."""
    place = Place(night.guild_id, night.channel_id)
    least = _LEAST_SIGN_UP if KINDS[night.kind].fewest_members else timedelta()
    start = start if start > context.now() else context.now() + least
    event = opening.plan(context, night.kind, place, CLASSIC, starts_at=start, is_night=True)
    if await _clashes(connection, event):
        return None
    await opening.add(context, connection, event, organiser=None)
    sending = {"tried_at": None, "refresh_at": context.now(), "role_id": night.role_id}
    await posts.put(connection, event.post_key, place, **sending)
    return event.id


async def _with_turnout_counted(connection: Connection, night: Night) -> Night:
    """Count the last night as empty if no game began. One that the bot missed is not counted."""
    if night.last_id is None:
        return night
    event = await events.find(connection, night.last_id)
    joined = await event_members.joined(connection, event) if event else []
    if any(one.game_id or one.seed for one in joined):
        return night._replace(last_id=None, empty_weeks=0)
    if event and event.is_open:
        return night
    is_missed = event is not None and event.stage is Stage.MISSED
    return night._replace(last_id=None, empty_weeks=night.empty_weeks + (not is_missed))
