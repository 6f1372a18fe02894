"""The game that each member last opened or played in each channel."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, exists, select, update

from seabattle.model import NO_GUILD, Place
from seabattle.storage.database import Connection, upsert
from seabattle.storage.tables import current_games, games

ANY_CHANNEL = Place(NO_GUILD, 0)
"""Its row is the latest of the member's games that can be played from any channel."""

_TRAINING = 0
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


async def pass_on(connection: Connection, user_ids: Sequence[int], old: int, new: int) -> None:
    """Make a new game current for these members wherever the old one was."""
    theirs = update(current_games).where(current_games.c.user_id.in_(user_ids))
    await connection.execute(theirs.filter_by(game_id=old).values(game_id=new))


async def note_call(connection: Connection, user_id: int, place: Place, caller: int) -> bool:
    """Note that a game is calling on a member. Returns whether that puts another in doubt."""
    values = {"user": user_id, "channel": place.channel_id, "caller": caller}
    return (await connection.execute(_CALL, values)).rowcount == 1


async def forget_finished(connection: Connection) -> None:
    """Forget the current games of members who have none open, and so none to fire in by mistake."""
    has_none = (
        ~exists().where(player == current_games.c.user_id, games.c.ended_at.is_(None))
        for player in (games.c.player_0, games.c.player_1)
    )
    await connection.execute(
        delete(current_games).where(*has_none, current_games.c.game_id != _TRAINING)
    )
