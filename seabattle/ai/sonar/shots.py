"""The squares that the levels from Normal up rate best in Sonar."""

from collections.abc import Mapping, Sequence

from seabattle.ai.sonar.clues import Clues
from seabattle.ai.sonar.counting import exact_chances
from seabattle.engine import Chart, Level, Square


def sonar_choices(level: Level, chart: Chart) -> Sequence[Square]:
    """List a level's best squares.

    Normal finishes wounded ships, and keeps out of finished lines. Hard also prefers the fullest
    lines. Expert takes the likeliest square.
    """
    if level in (Level.EXPERT, Level.NEMESIS):
        return _best(exact_chances(chart))
    squares = chart.leads or chart.open_water
    if level is Level.NORMAL:
        return squares
    left, size = Clues.of(chart).left, chart.rules.size
    return _best({square: left[square.row] * left[size + square.column] for square in squares})


def _best(scores: Mapping[Square, float]) -> list[Square]:
    top = max(scores.values())
    return [square for square, score in scores.items() if score == top]
