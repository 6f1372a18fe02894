"""Hints during a game against the computer, or one that is unranked."""

from dataclasses import replace
from typing import NamedTuple

from seabattle.ai import best_salvo, chances
from seabattle.ai.sonar.reasons import Deduction, simplest_deduction
from seabattle.engine import Chart, Square
from seabattle.model import MatchView, Member, Place, PlayerAction
from seabattle.model.match import Match
from seabattle.play import battles, matches, session
from seabattle.play.current_games import note_action
from seabattle.play.session import Session
from seabattle.runtime.context import Context, lock_of
from seabattle.runtime.queues import JobQueue

HINT_QUEUE = JobQueue(most=100, most_each=1)


class Hint(NamedTuple):
    chart: Chart
    chances: dict[Square, float]
    salvo: tuple[Square, ...] = ()
    """In Salvo, the best salvo that keeps the squares already picked."""
    kept: tuple[Square, ...] = ()
    deduction: Deduction | None = None
    """In Sonar, the next certain square. `chances` then has only that one."""

    def likeliest(self, count: int) -> list[Square]:
        """Up to `count` squares that could hold a ship, likeliest first."""
        possible = (square for square, chance in self.chances.items() if chance > 0)
        return sorted(possible, key=lambda square: -self.chances[square])[:count]


async def take_hint(
    context: Context, match_id: int, member: Member, place: Place | None = None
) -> tuple[MatchView, Hint]:
    """Work out a hint without holding the game, and count it before handing it over."""
    asked = await session.load_for(context, match_id, member, place)
    await note_action(context, member.id, match_id)
    found = await work_out_hint(context, asked)
    async with lock_of(context, match_id):
        match = await matches.load(context, match_id)
        Session(context, match, member).require_turn(asked.shots_fired)
        return Session(context, await count_hint(context, match), member).view, found


async def work_out_hint(context: Context, match: Match) -> Hint:
    battles.require_action(match, PlayerAction.HINT)
    battles.require_turn(context, match, 0)
    return await context.analysis_workers.run(_hint, match)


async def count_hint(context: Context, match: Match) -> Match:
    """Count a hint against the game. Asking again before firing counts as the same hint."""
    if match.hinted_turn == match.shots_fired:
        return match
    counted = replace(match, hints=match.hints + 1, hinted_turn=match.shots_fired)
    return await matches.commit(context, match, counted, visible=False)


def _hint(match: Match) -> Hint:
    chart, due = match.game.target_of(0), match.shots_due
    if match.rules.shows_counts and (deduction := simplest_deduction(chart)):
        return Hint(chart, {deduction.square: 1.0}, deduction=deduction)
    if not match.rules.salvo:
        return Hint(chart, chances(chart))
    # With every shot picked there is nothing to add, so the hint starts afresh.
    kept = match.picks if len(match.picks) < due else ()
    return Hint(chart, chances(chart), (*kept, *best_salvo(chart, due, kept)), kept)
