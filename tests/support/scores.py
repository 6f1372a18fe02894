"""Daily scores written straight to the database, for tests of the core."""

from datetime import date

from seabattle.features.daily import daily_scores, puzzles
from seabattle.features.daily.puzzles import StoredPuzzle
from seabattle.features.daily.seasons import Season, Span
from seabattle.members import names
from tests.support.stopped_clock import (
    HERE,
)

SERVER = HERE.guild_id
APRIL, MAY = Season(Span.MONTH, date(2026, 4, 1)), Season(Span.MONTH, date(2026, 5, 1))


async def score(context, day, shots_by_member):
    async with context.database.write() as connection:
        await puzzles.add_puzzle(connection, day, StoredPuzzle("", 40))
        for member, shots in shots_by_member.items():
            await names.remember_in(connection, HERE, member)
            await daily_scores.add_score(connection, SERVER, day, member.id, shots, 60)
