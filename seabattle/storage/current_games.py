"""The game that each member last opened or played in each channel."""

from sqlalchemy import delete, exists, select

from seabattle.model import Place
from seabattle.storage.database import Connection, upsert
from seabattle.storage.tables import current_games, games


async def get(connection: Connection, user_id: int, place: Place) -> int | None:
    query = select(current_games.c.game_id).where(
        current_games.c.user_id == user_id, current_games.c.channel_id == place.channel_id
    )
    found: int | None = await connection.scalar(query)
    return found


async def put(connection: Connection, user_id: int, place: Place, game_id: int) -> None:
    await upsert(connection, current_games, user_id=user_id, game_id=game_id, **place._asdict())


async def forget_finished(connection: Connection) -> None:
    is_open = exists().where(games.c.id == current_games.c.game_id, games.c.ended_at.is_(None))
    await connection.execute(delete(current_games).where(~is_open))
