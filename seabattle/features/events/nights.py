"""The weekly game night. It only opens an event each week, and pauses when nobody comes."""

from datetime import date, datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import delete, select, update

from seabattle.db.database import Connection, upsert
from seabattle.engine import CLASSIC
from seabattle.features.events import event_members, events, opening
from seabattle.features.events.event import Stage
from seabattle.features.events.tables import nights
from seabattle.model import Place
from seabattle.posts import posts
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.runtime.jobs import when_due
from seabattle.servers import presence, zones
from seabattle.times import local_time
from seabattle.times.days import ONE_DAY

MOST_EMPTY_WEEKS = 3
SIGN_UP_LASTS = timedelta(hours=1)


_COUNT_AGAIN_IN = timedelta(minutes=5)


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


async def schedule_of(context: Context, guild_id: int) -> Schedule | None:
    async with context.database.read() as connection:
        night = await _load(connection, guild_id)
        zone = await zones.zone_of(connection, guild_id)
    return Schedule(night, zone, night.next_start(zone, context.now())) if night else None


async def set_night(context: Context, place: Place, **changes: Any) -> Schedule:
    """Start, change or resume a server's night. A field of `Night` left out stays as it was."""
    await opening.require_place(context, NightKind.ARENA, place)
    async with context.database.write([place.guild_id]) as connection:
        night = await _load(connection, place.guild_id) or Night(*place)
        night = night._replace(channel_id=place.channel_id, empty_weeks=0, **changes)
        await _save(connection, night, wake_at=context.now())
        await presence.remember(connection, place.guild_id)
        zone = await zones.zone_of(connection, place.guild_id)
    return Schedule(night, zone, night.next_start(zone, context.now()))


async def stop(context: Context, guild_id: int) -> bool:
    """Stop a server's night, and say whether it had one. A sign-up that is up stays."""
    async with context.database.write([guild_id]) as connection:
        return bool(
            (await connection.execute(delete(nights).filter_by(guild_id=guild_id))).rowcount
        )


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
        if not night.is_paused and (start := night.next_start(zone, now)) - SIGN_UP_LASTS <= now:
            last_id = await _open(context, connection, night, start)
            night = night._replace(last_day=local_time.date_in(zone, start), last_id=last_id)
        wake_at = (
            now + _COUNT_AGAIN_IN if night.last_id else night.next_start(zone, now) - SIGN_UP_LASTS
        )
        await _save(connection, night, None if night.is_paused else wake_at)


async def _load(connection: Connection, guild_id: int) -> Night | None:
    query = select(*(nights.c[name] for name in Night._fields)).filter_by(guild_id=guild_id)
    row = (await connection.execute(query)).first()
    return Night(*row) if row else None


async def _save(connection: Connection, night: Night, wake_at: datetime | None) -> None:
    await upsert(connection, nights, **night._asdict(), wake_at=wake_at)


@hooks.SERVER_ZONE_CHANGED.listen
async def _wake(connection: Connection, guild_id: int, now: datetime) -> None:
    await connection.execute(update(nights).filter_by(guild_id=guild_id).values(wake_at=now))


async def _open(context: Context, connection: Connection, night: Night, start: datetime) -> int:
    place = Place(night.guild_id, night.channel_id)
    event = opening.plan(context, night.kind, place, CLASSIC, starts_at=start, is_night=True)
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
