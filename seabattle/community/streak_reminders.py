"""Reminding members, in one message a day, that their daily streak is about to end.

A member asks for that in one server, and the message goes to that server's daily channel.
"""

from datetime import date, datetime, timedelta

from seabattle.language import phrase
from seabattle.model import Place, Server
from seabattle.model.posts import PostKey, PostKind
from seabattle.model.refusals import NotNow
from seabattle.sessions.context import Context
from seabattle.storage import posts, reminders, servers
from seabattle.times import local_time
from seabattle.times.days import ONE_DAY

HOURS_AHEAD = 3
"""How long before the end of a server's day its reminder goes out."""
MOST_IN_A_MESSAGE = 75
"""As many mentions as fit in a message. A server with more to remind gets a message for each 75."""
_PARTS = 1000


async def server_of(context: Context, user_id: int) -> int | None:
    """The server in which a member has asked to be reminded, if any."""
    async with context.database.read() as connection:
        return await reminders.server_of(connection, user_id)


async def is_possible_in(context: Context, place: Place) -> bool:
    """Whether a place is in a server that has a daily channel to be reminded in."""
    async with context.database.read() as connection:
        return (await servers.load(connection, place.home_id)).channel_id is not None


async def is_on_offer(context: Context, user_id: int, place: Place) -> bool:
    return await is_possible_in(context, place) and await server_of(context, user_id) is None


async def ask(context: Context, user_id: int, place: Place) -> int:
    """Remind a member in this server from now on. Returns the channel where that will happen."""
    async with context.database.write([user_id]) as connection:
        server = await servers.load(connection, place.home_id)
        if server.channel_id is None:
            raise NotNow(
                phrase(
                    "Reminders go to a server's daily channel, and there is none here. "
                    "Ask an admin to set up the daily post."
                )
            )
        await reminders.set_server(connection, user_id, server.guild_id)
        await reminders.check_by(connection, server.guild_id, context.now())
    return server.channel_id


async def stop(context: Context, user_id: int) -> None:
    async with context.database.write([user_id]) as connection:
        await reminders.set_server(connection, user_id, None)


async def send_if_due(context: Context, guild_id: int) -> None:
    """Have today's reminder sent if its time has come, and set when to look again."""
    now = context.now()
    async with context.database.write() as connection:
        server = await servers.load(connection, guild_id)
        today = local_time.date_in(server.timezone, now)
        is_due = now >= _time_on(today, server)
        if is_due and server.channel_id and not server.paused:
            at_risk = await reminders.at_risk(connection, guild_id, today)
            for part in range(-(-len(at_risk) // MOST_IN_A_MESSAGE)):
                subject = today.toordinal() * _PARTS + part
                key = PostKey(PostKind.STREAK_REMINDER, subject, guild_id)
                await posts.add_once(connection, key, Place(guild_id, server.channel_id), now)
        await reminders.forget_posts(connection, guild_id, (today.toordinal() - 2) * _PARTS)
        await reminders.check_next(connection, guild_id, _time_on(today + is_due * ONE_DAY, server))


def day_of(key: PostKey) -> date:
    return date.fromordinal(key.subject // _PARTS)


async def whom_to_ping(context: Context, key: PostKey) -> tuple[list[int], datetime]:
    """The members that a reminder is for, and when their day ends. Nobody, once it has ended."""
    day, first = day_of(key), key.subject % _PARTS * MOST_IN_A_MESSAGE
    async with context.database.read() as connection:
        ends = local_time.end_of(day, (await servers.load(connection, key.guild_id)).timezone)
        at_risk = await reminders.at_risk(connection, key.guild_id, day)
    return at_risk[first : first + MOST_IN_A_MESSAGE] if context.now() < ends else [], ends


def _time_on(day: date, server: Server) -> datetime:
    return local_time.end_of(day, server.timezone) - timedelta(hours=HOURS_AHEAD)
