"""Storing each member's career, and adding finished games to it.

A member with no stored career has one counted from their stored games when it is first needed.
"""

import json
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import Integer, Text, select, union_all

from seabattle.db.database import Connection, upsert
from seabattle.db.tables import MemberData, key, required, table
from seabattle.features.career import feats, medals
from seabattle.features.daily.tables import streaks
from seabattle.model import CareerGain, UnreadableGame
from seabattle.model.feats import Feat
from seabattle.model.match import Match
from seabattle.play import games, matches
from seabattle.play.tables import games as games_table
from seabattle.runtime.context import Context

careers = table(
    "careers",
    key("user_id"),
    required("points", Integer),
    required("feats", Text),  # JSON, with the count of each `Feat`.
    member_data=MemberData.OWN_ROWS,
)

_GAMES_AT_A_TIME = 20


@dataclass
class Career:
    points: int = 0
    feats: Counter[str] = field(default_factory=Counter)


async def career_of(context: Context, user_id: int) -> Career:
    """A member's career. Counting it for the first time holds up nobody else."""
    async with context.database.read() as connection:
        if career := await _load(connection, user_id):
            return career
        game_ids = await _finished_games(connection, user_id)
    career = Career()
    for start in range(0, len(game_ids), _GAMES_AT_A_TIME):
        async with context.database.read_slowly() as connection:
            await _add_games(
                connection, career, user_id, game_ids[start : start + _GAMES_AT_A_TIME]
            )
    async with context.database.write([user_id]) as connection:
        now_stored = await _finished_games(connection, user_id)
        if set(now_stored) != set(game_ids) or await _load(connection, user_id):
            return await _load_or_count(connection, user_id)  # They have played or left meanwhile.
        await _note_streak(connection, career, user_id)
        if game_ids:  # Looking at someone stores nothing about them.
            await _save(connection, user_id, career)
    return career


@matches.GAME_ABOUT_TO_BE_WON.listen
async def _count_beforehand(context: Context, match: Match) -> None:
    """Count long histories before the transaction that ends a game, in which others would wait."""
    for user_id in feats.sides_with_careers(match):
        await career_of(context, user_id)


@matches.GAME_WON.listen
async def _add_result(connection: Connection, match: Match) -> dict[int, CareerGain]:
    gains = {}
    for user_id, side in feats.sides_with_careers(match).items():
        if points := feats.points_for(match, side):
            career = await _load_or_count(connection, user_id)
            held = medals.earned(career.feats)
            await _add_game(connection, career, match, side)
            await _note_streak(connection, career, user_id)
            await _save(connection, user_id, career)
            new = (one.name for one in medals.earned(career.feats) if one not in held)
            gains[side] = CareerGain(points, career.points, tuple(new))
    return gains


async def _load_or_count(connection: Connection, user_id: int) -> Career:
    if career := await _load(connection, user_id):
        return career
    career = Career()
    await _add_games(connection, career, user_id, await _finished_games(connection, user_id))
    await _note_streak(connection, career, user_id)
    return career


async def _add_games(
    connection: Connection, career: Career, user_id: int, game_ids: Collection[int]
) -> None:
    for game_id in game_ids:
        with suppress(UnreadableGame):
            match = await games.load(connection, game_id)
            if match and (side := feats.sides_with_careers(match).get(user_id)) is not None:
                await _add_game(connection, career, match, side)


async def _add_game(connection: Connection, career: Career, match: Match, side: int) -> None:
    career.points += feats.points_for(match, side)
    career.feats.update(await feats.feats_in(connection, match, side))


async def _note_streak(connection: Connection, career: Career, user_id: int) -> None:
    if best := await connection.scalar(select(streaks.c.best_streak).filter_by(user_id=user_id)):
        career.feats[Feat.STREAK] = best


async def _finished_games(connection: Connection, user_id: int) -> list[int]:
    rows = games_table.c
    seats = (
        select(rows.id).where(games.seated_in_ended(user_id, side), rows.winner.is_not(None))
        for side in (0, 1)
    )
    return list(await connection.scalars(union_all(*seats)))


async def _load(connection: Connection, user_id: int) -> Career | None:
    query = select(careers.c.points, careers.c.feats).filter_by(user_id=user_id)
    row = (await connection.execute(query)).first()
    return Career(row.points, Counter(json.loads(row.feats))) if row else None


async def _save(connection: Connection, user_id: int, career: Career) -> None:
    await upsert(
        connection, careers, user_id=user_id, points=career.points, feats=json.dumps(career.feats)
    )
