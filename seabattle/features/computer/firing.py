"""The computer's shots in a game.

Each is chosen from a chart, a seed and any memory, and never from the member's fleet. Outside Salvo
the member's own shots change none of those, so several turns are chosen at once. That spares
waking a thread for each.
"""

from collections.abc import MutableMapping
from random import Random

from seabattle.ai import Memory, choose_salvo
from seabattle.engine import Chart, Game, Shot, Square, answer
from seabattle.features.computer import nemesis
from seabattle.model.match import Match
from seabattle.runtime.caches import expiring
from seabattle.runtime.context import Context, PerContext

MEMBER, COMPUTER = 0, 1
"""The sides. The member fires first."""

_SHOTS_AHEAD = 10
_PLANS = PerContext[MutableMapping[str, tuple[Shot, ...]]](lambda: expiring(300, most=5000))
"""By a game's seed: all the computer's shots so far, and then those that it will fire next."""


async def fire_back(context: Context, match: Match) -> Game:
    """The game after the computer's shots, if it is the computer's turn."""
    game = match.game
    while game.winner is None and game.turn == COMPUTER:
        game = game.fire_salvo(COMPUTER, await _next_turn(context, match, game))
    return game


async def _next_turn(context: Context, match: Match, game: Game) -> list[Square]:
    chart, plans = game.target_of(COMPUTER), _PLANS.of(context)
    plan, fired = plans.get(match.seed, ()), len(chart.shots)
    if len(plan) <= fired or plan[:fired] != chart.shots:
        memory = await nemesis.memory_for(context, match)
        if match.rules.salvo:
            return await context.turn_workers.run(_choose, match, chart, game.shots_due, memory)
        # Games look ahead at different turns, so that a crowd never does it all at once.
        count = 1 if (fired + match.id) % _SHOTS_AHEAD else _SHOTS_AHEAD
        plan = await context.turn_workers.run(_plan, match, chart, count, memory)
        plans[match.seed] = plan
    return [plan[fired].square]


def _plan(match: Match, chart: Chart, count: int, memory: Memory | None) -> tuple[Shot, ...]:
    for _ in range(count):
        if chart.afloat:
            (square,) = _choose(match, chart, 1, memory)
            chart = chart.after(answer(chart.rules, match.game.fleets[MEMBER], chart.tried, square))
    return chart.shots


def _choose(match: Match, chart: Chart, count: int, memory: Memory | None) -> list[Square]:
    rng = Random(f"{match.seed}:{len(chart.shots)}")
    return choose_salvo(match.computer_level, chart, count, rng, memory)
