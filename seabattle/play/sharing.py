"""Sharing a result: once in each channel."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import ColumnElement, and_, delete, select

from seabattle.db.database import Connection, insert_once
from seabattle.language import phrase
from seabattle.model import Place, PlayerAction
from seabattle.model.refusals import NotNow
from seabattle.play.session import Session
from seabattle.play.tables import shares
from seabattle.posts import named_messages
from seabattle.runtime.context import Context


async def is_shared(context: Context, session: Session, place: Place) -> bool:
    async with context.database.read() as connection:
        return await _exists(connection, session.member.id, session.id, place)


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
    key = session.member.id, session.id, place
    async with context.database.write() as connection:
        is_first = await _add(connection, *key)
    try:
        yield is_first
    except Exception:
        if is_first:
            async with context.database.write() as connection:
                await _remove(connection, *key)
        raise


async def note_message(context: Context, session: Session, place: Place, message_id: int) -> None:
    """Note where a result was shared, so that deleting one's data can reach it."""
    async with context.database.write() as connection:
        await named_messages.note(connection, place, message_id, {session.member.id})


async def _add(connection: Connection, user_id: int, game_id: int, place: Place) -> bool:
    """Record that a result was shared in a channel, and say whether this is the first time."""
    return await insert_once(
        connection, shares, user_id=user_id, game_id=game_id, **place._asdict()
    )


async def _exists(connection: Connection, user_id: int, game_id: int, place: Place) -> bool:
    found = await connection.execute(select(shares).where(_is_share(user_id, game_id, place)))
    return found.first() is not None


async def _remove(connection: Connection, user_id: int, game_id: int, place: Place) -> None:
    await connection.execute(delete(shares).where(_is_share(user_id, game_id, place)))


def _is_share(user_id: int, game_id: int, place: Place) -> ColumnElement[bool]:
    return and_(
        shares.c.user_id == user_id,
        shares.c.game_id == game_id,
        shares.c.channel_id == place.channel_id,
    )
