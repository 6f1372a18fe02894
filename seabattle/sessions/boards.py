"""Keeping track of each game's public messages, so that none is left out of date."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from seabattle.model import Notice, Place
from seabattle.model.match import Match
from seabattle.sessions.context import Context
from seabattle.storage import games


async def set_board(context: Context, match: Match, message_id: int) -> Match:
    async with context.database.write() as connection:
        await games.note(connection, match.id, message_id=message_id)
    return replace(match, message_id=message_id)


async def set_place(context: Context, match: Match, place: Place) -> Match:
    """Store a new kind for the game's channel, after the bot has joined or left its server."""
    async with context.database.write() as connection:
        await games.note(connection, match.id, place_kind=place.kind.value)
    return replace(match, place=place)


async def set_uncovered(context: Context, match: Match, uncovered: bool) -> Match:
    async with context.database.write() as connection:
        await games.note(connection, match.id, uncovered=uncovered)
    return replace(match, uncovered=uncovered)


async def set_ping(
    context: Context, match: Match, message_id: int | None, owing: Notice | None = None
) -> None:
    """Store the ping's message, for the next to replace. `owing` is a notice still to be sent."""
    async with context.database.write() as connection:
        await games.note(connection, match.id, notice=owing and owing.value, ping_id=message_id)


async def mark_shown(context: Context, redraws: Mapping[int, datetime]) -> None:
    """Cancel the redraws of boards that are up to date.

    This is done in batches, so that a shot costs one commit. If a batch is lost, its boards are
    just redrawn.
    """
    if redraws:
        async with context.database.write() as connection:
            await games.mark_shown(connection, redraws)


async def ask_for_redraw(context: Context, match_id: int) -> None:
    async with context.database.write() as connection:
        await games.note(connection, match_id, redraw_at=context.now())
