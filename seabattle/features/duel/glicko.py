"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system". Pure."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

TAU = 0.5
"""Limits how fast volatility changes. The paper's example uses this value."""
PROVISIONAL_DEVIATION = 110
"""Above this a rating is shown with `?`. A newcomer gets under it in about a dozen games."""

_SCALE = 173.7178
_TOLERANCE = 1e-6


class Rating(NamedTuple):
    rating: float = 1500
    deviation: float = 350
    volatility: float = 0.06

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_DEVIATION

    def rested(self, periods: float) -> "Rating":
        """The rating after idle periods: less certain, but never less so than a newcomer's."""
        grown = math.sqrt(self.deviation**2 + periods * (self.volatility * _SCALE) ** 2)
        return self._replace(deviation=min(grown, Rating().deviation))

    def after(self, games: Sequence[tuple["Rating", float]]) -> "Rating":
        """The rating after one period's games: each an opponent, and 1 for a win or 0."""
        mu, phi = (self.rating - 1500) / _SCALE, self.deviation / _SCALE
        information = surprise = 0.0
        for opponent, score in games:
            weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(-weight * (mu - (opponent.rating - 1500) / _SCALE)))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        volatility = _volatility(self.volatility, phi, 1 / information, surprise / information)
        phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + information)
        return Rating(1500 + _SCALE * (mu + phi**2 * surprise), _SCALE * phi, volatility)


def _volatility(old: float, phi: float, variance: float, delta: float) -> float:
    start, spread = math.log(old**2), phi**2 + variance

    def slope(x: float) -> float:
        total = spread + math.exp(x)
        return math.exp(x) * (delta**2 - total) / (2 * total**2) - (x - start) / TAU**2

    if delta**2 > spread:
        end = math.log(delta**2 - spread)
    else:
        end = start - TAU
        while slope(end) < 0:
            end -= TAU
    return math.exp(_root(slope, start, end) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """Find a root of `f` between `a` and `b`, by the Illinois method."""
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return a
