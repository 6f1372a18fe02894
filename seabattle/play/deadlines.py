"""Reminders and timeouts. Only this module ends a game for lateness.

A shot that arrives before the timeout is stored still counts: the player may have been
held up by an outage that is not on record yet.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import update

from seabattle.db.database import Connection
from seabattle.db.due import is_served
from seabattle.model import Notice, Phase, Shards, StorageUnavailable
from seabattle.model.match import Match
from seabattle.model.refusals import Outdated
from seabattle.play import games, matches, setup
from seabattle.play.mode import find_mode, modes_where
from seabattle.play.tables import games as games_table
from seabattle.runtime import clock_repair, hooks
from seabattle.runtime.context import Context

RETRY_UNREADABLE = timedelta(hours=1)

# A redraw changes the buttons under a finger, so a board may show a slightly early deadline.
_WORTH_A_REDRAW = timedelta(seconds=10)
_NOTICEABLE_WAIT, _NEARLY_LATE = timedelta(seconds=1), timedelta(seconds=5)
"""A shorter wait is given back only when the deadline is this near, so most taps store nothing."""
_LONGEST_WAIT = timedelta(minutes=1)


def warning_for(match: Match) -> timedelta | None:
    """How long before the deadline a reminder is due, or None if it is sent or the mode has none.

    One that could not be sent is still due, so nobody forfeits while Discord is unreachable.
    """
    is_sent = match.timer.reminded and match.notice is not Notice.REMINDER
    return None if is_sent else find_mode(match.mode).warning(match)


def is_forfeit_due(context: Context, match: Match) -> bool:
    """Whether `wake` would now give someone a loss."""
    mode = find_mode(match.mode)
    return (
        not mode.is_private(match)
        and (match.phase is Phase.BATTLE or (mode.has_walkovers and match.phase is Phase.SETUP))
        and warning_for(match) is None
        and context.now() >= match.timer.deadline
    )


async def wake(context: Context, match: Match, *, stranded: bool = False) -> Match:
    """Remind the players, time the game out, or set when to look again, as the time requires.

    A `stranded` game is one whose channel can no longer be played in. During a possible outage or
    after a clock jump nothing is done, and the game is claimed again shortly.
    """
    now, mode, uptime = context.now(), find_mode(match.mode), context.uptime
    if match.is_over or uptime.is_in_doubt(match.place.guild_id, now):
        return match
    match = matches.with_outages_applied(context, match)  # One may be newer than the match.
    timer, warning = match.timer, warning_for(match)
    wake_at = timer.deadline - (warning or timedelta())
    if now < wake_at:
        after = replace(match, timer=replace(timer, wake_at=wake_at))
    elif match.notice is Notice.BEGUN:
        after = pinged_now(match, now)
    elif warning:
        timer = replace(timer, wake_at=now + warning, reminded=True)
        after = replace(match, timer=timer, notice=Notice.REMINDER)
    elif _is_answering(context, match) or (
        mode.has_fixed_deadline and not uptime.clock.trusts_the_date
    ):
        return match
    elif match.phase is Phase.SETUP and mode.plays_unconfirmed_fleets and not stranded:
        after = setup.start_with_fleets_as_placed(context, match)
    else:
        after = matches.ended(match, *mode.on_deadline(match, stranded=stranded), now)
    return await matches.commit(context, match, after)


def pinged_now(match: Match, now: datetime) -> Match:
    """A copy with the timer that it gets if its reminder, or its first ping, arrives now.

    A reminder leaves the full warning time. The ping that a game has begun restarts the timer.
    """
    mode = find_mode(match.mode)
    if match.notice is Notice.BEGUN:
        return replace(match, timer=mode.timer(match, now))
    deadline = max(match.timer.deadline, now + (mode.warning(match) or timedelta()))
    return replace(match, timer=replace(match.timer, deadline=deadline, wake_at=deadline))


async def note_pinged(context: Context, match: Match, ping_id: int | None) -> Match:
    after = replace(pinged_now(match, context.now()), notice=None, ping_id=ping_id)
    is_noticeable = after.timer.deadline - match.timer.deadline > _WORTH_A_REDRAW
    return await matches.commit(context, match, after, visible=is_noticeable)


async def restart(context: Context, match: Match) -> Match:
    """Restart the timer of the current step, because Discord kept a player from acting."""
    if match.is_over:
        return match
    notice = None if match.notice is Notice.REMINDER else match.notice
    after = replace(match, timer=find_mode(match.mode).timer(match, context.now()), notice=notice)
    # A redraw that is already scheduled is not put off.
    return await matches.commit(context, match, after, visible=match.redraw_at is None)


async def give_back_wait(context: Context, match: Match, user_id: int) -> Match:
    """Put a deadline off by the time that the player on the clock has just waited on the bot."""
    since, now, timer = context.waiting_since(user_id), context.now(), match.timer
    if not (since and match.pace and user_id in _awaited_members(match)):
        return match
    waited = min(now - max(since, timer.since), _LONGEST_WAIT)
    is_near = timer.deadline - now < _NEARLY_LATE
    if since >= timer.deadline or waited <= (timedelta() if is_near else _NOTICEABLE_WAIT):
        return match
    deadline = timer.deadline + waited
    wake_at = deadline - (warning_for(match) or timedelta())
    after = replace(match, timer=replace(timer, since=now, deadline=deadline, wake_at=wake_at))
    try:
        return await matches.commit(context, match, after, visible=waited > _WORTH_A_REDRAW)
    except (Outdated, StorageUnavailable):  # The game has moved on, or this counts as an outage.
        return match


def _is_answering(context: Context, match: Match) -> bool:
    """Whether a player on the clock acted in time, and is still waiting for the bot's answer."""
    arrivals = filter(None, map(context.waiting_since, _awaited_members(match)))
    return any(context.now() - _LONGEST_WAIT < at < match.timer.deadline for at in arrivals)


def _awaited_members(match: Match) -> list[int]:
    return [user_id for side in match.awaited if (user_id := match.seats[side].user_id)]


async def put_off(context: Context, match_id: int) -> None:
    """Try an unreadable game again in an hour, so that it does not crowd out the rest."""
    async with context.database.write() as connection:
        later = context.now() + RETRY_UNREADABLE
        await games.note(connection, match_id, wake_at=later, redraw_at=None, call_at=None)


@hooks.CLOCK_PUT_BACK.listen
async def _restart_turns(
    connection: Connection, shards: Shards, now: datetime, is_date_sure: bool
) -> None:
    """Restart turns that began in the future, at full length. Fixed deadlines stay as they are."""
    rows = games_table.c
    is_unfinished = rows.wake_at.is_not(None) & is_served(games_table, shards)
    is_turn = is_unfinished & rows.mode.not_in(modes_where(lambda mode: mode.has_fixed_deadline))
    restarted = clock_repair.restarted_timer(games_table, now)
    await games.change_unread(connection, is_turn & (rows.timer_since > now), **restarted)
    for statement in (
        update(games_table).where(is_turn, rows.wake_at > rows.deadline).values(wake_at=now),
        update(games_table).where(is_unfinished, rows.started_at > now).values(started_at=now),
    ):
        await connection.execute(statement)
