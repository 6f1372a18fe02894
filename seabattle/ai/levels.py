"""Choose the computer's shots. Each level lists its best squares, and one is drawn at random."""

from collections.abc import Sequence
from random import Random

import numpy as np

from seabattle.ai.expert import expert_choices
from seabattle.ai.nemesis import Memory
from seabattle.ai.nemesis.shots import nemesis_choices
from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import to_flags
from seabattle.ai.salvos import SalvoPlan
from seabattle.ai.sonar.shots import sonar_choices
from seabattle.engine import Chart, GameOver, Level, Square

# How often Medium follows up a hit, which puts it about midway between Easy and Hard.
_MEDIUM_ATTENTION = 0.7

# To Hard, each open hit that a placement explains makes it this many times likelier:
# enough for a line of hits to outweigh all the placements that merely cross it.
_HARD_HIT_WEIGHT = 50.0

# Hard multiplies a placement's weight by this for each shot of the salvo already aimed at it.
_HARD_AIMED_AT = 0.1


def choose_shot(level: Level, chart: Chart, rng: Random, memory: Memory | None = None) -> Square:
    """The computer's next shot, always at an untried square.

    It depends only on the chart's rules and shots, on `rng` and on `memory`, and may be called
    from any thread. Only Nemesis uses a memory, and without one it plays as Expert.
    Raises `GameOver` if the whole fleet is already sunk.
    """
    return choose_salvo(level, chart, 1, rng, memory)[0]


def choose_salvo(
    level: Level, chart: Chart, count: int, rng: Random, memory: Memory | None = None
) -> list[Square]:
    """Choose `count` different squares to fire at together. Otherwise it is like `choose_shot`.

    `count` must not be more than the squares of open water.
    """
    if len(chart.wrecks) == len(chart.rules.ships):
        raise GameOver("That fleet is already sunk.")
    level, picked = Level(level), list[Square]()
    if chart.rules.shows_counts and count > 1:
        raise ValueError("Sonar is played one shot at a time.")
    memory = memory if level is Level.NEMESIS and not chart.rules.shows_counts else None
    if memory and memory.rules != chart.rules:
        raise ValueError("That memory was made for a game with other rules.")
    if memory and count == 1:
        return [rng.choice(nemesis_choices(chart, memory))]
    has_plan = level in (Level.EXPERT, Level.NEMESIS) and count > 1
    plan = SalvoPlan(chart, memory) if has_plan else None
    while len(picked) < count:
        choices = plan.choices(picked) if plan else _choices(level, chart, picked, rng)
        picked.append(rng.choice(choices))
    return picked


def _choices(level: Level, chart: Chart, picked: list[Square], rng: Random) -> Sequence[Square]:
    """List the squares that a level rates best, given those already `picked` for this salvo."""
    if chart.rules.shows_counts and level not in (Level.EASY, Level.MEDIUM):
        return sonar_choices(level, chart)
    match level:
        case Level.MEDIUM if chart.open_hits and rng.random() < _MEDIUM_ATTENTION:
            beside = _beside(chart.open_hits, chart, chart.untried)
            return _without(picked, beside) or _without(picked, chart.untried)
        case Level.EASY | Level.MEDIUM:
            return _without(picked, chart.untried)
        case Level.NORMAL:
            if not chart.shots and not picked:
                return chart.untried
            first = chart.shots[0].square if chart.shots else picked[0]
            spacing = min(kind.length for kind in chart.afloat)
            water = chart.open_water if chart.rules.normal_crosses_off else chart.untried
            return _hunt_and_finish(chart, picked, water, spacing, through=first)
        case Level.HARD if not chart.rules.hard_counts_placements:
            return _hunt_and_finish(chart, picked, chart.open_water, 2, through=Square(0, 0))
        case Level.HARD:
            return _most_covered(chart, picked)
        case Level.EXPERT | Level.NEMESIS:
            return expert_choices(chart)


def _without(picked: list[Square], squares: Sequence[Square]) -> Sequence[Square]:
    return [square for square in squares if square not in picked] if picked else squares


def _hunt_and_finish(
    chart: Chart, picked: list[Square], water: Sequence[Square], spacing: int, through: Square
) -> Sequence[Square]:
    """List the squares that a person would try: ends of a line of hits, else those beside a hit.

    With no hit to follow, they are the squares of `water` on every `spacing`-th diagonal, counted
    from the one that passes `through` a given square.
    """
    hits, size, ends = chart.open_hits, chart.rules.size, _ends_of_lines(chart, water)
    if ends:
        # The rest of a salvo is not spent along the sides of a line that can still grow.
        hits = tuple(hit for hit in hits if set(hits).isdisjoint(hit.beside(size)))
    water = _without(picked, water)
    return (
        _without(picked, ends)
        or _beside(hits, chart, water)
        or [square for square in water if (sum(square) - sum(through)) % spacing == 0]
        or water
    )


def _beside(hits: Sequence[Square], chart: Chart, water: Sequence[Square]) -> list[Square]:
    beside = {square for hit in hits for square in hit.beside(chart.rules.size)}
    return sorted(beside.intersection(water))


def _ends_of_lines(chart: Chart, water: Sequence[Square]) -> list[Square]:
    """List the squares of `water` that would lengthen a line of two or more open hits."""
    hits = set(chart.open_hits)
    ends = {
        hit.step(hit.column - behind.column, hit.row - behind.row)
        for hit in hits
        for behind in hits.intersection(hit.beside(chart.rules.size))
    }
    return sorted(ends.intersection(water))


def _most_covered(chart: Chart, picked: list[Square]) -> list[Square]:
    """List the squares that the most placements cover, ignoring clashes between ships afloat."""
    position, squares = Position.of(chart), chart.rules.squares
    table, weight = position.table, position.possible().astype(np.float64)
    if position.hits:
        explained = table.covers[to_flags(position.hits, position.size)].sum(axis=0)
        # The first shot of a salvo always follows up a hit. The others may search.
        weight *= ((explained > 0) | bool(picked)) * _HARD_HIT_WEIGHT**explained
    free = position.open_water
    for number in map(squares.index, picked):
        weight[table.covers[number]] *= _HARD_AIMED_AT
        free[number] = False
    cover = np.where(free, weight @ table.footprint, -1)
    return [squares[number] for number in np.flatnonzero(cover == cover.max()).tolist()]
