"""The figures that decide how Nemesis learns. `benchmarks/tuning.py` tries others."""

from typing import NamedTuple


class Weights(NamedTuple):
    doubt: float = 1.0
    """How many games' worth of evidence the first guesses below count for."""
    fading: float = 0.1
    """The share of its say that a fleet loses with each later game, since habits change."""
    copying: float = 0.2
    """The first guess at how many fleets are copies of an earlier one."""
    favouring: float = 0.05
    """The first guess at how many of the rest keep to favourite squares."""
    moving: float = 0.25
    """In a copy with ships moved, the chance that any one ship is."""
    smoothing: float = 4.0
    """Favourite squares are counted as if after so many random fleets."""
    sharpness: float = 2.0
    """A placement on squares used twice as often as usual is 2 to this power as likely."""


WEIGHTS = Weights()
