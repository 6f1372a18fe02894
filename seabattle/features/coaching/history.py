"""Storing what has been worked out about each side's shots in a finished game.

The figures are columns of the game's own row, so they are deleted whenever it is.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, func, select, true, update

from seabattle.db.database import Connection
from seabattle.db.due import is_served
from seabattle.model import ANONYMOUS, Ending, Shards
from seabattle.play.games import newest_ended
from seabattle.play.mode import modes_where
from seabattle.play.tables import games

FEWEST_SHOTS = 20
"""A game that was given up counts only after this many shots in all: any opening scores well."""

_SHOTS = func.length(games.c.shots) - func.length(func.replace(games.c.shots, " ", "")) + 1
_IS_LONG_ENOUGH = (games.c.ending == Ending.SUNK.value) | (_SHOTS >= FEWEST_SHOTS)
_HAS_RESULT = games.c.winner.is_not(None)
_TO_JUDGE = and_(_HAS_RESULT, games.c.judged.is_(None))


class Judged(NamedTuple):
    """One member's side of a finished game, with its accuracy."""

    game_id: int
    side: int
    ended_at: datetime
    rule_set: str
    is_hunt: bool
    """Whether nobody fired back."""
    accuracy: float
    costliest: tuple[int, ...]
    """The worst shots not yet used in training, each as the number of shots before it."""


async def with_accuracy(connection: Connection, user_id: int, most: int) -> list[Judged]:
    """A member's latest games that have an accuracy, and were long enough for it to count."""
    return await _judged(connection, user_id, "accuracy", most, _IS_LONG_ENOUGH)


async def with_costliest(connection: Connection, user_id: int, most: int) -> list[Judged]:
    return await _judged(connection, user_id, "costliest", most, true())


async def newest_to_judge(connection: Connection, shards: Shards) -> int | None:
    query = select(games.c.id).where(_TO_JUDGE, is_served(games, shards))
    found: int | None = await connection.scalar(query.order_by(games.c.ended_at.desc()).limit(1))
    return found


async def newest_to_judge_of(connection: Connection, user_id: int) -> int | None:
    is_own = games.c.mode.not_in(modes_where(lambda mode: mode.shares_device))
    wanted = [and_(_TO_JUDGE, is_own, games.c[f"accuracy_{side}"].is_(None)) for side in (0, 1)]
    rows = await newest_ended(connection, user_id, wanted, 1)
    return int(rows[0].id) if rows else None


async def sides_with_accuracy(connection: Connection, match_id: int) -> set[int]:
    query = select(games.c.accuracy_0, games.c.accuracy_1).where(games.c.id == match_id)
    row = (await connection.execute(query)).first() or ()
    return {side for side, accuracy in enumerate(row) if accuracy is not None}


async def save_accuracy(
    connection: Connection, match_id: int, side: int, accuracy: float, costliest: Sequence[int]
) -> None:
    """Store a side's accuracy, unless it has one or its member has deleted their data."""
    await connection.execute(
        update(games)
        .where(_still_seated(match_id, side), games.c[f"accuracy_{side}"].is_(None))
        .values({f"accuracy_{side}": accuracy, f"costliest_{side}": _as_text(costliest)})
    )


async def save_costliest(connection: Connection, judged: Judged) -> None:
    await connection.execute(
        update(games)
        .where(_still_seated(judged.game_id, judged.side))
        .values({f"costliest_{judged.side}": _as_text(judged.costliest)})
    )


def _as_text(costliest: Sequence[int]) -> str | None:
    return " ".join(map(str, costliest)) or None


def _still_seated(match_id: int, side: int) -> ColumnElement[bool]:
    return and_(games.c.id == match_id, games.c[f"player_{side}"] != ANONYMOUS)


async def _judged(
    connection: Connection, user_id: int, having: str, most: int, which: ColumnElement[bool]
) -> list[Judged]:
    wanted = [games.c[f"{having}_{side}"].is_not(None) & which for side in (0, 1)]
    return [
        Judged(
            game_id=row.id,
            side=row.side,
            ended_at=row.ended_at,
            rule_set=row.rule_set,
            is_hunt=bool(row.is_hunt),
            accuracy=row.accuracy,
            costliest=tuple(map(int, (row.costliest or "").split())),
        )
        for row in await newest_ended(connection, user_id, wanted, most)
    ]
