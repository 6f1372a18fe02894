"""All that is stored on a member, without other people's ids or any hidden fleet."""

import json
from collections.abc import AsyncIterator
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import or_, select

from seabattle.db.database import Connection
from seabattle.db.tables import MemberData, tables_with
from seabattle.play.mode import find_mode
from seabattle.play.tables import games
from seabattle.runtime.context import Context
from seabattle.runtime.queues import JobQueue

FILE_NAME = "seabattle-data"
LARGEST_PLAIN_FILE = 4_000_000
"""The largest export, in bytes, that is sent unzipped."""

_GAMES_AT_A_TIME = 100
# Listed, so that a column added later stays out of exports until someone has thought about it.
_SHARED_COLUMNS = (
    *("id", "mode", "phase", "guild_id", "channel_id", "message_id", "rule_set", "touching"),
    *("extra_shot", "level", "pace", "rated", "day", "first_side", "shots", "hints", "winner"),
    *("ending", "created_at", "started_at", "ended_at", "deadline", "place_kind", "salvo"),
    *("private", "language", "round_of", "event_id"),
)
_OWN_COLUMNS = ("name", "rating", "change", "picks", "accuracy", "costliest", "remark", "career")
_PLACE_COLUMNS = ("guild_id", "channel_id", "place_kind", "language")

EXPORT_QUEUE = JobQueue(most=4, most_each=1)
"""For a member's data and a server's tables alike."""


async def export_file(context: Context, user_id: int) -> tuple[str, bytes]:
    """A member's data, as a file's name and content. It is zipped as it goes, to save memory."""
    name, packed = f"{FILE_NAME}.json", BytesIO()
    async with EXPORT_QUEUE.slot(context, user_id):
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive, archive.open(name, "w") as file:
            async for piece in json_pieces(context, user_id):
                await context.analysis_workers.run(file.write, piece.encode())
    with ZipFile(packed) as archive:
        if archive.getinfo(name).file_size <= LARGEST_PLAIN_FILE:
            return name, archive.read(name)
    return f"{FILE_NAME}.zip", packed.getvalue()


async def json_pieces(context: Context, user_id: int) -> AsyncIterator[str]:
    """Yield one JSON object in pieces: a list for each table, then the games, one to a line."""
    async with context.database.read_slowly() as connection:
        rows = {"user_id": user_id, **await _rows_but_games(connection, user_id)}
        ids = await _game_ids(connection, user_id)
    yield json.dumps(rows, default=str, indent=1).removesuffix("\n}") + ',\n "games": ['
    separator = ""
    for start in range(0, len(ids), _GAMES_AT_A_TIME):
        async with context.database.read_slowly() as connection:
            games = await _game_rows(connection, ids[start : start + _GAMES_AT_A_TIME])
        if lines := await context.analysis_workers.run(_game_lines, games, user_id):
            yield separator + lines
            separator = ","
    yield "\n ]\n}\n"


def own_part(row: dict[str, Any], user_id: int) -> dict[str, Any]:
    side = 0 if row["player_0"] == user_id else 1
    part = {name: row[name] for name in _SHARED_COLUMNS}
    part |= {"side": side} | {name: row[f"{name}_{side}"] for name in _OWN_COLUMNS}
    if side == 1 and row["second_place_kind"]:  # The game's own place is their opponent's.
        part |= {name: row[f"second_{name}"] for name in _PLACE_COLUMNS}
    # A walkover has a winner, but shows no fleet.
    has_result = row["winner"] is not None and bool(row["shots"])
    for shown in find_mode(row["mode"]).fleets_to_export(
        side, is_over=row["ended_at"] is not None, has_result=has_result
    ):
        part["fleet" if shown == side else "enemy_fleet"] = row[f"fleet_{shown}"]
    return part


async def _rows_but_games(connection: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    return {
        rows.name: [
            row._asdict()
            for row in await connection.execute(select(rows).filter_by(user_id=user_id))
        ]
        for rows in tables_with(MemberData.OWN_ROWS, MemberData.OWN_ROWS_KEPT, MemberData.RESULTS)
    }


async def _game_ids(connection: Connection, user_id: int) -> list[int]:
    seated = or_(games.c.player_0 == user_id, games.c.player_1 == user_id)
    return sorted(await connection.scalars(select(games.c.id).where(seated)))


async def _game_rows(connection: Connection, ids: list[int]) -> list[dict[str, Any]]:
    """These games' raw rows, which still hold opponents' secrets."""
    query = select(games).where(games.c.id.in_(ids)).order_by(games.c.id)
    return [row._asdict() for row in await connection.execute(query)]


def _game_lines(rows: list[dict[str, Any]], user_id: int) -> str:
    own = (row for row in rows if user_id in (row["player_0"], row["player_1"]))
    return ",".join(f"\n  {json.dumps(own_part(row, user_id), default=str)}" for row in own)
