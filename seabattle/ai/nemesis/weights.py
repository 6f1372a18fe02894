"""The constants that set how Nemesis learns. `benchmarks/tuning.py` tunes them."""

from typing import NamedTuple


class Weights(NamedTuple):
    prior_games: float = 1.0
    """The weight of the first guesses below, as a number of games."""
    fading: float = 0.1
    """The share of its weight that a fleet loses with each later game, since habits change."""
    copying: float = 0.2
    """The first guess at the share of fleets that are copies of an earlier one."""
    favouring: float = 0.05
    """The first guess at the share of the other fleets that keep to favourite squares."""
    moving: float = 0.25
    """In a copy with ships moved, the chance that any one ship is."""
    smoothing: float = 4.0
    """This many random fleets are mixed into the count of favourite squares, to steady it."""
    sharpness: float = 2.0
    """A placement on squares used twice as often as usual is `2 ** sharpness` times as likely."""


WEIGHTS = Weights()
