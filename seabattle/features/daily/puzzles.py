"""The fleet of the day, and its par."""

import asyncio
import hmac
from datetime import date
from random import Random
from typing import NamedTuple

from sqlalchemy import select

from seabattle.ai.simulation import mean_shots
from seabattle.db.database import Connection, insert_once
from seabattle.engine import CLASSIC, Fleet, Level, format_fleet, parse_fleet, random_fleet
from seabattle.features.daily.tables import puzzles
from seabattle.runtime.context import Context, PerContext
from seabattle.runtime.jobs import JOBS, hourly
from seabattle.times.days import ONE_DAY, Puzzle

PAR_SEEDS = 8
_MAKING = PerContext(asyncio.Lock)


class StoredPuzzle(NamedTuple):
    fleet: str
    par: float


async def puzzle_for(context: Context, day: date) -> Puzzle:
    return Puzzle(day, round((await _stored(context, day)).par))


async def fleet_for(context: Context, day: date) -> Fleet:
    return parse_fleet((await _stored(context, day)).fleet, CLASSIC)


async def make_in_advance(context: Context) -> None:
    """Make today's and tomorrow's puzzles by UTC, so that nobody in any zone waits for one."""
    today = context.now().date()
    for day in (today, today + ONE_DAY):
        await _stored(context, day)


async def load(connection: Connection, day: date) -> StoredPuzzle | None:
    query = select(puzzles.c.fleet, puzzles.c.par).where(puzzles.c.day == day)
    row = (await connection.execute(query)).first()
    return StoredPuzzle(*row) if row else None


async def pars(connection: Connection) -> dict[date, int]:
    rows = await connection.execute(select(puzzles.c.day, puzzles.c.par))
    return {day: round(par) for day, par in rows}


async def add_puzzle(connection: Connection, day: date, made: StoredPuzzle) -> None:
    await insert_once(connection, puzzles, day=day, **made._asdict())


async def _stored(context: Context, day: date) -> StoredPuzzle:
    """A day's puzzle, made when first asked for and then stored, so that no upgrade changes it."""
    while (stored := await _read(context, day)) is None:
        async with _MAKING.of(context):
            if await _read(context, day) is None:
                made = await context.analysis_workers.run(_make, context.secret, day)
                async with context.database.write() as connection:
                    await add_puzzle(connection, day, made)
    return stored


async def _read(context: Context, day: date) -> StoredPuzzle | None:
    async with context.database.read() as connection:
        return await load(connection, day)


def _make(secret: bytes, day: date) -> StoredPuzzle:
    fleet = random_fleet(CLASSIC, Random(hmac.digest(secret, f"fleet:{day}".encode(), "sha256")))
    # Par is public, so its seeds are secret too: known ones would let it rule fleets out.
    seeds = [
        hmac.digest(secret, f"par:{day}:{n}".encode(), "sha256").hex() for n in range(PAR_SEEDS)
    ]
    return StoredPuzzle(format_fleet(fleet), mean_shots(Level.EXPERT, CLASSIC, fleet, seeds))


# Delayed, since the bot is busy enough just after a start.
JOBS.append(hourly("next puzzle", make_in_advance, first_after=300))
