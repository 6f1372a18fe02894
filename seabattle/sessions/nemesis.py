"""Nemesis's memory of a member. It is read from their stored games, and never stored itself."""

from datetime import datetime

from seabattle.ai.nemesis import MOST_FLEETS, Memory, remember
from seabattle.ai.nemesis.lessons import Habit, Lesson, lesson_from
from seabattle.engine import Fleet
from seabattle.model.match import Match
from seabattle.modes import find_mode
from seabattle.sessions.context import Context
from seabattle.storage import past_fleets

__all__ = ["Habit", "Lesson", "lesson_after", "memory_for"]


async def memory_for(context: Context, match: Match) -> Memory | None:
    """Nemesis's memory of its opponent, or None in any other game.

    It uses only games that were over when this battle began, so it is the same on every turn.
    """
    member = find_mode(match.mode).studied_member(match)
    if member is None or match.started_at is None:
        return None
    memories = context.memories
    if match.id not in memories:
        fleets = await _fleets(context, match, member, match.started_at)
        memories[match.id] = await context.turn_workers.run(remember, match.rules, fleets)
    return memories[match.id]


async def lesson_after(context: Context, match: Match) -> Lesson | None:
    """What Nemesis knew once this game was over, if it was the opponent."""
    member = find_mode(match.mode).studied_member(match)
    if member is None or match.ended_at is None:
        return None
    fleets = await _fleets(context, match, member, match.ended_at)
    return await context.analysis_workers.run(lesson_from, match.rules, fleets)


async def _fleets(context: Context, match: Match, member: int, until: datetime) -> list[Fleet]:
    if not match.rules.has_setup:
        return []  # The fleets were dealt at random, so any pattern in them would mislead.
    async with context.database.read() as connection:
        return await past_fleets.latest(connection, member, match.rules, until, MOST_FLEETS)
