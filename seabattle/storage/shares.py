"""The channels that each result has been shared in."""

from sqlalchemy import ColumnElement, and_, delete, select, update

from seabattle.model import Place
from seabattle.storage.database import Connection, insert_once
from seabattle.storage.tables import shares


async def add(connection: Connection, user_id: int, game_id: int, place: Place) -> bool:
    """Record that a result was shared in a channel, and say whether this is the first time."""
    return await insert_once(
        connection, shares, user_id=user_id, game_id=game_id, **place._asdict()
    )


async def exists(connection: Connection, user_id: int, game_id: int, place: Place) -> bool:
    found = await connection.execute(select(shares).where(_is_share(user_id, game_id, place)))
    return found.first() is not None


async def remove(connection: Connection, user_id: int, game_id: int, place: Place) -> None:
    await connection.execute(delete(shares).where(_is_share(user_id, game_id, place)))


def _is_share(user_id: int, game_id: int, place: Place) -> ColumnElement[bool]:
    return and_(
        shares.c.user_id == user_id,
        shares.c.game_id == game_id,
        shares.c.channel_id == place.channel_id,
    )


async def set_message(
    connection: Connection, user_id: int, game_id: int, place: Place, message_id: int
) -> None:
    shared = update(shares).where(_is_share(user_id, game_id, place))
    await connection.execute(shared.values(message_id=message_id))
