"""Set phrases that a player can send to their opponent. There is no free text."""

import math
from dataclasses import replace
from datetime import timedelta

from seabattle.language import phrase, plural_phrase
from seabattle.members import blocks
from seabattle.model import PlayerAction, Remark
from seabattle.model.match import Match
from seabattle.model.refusals import NotNow, Outdated
from seabattle.play import battles, matches
from seabattle.runtime.context import Context

PHRASES = {
    "luck": phrase("Good luck"),
    "shot": phrase("Nice shot"),
    "hidden": phrase("Well hidden"),
    "close": phrase("So close"),
    "game": phrase("Good game"),
    "thanks": phrase("Thanks"),
}
"""By the names that are stored, and that posted buttons hold."""

BETWEEN_REMARKS = timedelta(seconds=20)
OPEN_AFTER_THE_END = timedelta(days=7)


async def say(context: Context, match: Match, side: int, name: str) -> Match:
    """Send a phrase, which takes the place of the side's last. It pings nobody."""
    battles.require_action(match, PlayerAction.REMARK)
    if name not in PHRASES:
        raise Outdated
    now, seat = context.now(), match.seats[side]
    is_long_over = match.ended_at and now - match.ended_at > OPEN_AFTER_THE_END
    if len(match.players) < 2 or not match.started_at or is_long_over:
        raise NotNow(phrase("Nobody is there to hear it."))
    left = (seat.remark.said_at + BETWEEN_REMARKS - now).total_seconds() if seat.remark else 0
    if 0 < left <= BETWEEN_REMARKS.total_seconds():
        raise NotNow(
            plural_phrase(
                "You can say something again in {count} second.",
                "You can say something again in {count} seconds.",
                math.ceil(left),
            )
        )
    async with context.database.read() as connection:
        if await blocks.keeps_apart(context, connection, *match.players):
            return match  # The speaker is not told, since that would reveal the block.
    after = match.with_seat(side, replace(seat, remark=Remark(name, match.shots_fired, now)))
    return await matches.commit(context, match, after)
