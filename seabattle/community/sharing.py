"""Sharing a result: once in each channel."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from seabattle.language import phrase
from seabattle.model import Place, PlayerAction
from seabattle.model.refusals import NotNow
from seabattle.sessions.context import Context
from seabattle.sessions.session import Session
from seabattle.storage import shares


async def is_shared(context: Context, session: Session, place: Place) -> bool:
    async with context.database.read() as connection:
        return await shares.exists(connection, session.member.id, session.id, place)


@asynccontextmanager
async def sharing(context: Context, session: Session, place: Place) -> AsyncIterator[bool]:
    """Record a share, and give the block True if it is the first in this channel.

    If the block raises, the record is removed, so that the member may try again.
    """
    session.require(PlayerAction.SHARE)
    if session.view.winner != session.side:
        raise NotNow(phrase("A result can be shared once the whole fleet is sunk."))
    key = session.member.id, session.id, place
    async with context.database.write() as connection:
        is_first = await shares.add(connection, *key)
    try:
        yield is_first
    except Exception:
        if is_first:
            async with context.database.write() as connection:
                await shares.remove(connection, *key)
        raise


async def note_message(context: Context, session: Session, place: Place, message_id: int) -> None:
    """Note where a result was shared, so that deleting one's data can reach it."""
    async with context.database.write() as connection:
        await shares.set_message(connection, session.member.id, session.id, place, message_id)
