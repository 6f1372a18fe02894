"""Run a player that you wrote: any function from a chart and a random source to a square."""

from collections.abc import Callable, Iterable, Iterator
from numbers import Integral
from random import Random

from seabattle.ai.simulation import shots_rng
from seabattle.engine import Chart, Fleet, Refusal, Rules, Square, answer, parse_square

Player = Callable[[Chart, Random], Square | str]
"""Gets a chart with no fleet on it. Returns a `Square`, or its name, such as "B4"."""


class PlayerFailed(Exception):
    """A player chose an illegal shot, or raised an exception, which is then `__cause__`."""

    def __init__(self, game: int, fleet: Fleet, chart: Chart, problem: str) -> None:
        super().__init__(f"game {game}, shot {len(chart.shots) + 1}: {problem}")
        self.game, self.fleet, self.chart = game, fleet, chart


def hunt_with(
    player: Player, rules: Rules, fleets: Iterable[tuple[int, Fleet]], seed: int
) -> Iterator[tuple[Fleet, Chart]]:
    """Let a player sink each numbered fleet, and yield the fleet with the finished chart.

    Each game gets the same random source as in `hunt_fleets`, so the two can be compared.
    """
    for game, fleet in fleets:
        chart, rng = Chart.of(rules, fleet), shots_rng(seed, game)
        while chart.afloat:
            try:
                chosen = player(chart, rng)
            except (Exception, SystemExit) as error:
                raise PlayerFailed(game, fleet, chart, f"the player raised {error!r}.") from error
            try:
                chart = chart.after(answer(rules, fleet, chart.tried, _square(chosen, rules)))
            except (Refusal, TypeError) as error:
                problem = f"the player returned {chosen!r:.80}. {error}"
                raise PlayerFailed(game, fleet, chart, problem) from None
        yield fleet, chart


def _square(chosen: object, rules: Rules) -> Square:
    """Turn a player's answer into a square. A bare pair is refused, as its order is unclear."""
    if isinstance(chosen, str):
        return parse_square(chosen, rules.size)
    if isinstance(chosen, Square) and all(isinstance(part, Integral) for part in chosen):
        return Square(*map(int, chosen))
    raise TypeError('Return a Square(column, row) of whole numbers, or a name such as "B4".')
