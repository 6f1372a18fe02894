"""Reminders and timeouts. Only this module ends a game for lateness.

A shot that arrives before the timeout is stored still counts: the player may have been
held up by an outage that is not on record yet.
"""

from dataclasses import replace
from datetime import timedelta

from seabattle.model import Notice, Phase
from seabattle.model.match import Match
from seabattle.modes import find_mode
from seabattle.sessions import matches
from seabattle.sessions.context import Context
from seabattle.storage import due, games

RETRY_UNREADABLE = timedelta(hours=1)


async def claim(context: Context, limit: int) -> list[int]:
    shards = context.uptime.serving
    keys = await due.claim(context.database, due.DEADLINES, shards, context.now(), limit)
    return [match_id for (match_id,) in keys]


def warning_for(match: Match) -> timedelta | None:
    """How long before the deadline a reminder is due, unless it has been sent.

    One that could not be sent is still due, so nobody forfeits while Discord is unreachable.
    """
    is_sent = match.timer.reminded and match.notice is not Notice.REMINDER
    return None if is_sent else find_mode(match.mode).warning(match)


def is_forfeit_due(context: Context, match: Match) -> bool:
    """Whether `wake` would now give someone a loss."""
    return (
        find_mode(match.mode).has_public_board(match)
        and match.phase is Phase.BATTLE
        and warning_for(match) is None
        and context.now() >= match.timer.deadline
    )


async def wake(context: Context, match: Match, *, stranded: bool = False) -> Match:
    """Remind, time out, or go back to sleep, as the time requires.

    A `stranded` game is one whose channel can no longer be played in.
    """
    if match.is_over:
        return match
    now, timer, warning = context.now(), match.timer, warning_for(match)
    wake_at = timer.deadline - (warning or timedelta())
    if now < wake_at:
        after = replace(match, timer=replace(timer, wake_at=wake_at))
    elif warning:
        # A reminder that is itself late must still leave time to act on it.
        deadline = timer.deadline if timer.deadline - now >= warning / 2 else now + warning
        timer = replace(timer, deadline=deadline, wake_at=deadline, reminded=True)
        after = replace(match, timer=timer, notice=Notice.REMINDER)
    else:
        ending, winner = find_mode(match.mode).on_deadline(match, stranded=stranded)
        after = matches.ended(match, ending, winner, now)
    return await matches.commit(context, match, after)


async def put_off(context: Context, match_id: int) -> None:
    """Keep a game that cannot be read from crowding out the rest."""
    async with context.database.write() as connection:
        later = context.now() + RETRY_UNREADABLE
        await games.note(connection, match_id, wake_at=later, redraw_at=None)
