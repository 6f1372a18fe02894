"""The fleet of the day, and its par."""

import hmac
from datetime import date
from random import Random

from seabattle.ai.simulation import mean_shots
from seabattle.engine import CLASSIC, Fleet, Level, format_fleet, parse_fleet, random_fleet
from seabattle.sessions.context import Context
from seabattle.storage import dailies
from seabattle.storage.dailies import StoredPuzzle
from seabattle.times.days import ONE_DAY, Puzzle

PAR_SEEDS = 8


def spent_mark(context: Context, day: date, user_id: int) -> str:
    """A keyed hash that shows a member has played a day's daily, without storing their id."""
    return hmac.new(context.secret, f"spent:{day}:{user_id}".encode(), "sha256").hexdigest()


async def puzzle_for(context: Context, day: date) -> Puzzle:
    return Puzzle(day, round((await _stored(context, day)).par))


async def fleet_for(context: Context, day: date) -> Fleet:
    return parse_fleet((await _stored(context, day)).fleet, CLASSIC)


async def make_in_advance(context: Context) -> None:
    """Make today's and tomorrow's puzzles by UTC, so that nobody in any zone waits for one."""
    today = context.now().date()
    for day in (today, today + ONE_DAY):
        await _stored(context, day)


async def _stored(context: Context, day: date) -> StoredPuzzle:
    """A day's puzzle, made when first asked for and then stored, so that no upgrade changes it."""
    while (stored := await _read(context, day)) is None:
        async with context.making_puzzle:
            if await _read(context, day) is None:
                made = await context.analysis_workers.run(_make, context.secret, day)
                async with context.database.write() as connection:
                    await dailies.add_puzzle(connection, day, made)
    return stored


async def _read(context: Context, day: date) -> StoredPuzzle | None:
    async with context.database.read() as connection:
        return await dailies.puzzle(connection, day)


def _make(secret: bytes, day: date) -> StoredPuzzle:
    fleet = random_fleet(CLASSIC, Random(hmac.digest(secret, f"fleet:{day}".encode(), "sha256")))
    # Par is public, so its seeds are secret too: known ones would let it rule fleets out.
    seeds = [
        hmac.digest(secret, f"par:{day}:{n}".encode(), "sha256").hex() for n in range(PAR_SEEDS)
    ]
    return StoredPuzzle(format_fleet(fleet), mean_shots(Level.EXPERT, CLASSIC, fleet, seeds))
