"""Working out each member's accuracy in a finished game, once, and keeping it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from seabattle.ai import Review, review_shots
from seabattle.ai.review.exercises import worth_training
from seabattle.engine import RuleSet
from seabattle.features.coaching import history
from seabattle.features.coaching.history import Judged
from seabattle.model import NO_GUILD, StorageUnavailable, UnreadableGame
from seabattle.model.match import Match
from seabattle.model.refusals import Busy, NoGame
from seabattle.play import games, matches
from seabattle.play.mode import find_mode
from seabattle.runtime.context import Context, PerContext
from seabattle.runtime.jobs import JOBS, Job
from seabattle.runtime.queues import JobQueue

log = logging.getLogger(__name__)

GRAPHED_GAMES = 100
GAMES_ON_REQUEST = 10

_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)
_LONGER_THAN_ANY_HUNT = timedelta(days=30)
_JUDGING = PerContext(asyncio.Lock)

REVIEW_QUEUE = JobQueue(most=25, most_each=1)
"""For whatever judges a whole game: a review, or a missing accuracy."""


class Disturbed(Exception):
    """Raised by a checkpoint when a member acts, to leave the game's review for later."""


async def keep(context: Context, match: Match, side: int, review: Review) -> None:
    """Store a review's accuracy and worst shots, unless they are stored already."""
    if side in await _sides_to_judge(context, match):
        is_puzzle = match.rules.shows_counts  # Training asks for likely squares, not certain ones.
        costliest = [] if is_puzzle else await context.analysis_workers.run(worth_training, review)
        async with context.database.write() as connection:
            await history.save_accuracy(connection, match.id, side, review.accuracy, costliest)


async def next_to_judge(context: Context) -> int | None:
    """The newest game on this process's shards that `judge` has not seen."""
    async with context.database.read_slowly() as connection:
        return await history.newest_to_judge(connection, context.uptime.serving)


async def next_to_judge_of(context: Context, user_id: int) -> int | None:
    """The member's newest game that still lacks their accuracy."""
    async with context.database.read_slowly() as connection:
        return await history.newest_to_judge_of(connection, user_id)


async def _catch_up(context: Context, user_id: int) -> None:
    """Work out a few of a member's missing accuracies now. Each queues afresh, to let others in."""
    for _ in range(GAMES_ON_REQUEST):
        if (match_id := await next_to_judge_of(context, user_id)) is None:
            return
        async with REVIEW_QUEUE.slot(context, user_id):
            await judge(context, match_id)


async def judge(
    context: Context, match_id: int, checkpoint: Callable[[], None] | None = None
) -> None:
    """Work out and store a game's missing accuracies. If its review fails, it is not retried.

    `checkpoint` is called between shots, and may raise `Disturbed`.
    """
    try:
        match = await matches.load(context, match_id)
        for side in await _sides_to_judge(context, match):
            chart, salvos = match.game.target_of(side), match.game.spectator_view().salvos_of(side)
            review = await context.analysis_workers.run(review_shots, chart, salvos, checkpoint)
            await keep(context, match, side, review)
    except (NoGame, Disturbed):
        return
    except StorageUnavailable:
        raise
    except UnreadableGame:
        log.warning("game %d: unreadable, so it will have no accuracy", match_id)
    except Exception:
        log.exception("game %d: its review failed, so it will have no accuracy", match_id)
    async with context.database.write() as connection:
        await games.note(connection, match_id, judged=True)


async def over_time(context: Context, user_id: int, viewer: int) -> dict[RuleSet, list[float]]:
    """A member's accuracy in their latest games, by rule set and oldest first.

    A figure tells a little about the fleet, so other viewers get none for one that is still hunted.
    """
    if viewer == user_id:
        with suppress(Busy):  # The rest are worked out in the background.
            await _catch_up(context, user_id)
    async with context.database.read_slowly() as connection:
        judged = await history.with_accuracy(connection, user_id, GRAPHED_GAMES)
    shown = [one for one in judged if viewer == user_id or await _is_safe_to_show(context, one)]
    return {
        rule_set: figures
        for rule_set in RuleSet
        if (figures := [one.accuracy for one in reversed(shown) if one.rule_set == rule_set])
    }


async def is_still_hunted(context: Context, match: Match) -> bool:
    """Whether others can still hunt a game's fleet.

    During a possible outage or after a clock jump, a daily counts as still open.
    """
    now, uptime = context.now(), context.uptime
    if uptime.is_in_doubt(NO_GUILD, now) or not uptime.clock.trusts_the_date:
        now = _LONG_AGO
    async with context.database.read() as connection:
        return await find_mode(match.mode).is_still_hunted(connection, match, now)


async def _is_safe_to_show(context: Context, judged: Judged) -> bool:
    """Whether others may see a game's accuracy. Loading is slow, so old hunts aren't checked."""
    if not judged.is_hunt or context.now() - judged.ended_at > _LONGER_THAN_ANY_HUNT:
        return True
    try:
        return not await is_still_hunted(context, await matches.load(context, judged.game_id))
    except (UnreadableGame, NoGame):
        return False


async def _sides_to_judge(context: Context, match: Match) -> list[int]:
    """The sides on which a member fired and has no accuracy yet. Pass and play gets none."""
    if find_mode(match.mode).shares_device:
        return []
    async with context.database.read() as connection:
        known = await history.sides_with_accuracy(connection, match.id)
    fired = (side for side in (0, 1) if match.seats[side].user_id and match.shots_by(side))
    return [side for side in fired if side not in known]


async def _claim_while_idle(context: Context, most: int) -> list[int]:
    """Pick one finished game to judge, if the bot is idle and is not judging another."""
    if _JUDGING.of(context).locked() or not context.idle_timer.is_idle:
        return []
    match_id = await next_to_judge(context)
    return [match_id] if match_id else []


async def _judge_while_idle(context: Context, match_id: int) -> None:
    def stop_unless_idle() -> None:
        if not context.idle_timer.is_idle:
            raise Disturbed

    async with _JUDGING.of(context):
        await judge(context, match_id, stop_unless_idle)


JOBS.append(Job("accuracy of game", _claim_while_idle, _judge_while_idle))
