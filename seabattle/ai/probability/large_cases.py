"""List the cases (see `cases.py`) of a large fleet, which can have far too many to list them all.

Two things bound the list. Cases that only swap ships of equal length are listed once. If there are
still too many, an evenly spread sample stands in for them, with the likelier cases kept.
"""

from collections.abc import Iterator
from itertools import chain, groupby, islice, permutations, product
from math import floor, perm, prod
from typing import NamedTuple

import numpy as np

from seabattle.ai.probability.tables import Doubles, Integers

_Left = tuple[int, ...]
"""For each length, longest first, how many ships have not been given any hit."""


class DistinctCases(NamedTuple):
    """Cases that differ by more than a swap of ships of equal length."""

    assignments: Integers
    """`[case, ship]`: the ship's assignment, by number. Of equal ships, the wounded come first."""
    copies: Doubles
    """For each listed case, how many cases it stands for."""
    complete: bool
    """False if these are only a sample."""


def distinct_cases(
    assignments: dict[int, int], lengths: tuple[int, ...], hits: int, most: float
) -> DistinctCases:
    """List up to about `most` distinct cases. `hits` is the number of open hits."""
    tree = _CaseTree(assignments, lengths, hits)
    count, weight = tree.below(*tree.root)
    step = weight / most if count > most else 0.0
    number = {label: index for index, label in enumerate(assignments)}
    cases, copies = [], []
    for covered, stands_for in tree.walk(step):
        cases.append([number[ship << hits | own] for ship, own in enumerate(covered)])
        copies.append(stands_for)
    as_array = np.array(cases, np.int64).reshape(-1, len(lengths))
    return DistinctCases(as_array, np.array(copies, np.float64), complete=not step)


def with_swaps(
    cases: Integers, assignments: dict[int, int], lengths: tuple[int, ...], hits: int, most: int
) -> Integers:
    """Turn distinct cases into up to `most` plain ones, by swapping ships of equal length."""
    labels, number = list(assignments), {label: index for index, label in enumerate(assignments)}

    def swaps(case: list[int], ships: list[int]) -> list[list[int]]:
        wounds = [own for ship in ships if (own := labels[case[ship]] % (1 << hits))]
        choices = islice(permutations(ships, len(wounds)), most)
        given = (dict(zip(wounded, wounds, strict=True)) for wounded in choices)
        return [[number[ship << hits | own.get(ship, 0)] for ship in ships] for own in given]

    groups = equal_ships(lengths)
    every = (
        list(chain(*parts))
        for case in cases.tolist()
        for parts in product(*(swaps(case, ships) for ships in groups))
    )
    return np.array(list(islice(every, most)), np.int64)


def equal_ships(lengths: tuple[int, ...]) -> list[list[int]]:
    """Group the ships' numbers by length. `lengths` must be sorted."""
    return [list(ships) for _, ships in groupby(range(len(lengths)), lengths.__getitem__)]


class _CaseTree:
    """The distinct cases, as a tree of choices: which assignment covers the first uncovered hit?

    A node is the hits not yet covered and the ships left. A case's *weight* is the number of
    fleets that it would have if ships could not clash.
    """

    def __init__(self, assignments: dict[int, int], lengths: tuple[int, ...], hits: int) -> None:
        groups = equal_ships(lengths)
        group_led_by = {ships[0]: group for group, ships in enumerate(groups)}
        self.root = ((1 << hits) - 1, tuple(map(len, groups)))
        self._unhit_places = [0] * len(groups)
        self._by_first_hit: dict[int, list[tuple[int, int, int]]] = {}
        for label, held in assignments.items():
            ship, covered = divmod(label, 1 << hits)
            if (group := group_led_by.get(ship)) is None:
                continue  # Equal ships have the same assignments.
            if covered:
                assignment = (group, covered, held.bit_count())
                self._by_first_hit.setdefault(covered & -covered, []).append(assignment)
            else:
                self._unhit_places[group] = held.bit_count()
        self._known: dict[tuple[int, _Left], tuple[int, float]] = {}

    def below(self, uncovered: int, left: _Left) -> tuple[int, float]:
        """Return the number of cases under a node, and their total weight."""
        if (known := self._known.get((uncovered, left))) is not None:
            return known
        count, weight = 0, 0.0
        if not uncovered:
            weight = float(prod(map(pow, self._unhit_places, left)))
            count = int(weight > 0)
        for _, _, ways, child in self._branches(uncovered, left):
            child_count, child_weight = self.below(*child)
            count, weight = count + child_count, weight + ways * child_weight
        self._known[uncovered, left] = count, weight
        return count, weight

    def walk(self, step: float) -> Iterator[tuple[list[int], float]]:
        """Yield cases, each as every ship's hits and the number of cases that it stands for.

        Imagine the weights laid end to end, with a mark every `step`. Only the cases with a mark
        on them are yielded. A `step` of 0 yields them all.
        """
        sizes = self.root[1]
        wounds: list[list[int]] = [[] for _ in sizes]

        def visit(
            uncovered: int, left: _Left, start: float, scale: float
        ) -> Iterator[tuple[list[int], float]]:
            weight = scale * self.below(uncovered, left)[1]
            if not weight or (step and floor(start / step) == floor((start + weight) / step)):
                return
            if not uncovered:
                swaps = prod(map(perm, sizes, map(len, wounds)))
                by_group = (own + [0] * unhit for own, unhit in zip(wounds, left, strict=True))
                yield list(chain(*by_group)), swaps * max(1, step / weight)
            for group, covered, ways, child in self._branches(uncovered, left):
                wounds[group].append(covered)
                yield from visit(*child, start, scale * ways)
                wounds[group].pop()
                start += scale * ways * self.below(*child)[1]

        return visit(*self.root, step / 2, 1.0)

    def _branches(
        self, uncovered: int, left: _Left
    ) -> Iterator[tuple[int, int, int, tuple[int, _Left]]]:
        """Yield each way to cover the first uncovered hit: group, hits, ways and next node."""
        for group, covered, places in self._by_first_hit.get(uncovered & -uncovered, ()):
            if left[group] and covered & uncovered == covered:
                fewer = (*left[:group], left[group] - 1, *left[group + 1 :])
                yield group, covered, places * left[group], (uncovered ^ covered, fewer)
