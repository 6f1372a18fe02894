"""Estimate where the ships afloat are, quickly enough for Expert to do it on every move.

A *scenario* is one case (see `cases.py`) under one hiding habit (see `habits.py`). The likeliest
scenarios are solved by belief propagation: each ship tells each other ship how much room every
placement would leave it. That is exact for two ships. For more it can be a few points out, but it
ranks squares well and is far quicker than counting fleets.
"""

from functools import lru_cache
from itertools import accumulate, groupby, pairwise, product
from math import log
from typing import NamedTuple

import numpy as np

from seabattle.ai.probability.cases import MOST_SHIPS_LISTED_IN_FULL, Cases, list_weighted_cases
from seabattle.ai.probability.habits import placement_weights
from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import Doubles, Flags, Floats, Integers, compatible, table_of

# Each scenario costs time, so only the likeliest are solved.
# Several ships side by side can have hundreds, nearly all of them far-fetched.
_MOST_SCENARIOS = 24
_LEAST_WEIGHT = 0.002

# Clashing ships get this weight, not zero, so that messages can be divided out again.
_CLASH_WEIGHT = 1e-7
# More than four such clashes at once would round to zero in single precision.
_LEAST_PRODUCT = 1e-30


class _Network(NamedTuple):
    """Which ships exchange messages in belief propagation, with the tables that they need."""

    owns: Floats
    """`[placement, ship]`: 1 if the placement belongs to that ship."""
    widths: Integers
    """How many placements each ship has."""
    links: tuple[tuple[int, int, slice, slice, Floats], ...]
    """For each pair: sender, receiver, their slices of placements, and `_soft_fits`."""
    counts: Integers
    """How many equal ships each one stands for."""
    senders: Integers
    """`[sender, receiver]`: how many ships send that same message to one receiving ship."""


class Belief(NamedTuple):
    """An estimate of where the ships afloat are."""

    chance: Floats
    """For each placement in the position's table, the chance that its ship lies there."""
    log_weight: float
    """The logarithm of the total weight of the fleets that fit."""


def estimate_ships(
    position: Position, possible: Flags, habits: Doubles, extra: Floats | None = None
) -> Belief:
    """Estimate the chance of each placement, allowing for the habits in `HABITS`.

    `possible` is `position.possible()`. `habits` has a weight for each habit, and may be shorter
    than `HABITS` to leave the last ones out. Or it may go on with weights for `extra` habits, each
    given as a row of how much it favours every placement.
    """
    preference = placement_weights(position.size, position.afloat)[: len(habits)]
    if extra is not None:
        preference = np.vstack([preference, extra])
    cases, copies = list_weighted_cases(position, possible)
    return estimate_with_habits(
        position, possible, cases, habits, preference, _MOST_SCENARIOS, copies
    )


def estimate_with_habits(
    position: Position,
    possible: Flags,
    cases: Cases,
    habits: Doubles,
    preference: Floats,
    most_scenarios: int,
    copies: Doubles,
) -> Belief:
    """Estimate the chance of each placement, allowing for any list of habits.

    `habits[habit]` is a habit's weight, and `preference[habit, placement]` is how much it favours a
    placement. Only the `most_scenarios` likeliest scenarios are solved. `copies` is how many cases
    each of `cases` stands for.
    """
    holds, assignments = cases

    # Weigh each scenario as if ships could not clash, and keep the likeliest.
    room = (preference @ holds.T.astype(np.float32)).take(assignments, 1)
    rough = (room.prod(2, np.float64) * habits[:, None] * copies).ravel().tolist()
    least = _LEAST_WEIGHT * max(rough)
    ranked = sorted(range(len(rough)), key=rough.__getitem__, reverse=True)
    kept = [scenario for scenario in ranked[:most_scenarios] if rough[scenario] >= least]
    habit, case = np.array([divmod(scenario, len(assignments)) for scenario in kept]).T
    weight = np.array([rough[scenario] for scenario in kept])

    alone: Floats = preference[habit]
    alone *= holds[assignments[case]].any(1) if position.hits else possible
    alone *= (1 / room[habit, case]).repeat([s.stop - s.start for s in position.table.spans], 1)
    together = alone
    if len(position.afloat) > 1:
        together, clash_free = _solve(position, alone)
        weight *= clash_free
    total = sum(weight.tolist())
    return Belief((weight / total).astype(np.float32) @ together, log(total))


