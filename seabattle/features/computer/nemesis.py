"""Nemesis's memory of a member. It is read from their stored games, and never stored itself."""

from contextlib import suppress
from datetime import datetime

from cachetools import LRUCache
from sqlalchemy import bindparam, select

from seabattle.ai.nemesis import MOST_FLEETS, Memory, remember
from seabattle.ai.review.lessons import Lesson, lesson_from
from seabattle.db.database import Connection
from seabattle.engine import Fleet, Level, Refusal, Rules, parse_fleet
from seabattle.features.computer import COMPUTER_MODE
from seabattle.model.match import Match
from seabattle.play.tables import games
from seabattle.runtime.context import Context, PerContext

_MEMORIES = PerContext[LRUCache[int, Memory | None]](lambda: LRUCache(200))
"""Nemesis's memory of its opponent's fleets, by game. Each is about 70 kB."""

# The index games_results holds just these rows in this order, however many others there are.
LATEST = (
    select(games.c.fleet_0)
    .where(
        games.c.player_0 == bindparam("user"),
        games.c.mode == COMPUTER_MODE,
        games.c.rule_set == bindparam("rule_set"),
        games.c.ended_at <= bindparam("until"),
        games.c.winner.is_not(None),
    )
    .order_by(games.c.ended_at.desc(), games.c.id.desc())
    .limit(bindparam("most"))
)


async def memory_for(context: Context, match: Match) -> Memory | None:
    """Nemesis's memory of its opponent, or None in any other game.

    It uses only games that were over when this battle began, so it is the same on every turn.
    """
    member = _studied_member(match)
    if member is None or match.started_at is None:
        return None
    memories = _MEMORIES.of(context)
    if match.id not in memories:
        fleets = await _fleets(context, match, member, match.started_at)
        memories[match.id] = await context.turn_workers.run(remember, match.rules, fleets)
    return memories[match.id]


async def lesson_after(context: Context, match: Match) -> Lesson | None:
    """What Nemesis knew once this game was over, if it was the opponent."""
    member = _studied_member(match)
    if member is None or match.ended_at is None:
        return None
    fleets = await _fleets(context, match, member, match.ended_at)
    return await context.analysis_workers.run(lesson_from, match.rules, fleets)


async def latest_fleets(
    connection: Connection, user_id: int, rules: Rules, until: datetime, most: int
) -> list[Fleet]:
    """A member's last `most` fleets in this rule set, oldest first, from results up to `until`."""
    values = {"user": user_id, "rule_set": rules.rule_set.value, "until": until, "most": most}
    fleets = []
    for text in await connection.scalars(LATEST, values):
        # One damaged row must not stop every later game.
        with suppress(Refusal):
            fleets.append(parse_fleet(text, rules))
    return fleets[::-1]


async def _fleets(context: Context, match: Match, member: int, until: datetime) -> list[Fleet]:
    if not match.rules.has_setup:
        return []  # The fleets were dealt at random, so any pattern in them would mislead.
    async with context.database.read() as connection:
        return await latest_fleets(connection, member, match.rules, until, MOST_FLEETS)


def _studied_member(match: Match) -> int | None:
    """The member whose earlier fleets the computer learns from, if it is playing as Nemesis."""
    return match.players[0] if match.level is Level.NEMESIS else None
