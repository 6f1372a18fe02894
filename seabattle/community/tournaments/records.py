"""Reading a tournament, and noting when it next needs attention."""

from typing import Any

from seabattle.language import phrase
from seabattle.model.refusals import NoGame
from seabattle.model.tournaments import Tournament
from seabattle.sessions.context import Context
from seabattle.storage import tournaments
from seabattle.storage.database import Connection


async def load(context: Context, tournament_id: int) -> Tournament:
    async with context.database.read() as connection:
        return await load_in(connection, tournament_id)


async def load_in(connection: Connection, tournament_id: int) -> Tournament:
    tournament = await tournaments.load(connection, tournament_id)
    if tournament is None:
        raise NoGame(phrase("That tournament is no longer stored."))
    return tournament


async def note(context: Context, tournament_id: int, **values: Any) -> None:
    """Write bookkeeping, such as when it is next due."""
    async with context.database.write() as connection:
        await tournaments.note(connection, tournament_id, **values)
