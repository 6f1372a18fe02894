"""What a server's admins can do about scores that should not stand. No other server is touched."""

from datetime import date
from typing import NamedTuple

from seabattle.language import phrase
from seabattle.model import Score
from seabattle.model.refusals import NotNow
from seabattle.sessions import daily
from seabattle.sessions.context import Context
from seabattle.storage import corrections, fair_tables, hunters, hunts, servers
from seabattle.times.typed_dates import parse_day


class Unlikely(NamedTuple):
    """Very low scores that are still in the tables."""

    latest: list[Score]
    in_all: int


async def day_meant(context: Context, guild_id: int, text: str) -> date:
    async with context.database.read() as connection:
        return parse_day(text, await daily.today_in(context, connection, guild_id))


async def strike(
    context: Context, guild_id: int, user_id: int, day: date | None, *, undo: bool = False
) -> Score:
    """Strike a score from a server's tables, or with `undo` restore it. Returns it as it was.

    With no day, it is the member's latest score, or with `undo` their latest struck one.
    """
    async with context.database.write([user_id]) as connection:
        scores = await fair_tables.scores_of(connection, guild_id, user_id)
        score = _score_meant(scores, day, undo)
        if score.struck == undo:
            await fair_tables.set_struck(connection, guild_id, user_id, score.day, not undo)
            await corrections.of_scores(connection, [(guild_id, score.day)], context.now())
    return score


async def exclude(context: Context, guild_id: int, user_id: int, *, undo: bool = False) -> bool:
    """Exclude a member from a server's tables, and say whether that changed anything.

    Their results are still kept, and count again after `undo`.
    """
    async with context.database.write([user_id]) as connection:
        # Make sure that the server has a row, or `privacy.tidy` would never delete its data.
        await servers.save(connection, await servers.load(connection, guild_id))
        if changed := await fair_tables.set_excluded(connection, guild_id, user_id, not undo):
            await corrections.of_member(connection, user_id, context.now(), guild_id)
            joined = await hunters.hunts_joined(connection, guild_id, user_id)
            await hunts.request_refresh(connection, joined, context.now())
    return changed


async def excluded(context: Context, guild_id: int) -> list[int]:
    async with context.database.read() as connection:
        return await fair_tables.excluded(connection, guild_id)


async def scores_of(context: Context, guild_id: int, user_id: int) -> list[Score]:
    async with context.database.read_slowly() as connection:
        return await fair_tables.scores_of(connection, guild_id, user_id)


async def unlikely(context: Context, guild_id: int, most: int = 0) -> Unlikely:
    async with context.database.read_slowly() as connection:
        return Unlikely(*await fair_tables.unlikely(connection, guild_id, most))


def _score_meant(scores: list[Score], day: date | None, undo: bool) -> Score:
    if not scores:
        raise NotNow(phrase("They have no daily score in this server. Nothing was changed."))
    for score in scores:
        if score.day == day or (day is None and (score.struck or not undo)):
            return score
    if day is None:
        raise NotNow(phrase("None of their scores is struck. Nothing was changed."))
    raise NotNow(
        phrase(
            "They have no score for `{day}` in this server. Their latest is for `{latest}`.",
            day=day,
            latest=scores[0].day,
        )
    )
