"""A member's one attempt at each day's fleet."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from seabattle.engine import CLASSIC
from seabattle.sessions import matches, puzzles, scores
from seabattle.sessions.context import Context
from seabattle.sessions.local_time import date_in, end_of
from seabattle.sessions.model import Member
from seabattle.sessions.puzzles import GRACE, Puzzle
from seabattle.sessions.refusals import NotNow
from seabattle.storage import dailies, games, players, rankings, servers
from seabattle.storage.database import Connection
from seabattle.storage.match import Match, Mode, Place, Seat, Timer
from seabattle.storage.tables import NO_SERVER


class Result(NamedTuple):
    puzzle: Puzzle
    place: int | None
    """None in a DM, and for a member who has opted out of leaderboards."""
    entrants: int
    streak: int
    best_streak: int
    today: date


async def open_attempt(context: Context, member: Member, place: Place, *, resume: bool) -> Match:
    """Today's attempt, begun if need be.

    With `resume`, an earlier day's comes first while its grace lasts.
    """
    now = context.now()
    async with context.database.read() as connection:
        zone = (await servers.load(connection, place.guild_id)).timezone
        day = date_in(zone, now)
        for one in await games.open_of(connection, member.id) if resume else ():
            if one.day and now < max(one.deadline, end_of(one.day, zone) + GRACE):
                day = min(day, one.day)
    fleet = await puzzles.fleet_for(context, day)
    timer = Timer(now, end_of(day, zone) + GRACE, puzzles.over_everywhere(day))
    async with context.database.write([member.id]) as connection:
        await players.remember(connection, place.guild_id, *member)
        if match_id := await games.attempt_id(connection, member.id, day):
            match = await matches.load_in(context, connection, match_id)
            if match.is_over:
                return match
            # The date may end later in this server than in the one where it was begun.
            timer = replace(timer, deadline=max(timer.deadline, match.timer.deadline))
            return await matches.commit_in(context, connection, match, replace(match, timer=timer))
        if await dailies.is_spent(connection, day, puzzles.spent_mark(context, day, member.id)):
            raise NotNow("You had your go at this fleet before deleting your data. Try tomorrow's.")
        seats = (Seat(*member), Seat())
        new = matches.dealt(context, Mode.DAILY, place, CLASSIC, seats, fleets=((), fleet))
        new = matches.in_battle(replace(new, day=day, timer=timer), now)
        return await matches.add(context, connection, new)


async def result_in(context: Context, match: Match, member: Member, guild_id: int) -> Result:
    """A finished attempt's standing in a server, which it joins by being shown there."""
    assert match.day is not None, "only a daily has a result"
    async with context.database.write([member.id]) as connection:
        await matches.load_in(context, connection, match.id)  # Refuses one deleted meanwhile.
        await players.remember(connection, guild_id, *member)
        await scores.count(connection, match, guild_id, context.now())
    place, entrants = None, 0
    async with context.database.read() as connection:
        today = await today_in(context, connection, guild_id)
        days = await dailies.scores_of(connection, member.id)
        if guild_id != NO_SERVER:
            ranking = rankings.by_dailies(guild_id, match.day, match.day)
            page = await rankings.page(connection, ranking, 0, 1, member.id)
            place, entrants = page.own.place if page.own else None, page.entrants
    puzzle = await puzzles.puzzle_for(context, match.day)
    return Result(
        puzzle, place, entrants, scores.streak(days, today), scores.best_streak(days), today
    )


async def today_in(context: Context, connection: Connection, guild_id: int) -> date:
    return date_in((await servers.load(connection, guild_id)).timezone, context.now())
