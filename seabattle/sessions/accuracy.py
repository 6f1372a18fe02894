"""Working out each member's accuracy in a finished game, once, and keeping it."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime

from seabattle.ai import Review, review_shots
from seabattle.ai.exercises import worth_training
from seabattle.engine import RuleSet
from seabattle.model import NO_GUILD, Listing, UnreadableGame
from seabattle.model.match import Match
from seabattle.model.refusals import NoGame
from seabattle.modes import find_mode
from seabattle.sessions import matches
from seabattle.sessions.context import Context
from seabattle.storage import games, history

log = logging.getLogger(__name__)

GRAPHED_GAMES = 100

_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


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


async def judge(
    context: Context, match_id: int, checkpoint: Callable[[], None] | None = None
) -> None:
    """Work out whatever a game lacks. If `checkpoint` raises, the game is left for later."""
    try:
        match = await matches.load(context, match_id)
        for side in await _sides_to_judge(context, match):
            chart, salvos = match.game.target_of(side), match.game.spectator_view().salvos_of(side)
            review = await context.analysis_workers.run(review_shots, chart, salvos, checkpoint)
            await keep(context, match, side, review)
    except NoGame:
        return
    except (UnreadableGame, ValueError):
        log.warning("game %d: unreadable, so it will have no accuracy", match_id)
    async with context.database.write() as connection:
        await games.note(connection, match_id, judged=True)


async def over_time(context: Context, user_id: int, viewer: int) -> dict[RuleSet, list[float]]:
    """Oldest first. A figure tells a little about its fleet, so others wait until that is safe."""
    async with context.database.read_slowly() as connection:
        judged = await history.with_accuracy(connection, user_id, GRAPHED_GAMES)
    shown = [one for one in judged if viewer == user_id or is_past_hunting(context, one.game)]
    return {
        rule_set: figures
        for rule_set in RuleSet
        if (figures := [one.accuracy for one in reversed(shown) if one.rule_set == rule_set])
    }


def is_past_hunting(context: Context, game: Listing) -> bool:
    """While the date is in doubt, no hunt counts as having closed because of it."""
    now, uptime = context.now(), context.uptime
    is_sure = not uptime.is_in_doubt(NO_GUILD, now) and uptime.clock.trusts_the_date
    return find_mode(game.mode).is_past_hunting(game, now if is_sure else _LONG_AGO)


async def _sides_to_judge(context: Context, match: Match) -> list[int]:
    """Two people who shared a device are not the member who owns it."""
    if find_mode(match.mode).shares_device:
        return []
    async with context.database.read() as connection:
        known = await history.sides_with_accuracy(connection, match.id)
    fired = (side for side in (0, 1) if match.seats[side].user_id and match.shots_by(side))
    return [side for side in fired if side not in known]
