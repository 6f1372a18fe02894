"""The weekly game night: setting it, putting its sign-up up, and pausing it when nobody comes."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from seabattle.community.events import arenas, records
from seabattle.community.tournaments import sign_up
from seabattle.engine import CLASSIC
from seabattle.model import Place
from seabattle.model.arenas import USUAL_MINUTES
from seabattle.model.events import EventStage
from seabattle.model.nights import SIGN_UP_LASTS, Night, NightKind
from seabattle.model.tournaments import Stage
from seabattle.sessions.context import Context
from seabattle.storage import arenas as stored_arenas
from seabattle.storage import events, nights, posts, servers, tournaments
from seabattle.storage.database import Connection
from seabattle.times import local_time

_COUNT_AGAIN_IN = timedelta(minutes=5)


class Schedule(NamedTuple):
    night: Night
    zone: str | None
    next_start: datetime
    """When the next night begins whose sign-up has yet to go up."""


async def schedule_of(context: Context, guild_id: int) -> Schedule | None:
    async with context.database.read() as connection:
        night = await nights.load(connection, guild_id)
        zone = (await servers.load(connection, guild_id)).timezone
    return Schedule(night, zone, night.next_start(zone, context.now())) if night else None


async def set_night(context: Context, place: Place, **changes: Any) -> Schedule:
    """Start, change or resume a server's night. A field of `Night` left out stays as it was."""
    await records.require_place(context, place)
    async with context.database.write([place.guild_id]) as connection:
        night = await nights.load(connection, place.guild_id) or Night(*place)
        night = night._replace(channel_id=place.channel_id, empty_weeks=0, **changes)
        await nights.save(connection, night, wake_at=context.now())
        server = await servers.load(connection, place.guild_id)
        await servers.save(connection, server)  # So that its data goes when the bot leaves.
    return Schedule(night, server.timezone, night.next_start(server.timezone, context.now()))


async def stop(context: Context, guild_id: int) -> bool:
    """Stop a server's night, and say whether it had one. A sign-up that is up stays."""
    async with context.database.write([guild_id]) as connection:
        return await nights.drop(connection, guild_id)


async def advance(context: Context, guild_id: int) -> None:
    """Count the last night's turnout, open the next if it is an hour away, and set when to look."""
    now = context.now()
    if context.uptime.is_in_doubt(guild_id, now):
        return
    async with context.database.write([guild_id]) as connection:
        if (night := await nights.load(connection, guild_id)) is None:
            return
        night = await _with_turnout_counted(connection, night)
        zone = (await servers.load(connection, guild_id)).timezone
        if not night.is_paused and (start := night.next_start(zone, now)) - SIGN_UP_LASTS <= now:
            last_id = await _open(context, connection, night, start)
            night = night._replace(last_day=local_time.date_in(zone, start), last_id=last_id)
        wake_at = (
            now + _COUNT_AGAIN_IN if night.last_id else night.next_start(zone, now) - SIGN_UP_LASTS
        )
        await nights.save(connection, night, None if night.is_paused else wake_at)


async def _open(context: Context, connection: Connection, night: Night, start: datetime) -> int:
    place = Place(night.guild_id, night.channel_id)
    if night.kind == NightKind.ARENA:
        arena = arenas.planned(context, place, CLASSIC, start, USUAL_MINUTES)
        await records.add(context, connection, arena)
        key = arena.post_key()
    else:
        key = await sign_up.add_for_a_night(context, connection, place, start)
    sending = {"tried_at": None, "refresh_at": context.now(), "role_id": night.role_id}
    await posts.put(connection, key, place, **sending)
    return key.subject


async def _with_turnout_counted(connection: Connection, night: Night) -> Night:
    """A week is empty if no game began. One that the bot missed counts neither way."""
    if night.last_id is None:
        return night
    has_games = is_undecided = is_missed = False
    if arena := await events.load(connection, night.last_id):
        has_games = any(one.last_opponent for one in await stored_arenas.players(connection, arena))
        is_undecided, is_missed = arena.is_open, arena.stage is EventStage.MISSED
    elif knockout := await tournaments.load(connection, night.last_id):
        has_games = knockout.size > 0
        is_undecided, is_missed = knockout.is_open, knockout.stage is Stage.LAPSED
    if has_games:
        return night._replace(last_id=None, empty_weeks=0)
    if is_undecided:
        return night
    return night._replace(last_id=None, empty_weeks=night.empty_weeks + (not is_missed))
