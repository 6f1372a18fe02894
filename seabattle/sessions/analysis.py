"""Hints during a game, and the review after it."""

from dataclasses import replace
from typing import NamedTuple

from seabattle.ai import Review, ShotReview, chances, review_shots
from seabattle.engine import Chart, Level, Square
from seabattle.sessions import battles, matches, puzzles
from seabattle.sessions.context import Context
from seabattle.sessions.refusals import NotNow
from seabattle.sessions.simulation import mean_shots
from seabattle.storage.match import Match, Mode

__all__ = ["Hint", "Report", "ShotReview", "hint", "review"]

EXPERT_SEEDS = 4


class Hint(NamedTuple):
    chart: Chart
    chances: dict[Square, float]

    def likeliest(self, count: int) -> list[Square]:
        return sorted(self.chances, key=lambda square: -self.chances[square])[:count]


class Report(NamedTuple):
    chart: Chart
    review: Review
    expert_shots: float


async def hint(context: Context, match: Match) -> tuple[Match, Hint]:
    """Asking again before firing counts as the same hint."""
    if match.mode is not Mode.COMPUTER:
        raise NotNow("Hints are for games against the computer. Afterwards, Review works on any.")
    battles.require_turn(context, match, 0)
    chart = match.game.target_of(0)
    found = Hint(chart, await context.quick.run(chances, chart))
    if match.hinted_turn != match.turn:
        counted = replace(match, hints=match.hints + 1, hinted_turn=match.turn)
        match = await matches.commit(context, match, counted, visible=False)
    return match, found


async def review(context: Context, match: Match, side: int) -> Report:
    chart = match.game.target_of(side)
    if not match.is_over:
        raise NotNow("A game can be reviewed once it is over. Finish it first.")
    if match.winner is None or not chart.shots:
        raise NotNow("That game has no shots of yours to review. Play one: `/seabattle new`.")
    reviewed = await context.slow.run(review_shots, chart)
    if match.day:
        return Report(chart, reviewed, (await puzzles.puzzle_for(context, match.day)).par)
    seeds = [f"{match.seed}:review:{n}" for n in range(EXPERT_SEEDS)]
    fleet = match.game.fleets[1 - side]
    expert = await context.slow.run(mean_shots, Level.EXPERT, match.rules, fleet, seeds)
    return Report(chart, reviewed, expert)
