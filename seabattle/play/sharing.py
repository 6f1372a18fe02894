"""Sharing a result: once in each channel."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import delete, select

from seabattle.db.database import insert_once
from seabattle.language import phrase
from seabattle.model import Place, PlayerAction
from seabattle.model.refusals import NotNow
from seabattle.play.session import Session
from seabattle.play.tables import shares
from seabattle.runtime.context import Context


async def is_shared(context: Context, session: Session, place: Place) -> bool:
    async with context.database.read() as connection:
        found = await connection.execute(select(shares).filter_by(**_key(session, place)))
        return found.first() is not None


def require_win(session: Session) -> None:
    """Refuse a game that the member has not won, or whose mode has no Share."""
    session.require(PlayerAction.SHARE)
    if session.view.winner != session.side:
        raise NotNow(phrase("A result can be shared once the whole fleet is sunk."))


@asynccontextmanager
async def sharing(context: Context, session: Session, place: Place) -> AsyncIterator[bool]:
    """Record a share, and give the block True if it is the first in this channel.

    If the block raises, the record is removed, so that the member may try again.
    """
    require_win(session)
    key = _key(session, place)
    async with context.database.write() as connection:
        is_first = await insert_once(connection, shares, **key, guild_id=place.guild_id)
    try:
        yield is_first
    except Exception:
        if is_first:
            async with context.database.write() as connection:
                await connection.execute(delete(shares).filter_by(**key))
        raise


def _key(session: Session, place: Place) -> dict[str, int]:
    return {"user_id": session.member.id, "game_id": session.id, "channel_id": place.channel_id}
