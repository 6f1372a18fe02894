"""Values that a running bot stores about its installation, and its count of open games."""

from seabattle.db import installation
from seabattle.play import games
from seabattle.runtime.context import Context


async def recall(context: Context, key: str) -> str | None:
    async with context.database.read() as connection:
        return await installation.get(connection, key)


async def keep(context: Context, key: str, value: str) -> None:
    async with context.database.write() as connection:
        await installation.put(connection, key, value)


async def count_open_games(context: Context) -> int:
    async with context.database.read() as connection:
        return await games.count_open(connection)
