"""Storing the game of each member's latest action, and whether another has interrupted it since."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, delete, exists, select, update

from seabattle.db.database import Connection, upsert
from seabattle.model import Listing, Phase, Place
from seabattle.play.mode import find_mode
from seabattle.play.tables import current_games, games
from seabattle.runtime import hooks
from seabattle.runtime.context import Context

TRAINING = 0
"""Stands for a member's training position, wherever the id of a game would."""
NO_GAME = -1
ANYWHERE = 0
"""Stands for every channel, since some games can be played from any."""

_LATEST = select(current_games.c.game_id, current_games.c.interrupted_in).where(
    current_games.c.user_id == bindparam("user")
)
_INTERRUPT = (
    update(current_games)
    .where(
        current_games.c.user_id == bindparam("user"), current_games.c.game_id != bindparam("game")
    )
    .where(~current_games.c.interrupted_in.contains(bindparam("channel")))
    .values(interrupted_in=current_games.c.interrupted_in + bindparam("channel"))
)


class Latest(NamedTuple):
    game_id: int
    interrupted_in: frozenset[int]
    """The channels in which another of the member's games has had a turn, ping or end since."""

    def is_interrupted_in(self, place: Place) -> bool:
        return not self.interrupted_in.isdisjoint((place.channel_id, ANYWHERE))


async def latest(context: Context, user_id: int) -> Latest | None:
    row = await context.database.row_by_key(_LATEST, {"user": user_id})
    return (
        Latest(row["game_id"], frozenset(map(int, row["interrupted_in"].split()))) if row else None
    )


async def note_action(context: Context, user_id: int, game_id: int) -> None:
    """Record that a member has just acted in a game, or in `TRAINING`, on either front end."""
    if await latest(context, user_id) != (game_id, frozenset()):
        async with context.database.write() as connection:
            await upsert(
                connection, current_games, user_id=user_id, game_id=game_id, interrupted_in=""
            )


async def note_glance(context: Context, user_id: int, game_id: int) -> None:
    """Record that a page has opened a game, which interrupts any other.

    That is no action in the game opened, since a page in the background reopens games by itself.
    """
    last = await latest(context, user_id)
    if last and last.game_id != game_id and ANYWHERE not in last.interrupted_in:
        async with context.database.write() as connection:
            await interrupt(connection, [user_id], NO_GAME, ANYWHERE)


async def interrupt(
    connection: Connection, user_ids: Iterable[int], game_id: int, channel_id: int
) -> None:
    """Record that a game has had a turn, ping or end, for members whose latest was another."""
    rows = [
        {"user": one, "game": game_id, "channel": f" {channel_id} "}
        for one in sorted(set(user_ids))
    ]
    if rows:
        await connection.execute(_INTERRUPT, rows)


async def interrupt_for(connection: Connection, game: Listing) -> None:
    """Like `interrupt`, for a game's own players. A challenge cannot be fired in, so does not."""
    if game.phase != Phase.OFFERED:
        channel_id = ANYWHERE if find_mode(game.mode).follows_player else game.channel_id
        await interrupt(
            connection, filter(None, (game.player_0, game.player_1)), game.id, channel_id
        )


async def pass_on(connection: Connection, old: int, new: int) -> None:
    """Have everyone whose latest action was in one game carry on in the game that continues it."""
    await connection.execute(update(current_games).filter_by(game_id=old).values(game_id=new))


@hooks.TIDYING.listen
async def _forget_finished(connection: Connection, now: datetime) -> None:
    """Forget the latest game of members who have no unfinished one."""
    row = current_games.c
    has_none = (
        ~exists().where(is_theirs, games.c.ended_at.is_(None))
        for is_theirs in (
            games.c.player_0 == row.user_id,
            games.c.player_1 == row.user_id,
            games.c.id == row.game_id,
        )
    )
    await connection.execute(delete(current_games).where(*has_none, row.game_id != TRAINING))
