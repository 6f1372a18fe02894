"""Working out each member's accuracy in a finished game, once, and keeping it."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from seabattle.ai import Review, review_shots
from seabattle.ai.exercises import worth_training
from seabattle.engine import RuleSet
from seabattle.model import NO_GUILD, StorageUnavailable, UnreadableGame
from seabattle.model.match import Match
from seabattle.model.refusals import NoGame
from seabattle.modes import find_mode
from seabattle.sessions import matches
from seabattle.sessions.context import Context
from seabattle.storage import games, history
from seabattle.storage.history import Judged

log = logging.getLogger(__name__)

GRAPHED_GAMES = 100
GAMES_ON_REQUEST = 10

_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)
_LONGER_THAN_ANY_HUNT = timedelta(days=30)


class Disturbed(Exception):
    """Raised by a checkpoint, to leave a game for later."""


async def keep(context: Context, match: Match, side: int, review: Review) -> None:
    """Store what a review has found, unless it is stored already."""
    if side in await _sides_to_judge(context, match):
        costliest = await context.analysis_workers.run(worth_training, review)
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


async def catch_up(context: Context, user_id: int) -> None:
    """Judge a few of a member's games now. Each queues afresh, so that other reviews get a turn."""
    for _ in range(GAMES_ON_REQUEST):
        async with context.queues.reviews.turn(user_id):
            if (match_id := await next_to_judge_of(context, user_id)) is None:
                return
            await judge(context, match_id)


async def judge(
    context: Context, match_id: int, checkpoint: Callable[[], None] | None = None
) -> None:
    """Work out whatever a game lacks. One that cannot be reviewed is not tried again.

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
    """Oldest first. A figure tells a little about its fleet, so others wait until that is safe."""
    async with context.database.read_slowly() as connection:
        judged = await history.with_accuracy(connection, user_id, GRAPHED_GAMES)
    shown = [one for one in judged if viewer == user_id or await _is_safe_to_show(context, one)]
    return {
        rule_set: figures
        for rule_set in RuleSet
        if (figures := [one.accuracy for one in reversed(shown) if one.rule_set == rule_set])
    }


async def is_still_hunted(context: Context, match: Match) -> bool:
    """While the date is in doubt, no hunt counts as having closed because of it."""
    now, uptime = context.now(), context.uptime
    if uptime.is_in_doubt(NO_GUILD, now) or not uptime.clock.trusts_the_date:
        now = _LONG_AGO
    async with context.database.read() as connection:
        return await find_mode(match.mode).is_still_hunted(connection, match, now)


async def _is_safe_to_show(context: Context, judged: Judged) -> bool:
    """Reading a game means replaying it, so only recent hunts are read."""
    if not judged.is_hunt or context.now() - judged.ended_at > _LONGER_THAN_ANY_HUNT:
        return True
    try:
        return not await is_still_hunted(context, await matches.load(context, judged.game_id))
    except (UnreadableGame, NoGame):
        return False


async def _sides_to_judge(context: Context, match: Match) -> list[int]:
    """Two people who shared a device are not the member who owns it."""
    if find_mode(match.mode).shares_device:
        return []
    async with context.database.read() as connection:
        known = await history.sides_with_accuracy(connection, match.id)
    fired = (side for side in (0, 1) if match.seats[side].user_id and match.shots_by(side))
    return [side for side in fired if side not in known]
