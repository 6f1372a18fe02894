"""Beginning or resuming a member's one attempt at each day's fleet."""

from dataclasses import replace
from datetime import date

from seabattle.engine import CLASSIC
from seabattle.language import phrase
from seabattle.model import Member, Mode, Place, Seat, Timer
from seabattle.model.refusals import NotNow
from seabattle.sessions import matches, puzzles
from seabattle.sessions.context import Context
from seabattle.storage import dailies, games, players, servers
from seabattle.storage.database import Connection
from seabattle.times.days import GRACE, over_everywhere
from seabattle.times.local_time import date_in, end_of


async def begin(context: Context, member: Member, place: Place, *, resume: bool) -> int:
    """Begin or resume today's attempt, and return its id.

    With `resume`, an earlier day's unfinished attempt comes first, while it can still be finished.
    """
    now = context.now()
    async with context.database.read() as connection:
        zone = (await servers.load(connection, place.home_id)).timezone
        day = date_in(zone, now)
        for one in await games.open_of(connection, member.id) if resume else ():
            if one.day and now < max(one.deadline, end_of(one.day, zone) + GRACE):
                day = min(day, one.day)
    fleet = await puzzles.fleet_for(context, day)
    timer = Timer(now, end_of(day, zone) + GRACE, over_everywhere(day))
    async with context.database.write([member.id]) as connection:
        await players.remember_in(connection, place, member)
        if match_id := await games.attempt_id(connection, member.id, day):
            match = await matches.load_in(context, connection, match_id)
            if not match.is_over:
                # The date may end later in this server than in the one where it was begun.
                timer = replace(timer, deadline=max(timer.deadline, match.timer.deadline))
                await matches.commit_in(context, connection, match, replace(match, timer=timer))
            return match_id
        if await dailies.is_spent(connection, day, puzzles.spent_mark(context, day, member.id)):
            raise NotNow(
                phrase("You had your go at this fleet before deleting your data. Try tomorrow's.")
            )
        seats = (Seat(*member), Seat())
        new = matches.dealt(context, Mode.DAILY, place, CLASSIC, seats, fleets=((), fleet))
        new = matches.in_battle(replace(new, day=day, timer=timer), now)
        return (await matches.add(context, connection, new)).id


async def today_in(context: Context, connection: Connection, guild_id: int) -> date:
    return date_in((await servers.load(connection, guild_id)).timezone, context.now())
