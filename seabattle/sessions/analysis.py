"""Hints during a game, and the review after it."""

from collections.abc import Callable
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from seabattle.ai import Review, ShotReview, best_salvo, chances, review_shots
from seabattle.ai.simulation import mean_shots
from seabattle.engine import Chart, Level, Square
from seabattle.language import phrase
from seabattle.model import PlayerAction
from seabattle.model.match import Match
from seabattle.model.refusals import NextStep, NotNow
from seabattle.modes import find_mode
from seabattle.sessions import accuracy, battles, matches
from seabattle.sessions.context import Context
from seabattle.sessions.nemesis import Lesson, lesson_after

__all__ = ["Hint", "Report", "ShotReview", "count_hint", "review", "work_out_hint"]

EXPERT_SEEDS = 4


class Hint(NamedTuple):
    chart: Chart
    chances: dict[Square, float]
    salvo: tuple[Square, ...] = ()
    """In Salvo, the best one that keeps the squares already picked."""
    kept: tuple[Square, ...] = ()

    def likeliest(self, count: int) -> list[Square]:
        """Fewer, if fewer squares can hold a ship."""
        possible = (square for square, chance in self.chances.items() if chance > 0)
        return sorted(possible, key=lambda square: -self.chances[square])[:count]


class Report(NamedTuple):
    chart: Chart
    review: Review
    expert_shots: float
    lesson: Lesson | None = None
    """After a game against Nemesis. It is for the player's eyes only."""


async def work_out_hint(context: Context, match: Match) -> Hint:
    battles.require_action(match, PlayerAction.HINT)
    battles.require_turn(context, match, 0)
    return await context.analysis_workers.run(_hint, match)


def _hint(match: Match) -> Hint:
    chart, due = match.game.target_of(0), match.shots_due
    if not match.rules.salvo:
        return Hint(chart, chances(chart))
    # With every shot picked there is nothing to add, so the hint starts afresh.
    kept = match.picks if len(match.picks) < due else ()
    return Hint(chart, chances(chart), (*kept, *best_salvo(chart, due, kept)), kept)


async def count_hint(context: Context, match: Match) -> Match:
    """Asking again before firing counts as the same hint."""
    if match.hinted_turn == match.shots_fired:
        return match
    counted = replace(match, hints=match.hints + 1, hinted_turn=match.shots_fired)
    return await matches.commit(context, match, counted, visible=False)


async def review(context: Context, match: Match, side: int) -> Report:
    chart = match.game.target_of(side)
    if not match.is_over:
        raise NotNow(phrase("A game can be reviewed once it is over. Finish it first."))
    if match.winner is None or not chart.shots:
        raise NotNow(
            phrase("That game has no result, or no shots of yours, to review."),
            next_step=NextStep.NEW_GAME,
        )
    salvos = match.game.spectator_view().salvos_of(side)
    let_turns_pass = context.turn_workers.let_pass
    reviewed = await context.analysis_workers.run(review_shots, chart, salvos, let_turns_pass)
    await accuracy.keep(context, match, side, reviewed)
    async with context.database.read() as connection:
        expert = await find_mode(match.mode).par(connection, match)
    if expert is None:
        expert = await context.analysis_workers.run(_expert_shots, match, side, let_turns_pass)
    return Report(chart, reviewed, expert, await lesson_after(context, match))


def _expert_shots(match: Match, side: int, checkpoint: Callable[[], None]) -> float:
    """What Expert needs for the fleet that this side hunted."""
    fleet, shots = match.game.fleets[1 - side], []
    for n in range(EXPERT_SEEDS):
        checkpoint()
        shots.append(mean_shots(Level.EXPERT, match.rules, fleet, [f"{match.seed}:review:{n}"]))
    return fmean(shots)
