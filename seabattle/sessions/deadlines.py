"""Reminders and timeouts. Only this module ends a game for lateness.

A shot that arrives before the timeout is stored still counts: the player may have been
held up by an outage that is not on record yet.
"""

from dataclasses import replace
from datetime import timedelta

from seabattle.sessions import matches, timers
from seabattle.sessions.context import Context
from seabattle.storage import due, games
from seabattle.storage.match import Ending, Match, Mode, Notice, Phase

RETRY_UNREADABLE = timedelta(hours=1)


async def claim(context: Context, limit: int) -> list[int]:
    shards = context.uptime.serving
    keys = await due.claim(context.database, due.DEADLINES, shards, context.now(), limit)
    return [match_id for (match_id,) in keys]


def is_forfeit_due(context: Context, match: Match) -> bool:
    """Whether `wake` would now give someone a loss."""
    return (
        match.has_public_board
        and match.phase is Phase.BATTLE
        and timers.warning_for(match) is None
        and context.now() >= match.timer.deadline
    )


async def wake(context: Context, match: Match, *, stranded: bool = False) -> Match:
    """Remind, time out, or go back to sleep, as the time requires.

    Nobody loses a `stranded` game, whose channel can no longer be played in: it is void.
    """
    if match.is_over:
        return match
    now, timer, warning = context.now(), match.timer, timers.warning_for(match)
    wake_at = timer.deadline - (warning or timedelta())
    if now < wake_at:
        after = replace(match, timer=replace(timer, wake_at=wake_at))
    elif warning:
        # A reminder that is itself late must still leave time to act on it.
        deadline = timer.deadline if timer.deadline - now >= warning / 2 else now + warning
        timer = replace(timer, deadline=deadline, wake_at=deadline, reminded=True)
        after = replace(match, timer=timer, notice=Notice.REMINDER)
    elif match.phase is Phase.OFFERED or match.mode is Mode.DAILY:
        after = matches.ended(match, Ending.EXPIRED, None, now)
    elif stranded:
        after = matches.ended(match, Ending.VOIDED, None, now)
    else:
        after = matches.ended(match, Ending.TIMEOUT, 1 - match.game.turn, now)
    return await matches.commit(context, match, after)


async def put_off(context: Context, match_id: int) -> None:
    """Keep a game that cannot be read from crowding out the rest."""
    async with context.database.write() as connection:
        later = context.now() + RETRY_UNREADABLE
        await games.note(connection, match_id, wake_at=later, redraw_at=None)
