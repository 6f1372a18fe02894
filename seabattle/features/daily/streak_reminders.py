"""Reminding members, in one message a day, that their daily streak is about to end.

A member asks for that in one server, and the message goes to that server's daily channel.
"""

from datetime import date, datetime, timedelta

from sqlalchemy import delete, exists, select, update

from seabattle.db.database import Connection, upsert
from seabattle.features.daily import daily_posts
from seabattle.features.daily.daily_posts import Schedule
from seabattle.features.daily.tables import daily_schedules, streaks
from seabattle.language import phrase
from seabattle.members import access
from seabattle.model import Place
from seabattle.model.posts import PostKey
from seabattle.model.refusals import NotNow
from seabattle.posts import posts
from seabattle.posts.posts import posts as posts_table
from seabattle.runtime import hooks
from seabattle.runtime.context import Context
from seabattle.runtime.jobs import when_due
from seabattle.servers import zones
from seabattle.times import local_time
from seabattle.times.days import ONE_DAY

REMINDER_POST = "streak-reminder"

HOURS_AHEAD = 3
"""How long before the end of a server's day its reminder goes out."""
MOST_IN_A_MESSAGE = 75
"""As many mentions as fit in a message. A server with more to remind gets a message for each 75."""
_PARTS = 1000


async def server_of(context: Context, user_id: int) -> int | None:
    """The server in which a member has asked to be reminded, if any."""
    async with context.database.read() as connection:
        query = select(streaks.c.remind_in).filter_by(user_id=user_id)
        guild_id: int | None = await connection.scalar(query)
    return guild_id


async def is_possible_in(context: Context, place: Place) -> bool:
    """Whether a place is in a server that has a daily channel to be reminded in."""
    async with context.database.read() as connection:
        return (await daily_posts.load_schedule(connection, place.home_id)).channel_id is not None


async def is_on_offer(context: Context, user_id: int, place: Place) -> bool:
    return await is_possible_in(context, place) and await server_of(context, user_id) is None


async def ask(context: Context, user_id: int, place: Place) -> int:
    """Remind a member in this server from now on. Returns the channel where that will happen."""
    async with context.database.write([user_id]) as connection:
        server = await daily_posts.load_schedule(connection, place.home_id)
        if server.channel_id is None:
            raise NotNow(
                phrase(
                    "Reminders go to a server's daily channel, and there is none here. "
                    "Ask an admin to set up the daily post."
                )
            )
        await _set_server(connection, user_id, server.guild_id)
        await _check_by(connection, server.guild_id, context.now())
    return server.channel_id


async def stop(context: Context, user_id: int) -> None:
    async with context.database.write([user_id]) as connection:
        await _set_server(connection, user_id, None)


@when_due(daily_schedules.c.remind_at, "server")
async def send_if_due(context: Context, guild_id: int) -> None:
    """Have today's reminder sent if its time has come, and set when to look again."""
    now = context.now()
    async with context.database.write() as connection:
        server = await daily_posts.load_schedule(connection, guild_id)
        today = local_time.date_in(server.timezone, now)
        is_due = now >= _time_on(today, server)
        if is_due and server.channel_id and not server.paused:
            at_risk = await _at_risk(connection, guild_id, today)
            for part in range(-(-len(at_risk) // MOST_IN_A_MESSAGE)):
                subject = today.toordinal() * _PARTS + part
                key = PostKey(REMINDER_POST, subject, guild_id)
                await posts.add_once(connection, key, Place(guild_id, server.channel_id), now)
        await _forget_posts(connection, guild_id, (today.toordinal() - 2) * _PARTS)
        await _check_next(connection, guild_id, _time_on(today + is_due * ONE_DAY, server))


def day_of(key: PostKey) -> date:
    return date.fromordinal(key.subject // _PARTS)


async def whom_to_ping(context: Context, key: PostKey) -> tuple[list[int], datetime]:
    """The members that a reminder is for, and when their day ends. Nobody, once it has ended.

    Anyone who has lost the daily channel is left out. They are looked up one at a time, so that a
    long list holds up no game's requests.
    """
    day, first = day_of(key), key.subject % _PARTS * MOST_IN_A_MESSAGE
    async with context.database.read() as connection:
        server = await daily_posts.load_schedule(connection, key.guild_id)
        at_risk = await _at_risk(connection, key.guild_id, day)
    ends = local_time.end_of(day, server.timezone)
    due = at_risk[first : first + MOST_IN_A_MESSAGE] if context.now() < ends else []
    place = Place(key.guild_id, server.channel_id or 0)
    return [one for one in due if not await access.is_shut_out(context, place, one)], ends


async def _check_by(connection: Connection, guild_id: int, at: datetime) -> None:
    await connection.execute(
        update(daily_schedules).filter_by(guild_id=guild_id).values(remind_at=at)
    )


@zones.ZONE_CHANGED.listen
async def _follow_zone(context: Context, connection: Connection, guild_id: int) -> None:
    await _check_by(connection, guild_id, context.now())


async def _check_next(connection: Connection, guild_id: int, at: datetime) -> None:
    """Set when to look again, or stop looking if nobody in the server wants reminders any more."""
    is_wanted = await connection.scalar(select(exists().where(streaks.c.remind_in == guild_id)))
    own = update(daily_schedules).filter_by(guild_id=guild_id)
    await connection.execute(own.values(remind_at=at if is_wanted else None))


async def _forget_posts(connection: Connection, guild_id: int, before: int) -> None:
    own = delete(posts_table).filter_by(kind=REMINDER_POST, guild_id=guild_id)
    await connection.execute(own.where(posts_table.c.subject < before))


def _time_on(day: date, server: Schedule) -> datetime:
    return local_time.end_of(day, server.timezone) - timedelta(hours=HOURS_AHEAD)


async def _set_server(connection: Connection, user_id: int, guild_id: int | None) -> None:
    await upsert(connection, streaks, user_id=user_id, remind_in=guild_id)


async def _at_risk(connection: Connection, guild_id: int, day: date) -> list[int]:
    """Those who asked in this server, and finished the daily on the day before but not since."""
    query = select(streaks.c.user_id).filter_by(remind_in=guild_id, streak_day=day - ONE_DAY)
    return list(await connection.scalars(query.order_by(streaks.c.user_id)))


@hooks.SERVER_DELETING.listen
async def _stop_reminding_in(connection: Connection, guild_id: int) -> None:
    await connection.execute(update(streaks).filter_by(remind_in=guild_id).values(remind_in=None))