def _solve(position: Position, alone: Floats) -> tuple[Floats, Doubles]:
    """Run `_propagate`. In a large fleet, ships with the same chances are solved once for all."""
    size, touching, lengths, _, _ = position
    if len(lengths) <= MOST_SHIPS_LISTED_IN_FULL:
        return _propagate(alone, _network(size, touching, lengths, (1,) * len(lengths)))
    own = [alone[:, span] for span in position.table.spans]
    runs = groupby(range(len(own)), lambda ship: (lengths[ship], own[ship].tobytes()))
    ships, counts = zip(*((run[0], len(run)) for run in (list(g) for _, g in runs)), strict=True)
    network = _network(size, touching, tuple(lengths[ship] for ship in ships), counts)
    together, clash_free = _propagate(np.hstack([own[ship] for ship in ships]), network)
    solved = np.split(together, network.widths.cumsum()[:-1], axis=1)
    copies = (part for part, count in zip(solved, counts, strict=True) for _ in range(count))
    return np.hstack(list(copies)), clash_free


def _propagate(alone: Floats, network: _Network) -> tuple[Floats, Doubles]:
    """Correct each ship's chances for the room that the other ships take.

    `alone[scenario, placement]` is the chance if the ship were the only one. Returns the corrected
    chances, and for each scenario the chance that independently placed ships would not clash (by
    the Bethe approximation).
    """
    owns, widths, links, counts, senders = network
    ships, is_merged = len(widths), len(widths) < counts.sum()

    def belief_from(messages: Floats) -> Floats:
        if is_merged:
            messages = messages ** senders.astype(np.float32).repeat(widths, 1)[:, None]
        belief: Floats = alone * np.maximum(messages.prod(0), _LEAST_PRODUCT)
        return belief

    # messages[s] go from ship s to the others' placements, and replies[s] come back to it.
    messages = np.empty((ships, *alone.shape), np.float32)
    messages.fill(1)
    for sender, _, source, target, fits in links:
        np.matmul(alone[:, source], fits, messages[sender, :, target])
    belief = belief_from(messages)
    if counts.sum() == 2:
        by_ship = belief @ owns
        return belief * (1 / by_ship).repeat(widths, 1), by_ship[:, 0].astype(np.float64)

    # The first sweep had each ship make way for the others as if they were alone, and
    # this one corrects for that.
    replies = belief / messages
    replies *= (1 / (replies @ owns)).repeat(widths, 2)
    for sender, receiver, source, target, fits in links:
        np.matmul(replies[receiver, :, source], fits, messages[sender, :, target])
    belief = belief_from(messages)
    by_ship = belief @ owns
    # Each pair comes up twice here, and a ship paired with itself gives 1.
    by_pair = ((replies * messages) @ owns).astype(np.float64) ** (senders * counts)[:, None]
    clash_free = (by_ship.astype(np.float64) ** counts).prod(1) / np.sqrt(by_pair.prod((0, 2)))
    return belief * (1 / by_ship).repeat(widths, 1), clash_free


@lru_cache(maxsize=256)
def _network(
    size: int, touching: bool, lengths: tuple[int, ...], counts: tuple[int, ...]
) -> _Network:
    widths = np.array([len(table_of(size, (length,)).ship) for length in lengths])
    spans = [slice(*ends) for ends in pairwise(accumulate(widths.tolist(), initial=0))]
    links = tuple(
        (a, b, spans[a], spans[b], _soft_fits(size, touching, lengths[a], lengths[b]))
        for a, b in product(range(len(lengths)), repeat=2)
        if a != b or counts[a] > 1
    )
    owns, many = np.eye(len(lengths), dtype=np.float32).repeat(widths, 0), np.array(counts)
    # A ship sends itself nothing. The message is then all ones, so any count will do.
    senders = np.maximum(many[:, None] - np.eye(len(many), dtype=np.int64), 1)
    return _Network(owns, widths, links, many, senders)


@lru_cache(maxsize=64)
def _soft_fits(size: int, touching: bool, first: int, second: int) -> Floats:
    """`compatible` as numbers: 1 where two placements fit, and nearly 0 where they clash."""
    return np.where(compatible(size, touching, first, second), 1, _CLASH_WEIGHT).astype(np.float32)
