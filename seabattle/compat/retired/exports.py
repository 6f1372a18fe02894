from typing import Any

from seabattle.community.exports import own_part
from seabattle.sessions.context import Context
from seabattle.storage import personal
from seabattle.storage.database import Connection


async def member_rows(connection: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    ids, games = await personal.game_ids(connection, user_id), []
    for start in range(0, len(ids), 500):
        games += await personal.game_rows(connection, ids[start : start + 500])
    return {**await personal.rows_but_games(connection, user_id), "games": games}


async def export(context: Context, user_id: int) -> dict[str, Any]:
    async with context.database.read_slowly() as connection:
        rows = await member_rows(connection, user_id)
    return {"user_id": user_id, **rows, "games": [own_part(row, user_id) for row in rows["games"]]}
