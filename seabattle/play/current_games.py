"""Storing the game that each member last opened or played in each channel."""

from collections.abc import Sequence
from datetime import datetime

from cachetools import LRUCache
from sqlalchemy import bindparam, delete, exists, select, update

from seabattle.db.database import Connection, upsert
from seabattle.model import NO_GUILD, Place
from seabattle.play.tables import current_games
from seabattle.play.tables import games as games_table
from seabattle.runtime import hooks
from seabattle.runtime.context import PerContext

TRAINING = 0
"""Stands for a member's training position, wherever the id of their current game would."""


ANY_CHANNEL = Place(NO_GUILD, 0)
"""Its row is the latest of the member's games that can be played from any channel."""
LAST_STORED = PerContext[LRUCache[int, tuple[int, int]]](lambda: LRUCache(10_000))
"""By member: the channel and game last stored as current, so that most taps store nothing."""


_CALL = (
    update(current_games)
    .where(current_games.c.user_id == bindparam("user"), current_games.c.in_doubt.is_(None))
    .where(current_games.c.channel_id == bindparam("channel"))
    .where(current_games.c.game_id != bindparam("caller"))
    .values(in_doubt=True)
)


async def get(connection: Connection, user_id: int, place: Place) -> int | None:
    return (await get_with_doubt(connection, user_id, place))[0]


async def get_with_doubt(
    connection: Connection, user_id: int, place: Place
) -> tuple[int | None, bool]:
    """The member's current game there, and whether another has called on them since."""
    query = select(current_games.c.game_id, current_games.c.in_doubt)
    row = (
        await connection.execute(query.filter_by(user_id=user_id, channel_id=place.channel_id))
    ).first()
    return (row.game_id, bool(row.in_doubt)) if row else (None, False)


async def put(connection: Connection, user_id: int, place: Place, game_id: int) -> None:
    row = {"user_id": user_id, "game_id": game_id, "in_doubt": None}
    await upsert(connection, current_games, **row, **place._asdict())


async def put_everywhere(
    connection: Connection, user_id: int, game_id: int, sparing: list[int]
) -> None:
    """Make a game current in each of the member's channels, except where one of `sparing` is."""
    await put(connection, user_id, ANY_CHANNEL, game_id)
    own = update(current_games).filter_by(user_id=user_id)
    await connection.execute(
        own.where(current_games.c.game_id.not_in(sparing)).values(game_id=game_id)
    )


async def pass_on(
    connection: Connection, old: int, new: int, user_ids: Sequence[int] | None = None
) -> None:
    """Make a new game current wherever an old one was: for these members, or for everyone."""
    statement = update(current_games).filter_by(game_id=old).values(game_id=new)
    if user_ids is not None:
        statement = statement.where(current_games.c.user_id.in_(user_ids))
    await connection.execute(statement)


async def note_call(connection: Connection, user_id: int, place: Place, caller: int) -> bool:
    """Note that a game is calling on a member. Returns whether that puts another in doubt."""
    values = {"user": user_id, "channel": place.channel_id, "caller": caller}
    return (await connection.execute(_CALL, values)).rowcount == 1


@hooks.TIDYING.listen
async def _forget_finished(connection: Connection, now: datetime) -> None:
    """Forget the current games of members who have none open, and so none to fire in by mistake."""
    has_none = (
        ~exists().where(player == current_games.c.user_id, games_table.c.ended_at.is_(None))
        for player in (games_table.c.player_0, games_table.c.player_1)
    )
    await connection.execute(
        delete(current_games).where(*has_none, current_games.c.game_id != TRAINING)
    )
