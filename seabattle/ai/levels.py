"""The five levels. Each lists the squares it likes equally, and one is drawn at random."""

from collections.abc import Sequence
from random import Random

import numpy as np

from seabattle.ai.expert import expert_choices
from seabattle.ai.positions import Position
from seabattle.ai.tables import to_flags
from seabattle.engine import Chart, GameOver, Level, RuleSet, Square

# How often Medium follows up a hit, which puts it about midway between Easy and Hard.
_MEDIUM_ATTENTION = 0.7

# To Hard, each open hit that a placement explains makes it this many times likelier:
# enough for a line of hits to outweigh all the placements that merely cross it.
_HARD_HIT_WEIGHT = 50.0


def choose_shot(level: Level, chart: Chart, rng: Random) -> Square:
    """The computer's next shot, always at an untried square.

    It depends only on the chart's rules and shots and on `rng`, and may be called from
    any thread. Raises `GameOver` if the whole fleet is already sunk.
    """
    if len(chart.wrecks) == len(chart.rules.ships):
        raise GameOver("That fleet is already sunk.")
    return rng.choice(_choices(Level(level), chart, rng))


def _choices(level: Level, chart: Chart, rng: Random) -> Sequence[Square]:
    match level:
        case Level.EASY:
            return chart.untried
        case Level.MEDIUM:
            if chart.open_hits and rng.random() < _MEDIUM_ATTENTION:
                return _beside_hits(chart, chart.untried)
            return chart.untried
        case Level.NORMAL:
            if not chart.shots:
                return chart.untried
            spacing = min(kind.length for kind in chart.afloat)
            return _hunt_and_finish(chart, chart.untried, spacing, through=chart.shots[0].square)
        case Level.HARD if chart.rules.rule_set is RuleSet.GRID:
            return _hunt_and_finish(chart, chart.open_water, spacing=2, through=Square(0, 0))
        case Level.HARD:
            return _most_covered(chart)
        case Level.EXPERT:
            return expert_choices(chart)


def _hunt_and_finish(
    chart: Chart, water: Sequence[Square], spacing: int, through: Square
) -> Sequence[Square]:
    """Follow a line of hits, else try round a hit, else search the diagonals through a square."""
    return (
        _ends_of_lines(chart, water)
        or _beside_hits(chart, water)
        or [square for square in water if (sum(square) - sum(through)) % spacing == 0]
        or water
    )


def _beside_hits(chart: Chart, water: Sequence[Square]) -> list[Square]:
    beside = {square for hit in chart.open_hits for square in hit.beside(chart.rules.size)}
    return sorted(beside.intersection(water))


def _ends_of_lines(chart: Chart, water: Sequence[Square]) -> list[Square]:
    hits = set(chart.open_hits)
    ends = {
        hit.step(hit.column - behind.column, hit.row - behind.row)
        for hit in hits
        for behind in hits.intersection(hit.beside(chart.rules.size))
    }
    return sorted(ends.intersection(water))


def _most_covered(chart: Chart) -> list[Square]:
    """The squares that most placements cover, taking each ship afloat by itself."""
    position = Position.of(chart)
    table, weight = position.table, position.possible().astype(np.float64)
    if position.hits:
        explained = table.covers[to_flags(position.hits, position.size)].sum(axis=0)
        weight *= (explained > 0) * _HARD_HIT_WEIGHT**explained
    cover = weight @ table.footprint * position.open_water
    squares = chart.rules.squares
    return [squares[number] for number in np.flatnonzero(cover == cover.max()).tolist()]
