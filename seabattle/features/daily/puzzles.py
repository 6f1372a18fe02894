"""The fleet of the day, its rule set and its par."""

import asyncio
import hmac
from calendar import MONDAY, SATURDAY, WEDNESDAY
from datetime import date
from random import Random
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, select

from seabattle.ai import fair_fleet
from seabattle.ai.simulation import mean_shots
from seabattle.db.database import Connection, insert_once
from seabattle.engine import (
    CLASSIC,
    SONAR,
    Fleet,
    Level,
    Rules,
    RuleSet,
    format_fleet,
    parse_fleet,
    random_fleet,
    rules_for,
)
from seabattle.features.daily.tables import puzzles
from seabattle.runtime.context import Context, PerContext
from seabattle.runtime.jobs import JOBS, hourly
from seabattle.times.days import ONE_DAY, Puzzle

PAR_SEEDS = 8
SONAR_PAR = sum(kind.length for kind in SONAR.ships)
"""A fair fleet can be sunk without a miss."""

USUAL_SONAR_DAYS = frozenset({MONDAY, WEDNESDAY, SATURDAY})
SONAR_DAYS = PerContext(lambda: USUAL_SONAR_DAYS)
"""The days of the week whose daily is a Sonar, as the host has set them."""

_SONAR_LEVELS = (*[Level.EASY] * 2, *[Level.MEDIUM] * 3, *[Level.HARD] * 2)
_MAKING = PerContext(asyncio.Lock)


class StoredPuzzle(NamedTuple):
    fleet: str
    par: float
    rule_set: str = RuleSet.CLASSIC.value


async def puzzle_for(context: Context, day: date) -> Puzzle:
    stored = await _stored(context, day)
    return Puzzle(day, round(stored.par), RuleSet(stored.rule_set))


async def fleet_for(context: Context, day: date) -> tuple[Rules, Fleet]:
    stored = await _stored(context, day)
    rules = rules_for(RuleSet(stored.rule_set))
    return rules, parse_fleet(stored.fleet, rules)


def planned_rule_set(context: Context, day: date) -> RuleSet:
    """The rule set for a date that has no puzzle yet. One that has keeps its own."""
    return RuleSet.SONAR if day.weekday() in SONAR_DAYS.of(context) else RuleSet.CLASSIC


async def rule_set_on(context: Context, connection: Connection, day: date) -> RuleSet:
    """A date's rule set, without making its puzzle."""
    stored = await load(connection, day)
    return RuleSet(stored.rule_set) if stored else planned_rule_set(context, day)


def sonar_level(day: date) -> Level:
    """How hard a date's Sonar is. It gets harder through the week."""
    return _SONAR_LEVELS[day.weekday()]


def is_sonar(day: date | ColumnElement[date]) -> ColumnElement[bool]:
    """A condition that a date's daily is a Sonar."""
    return exists().where(puzzles.c.day == day, puzzles.c.rule_set == RuleSet.SONAR.value)


async def make_in_advance(context: Context) -> None:
    """Make today's and tomorrow's puzzles by UTC, so that nobody in any zone waits for one."""
    today = context.now().date()
    for day in (today, today + ONE_DAY):
        await _stored(context, day)


async def load(connection: Connection, day: date) -> StoredPuzzle | None:
    query = select(*puzzles.c[StoredPuzzle._fields]).where(puzzles.c.day == day)
    row = (await connection.execute(query)).first()
    return StoredPuzzle(*row) if row else None


async def par_of(connection: Connection, day: date) -> int | None:
    stored = await load(connection, day)
    return round(stored.par) if stored else None


async def between(
    connection: Connection, first: date = date.min, last: date = date.max
) -> dict[date, Puzzle]:
    """The puzzles that have been made for these dates."""
    query = select(*puzzles.c["day", "par", "rule_set"]).where(puzzles.c.day.between(first, last))
    rows = await connection.execute(query)
    return {day: Puzzle(day, round(par), RuleSet(rule_set)) for day, par, rule_set in rows}


async def add_puzzle(connection: Connection, day: date, made: StoredPuzzle) -> None:
    await insert_once(connection, puzzles, day=day, **made._asdict())


async def _stored(context: Context, day: date) -> StoredPuzzle:
    """A day's puzzle, made when first asked for and then stored, so that no upgrade changes it."""
    while (stored := await _read(context, day)) is None:
        async with _MAKING.of(context):
            if await _read(context, day) is None:
                rule_set = planned_rule_set(context, day)
                made = await context.analysis_workers.run(make, context.secret, day, rule_set)
                async with context.database.write() as connection:
                    await add_puzzle(connection, day, made)
    return stored


async def _read(context: Context, day: date) -> StoredPuzzle | None:
    async with context.database.read() as connection:
        return await load(connection, day)


def make(secret: bytes, day: date, rule_set: RuleSet) -> StoredPuzzle:
    rng = Random(hmac.digest(secret, f"fleet:{day}".encode(), "sha256"))
    if rule_set is RuleSet.SONAR:
        fleet = fair_fleet(rng, sonar_level(day))
        return StoredPuzzle(format_fleet(fleet), SONAR_PAR, rule_set.value)
    fleet = random_fleet(CLASSIC, rng)
    # Par is public, so its seeds are secret too: known ones would let it rule fleets out.
    seeds = [
        hmac.digest(secret, f"par:{day}:{n}".encode(), "sha256").hex() for n in range(PAR_SEEDS)
    ]
    return StoredPuzzle(format_fleet(fleet), mean_shots(Level.EXPERT, CLASSIC, fleet, seeds))


# Delayed, since the bot is busy enough just after a start.
JOBS.append(hourly("next puzzle", make_in_advance, first_after=300))
