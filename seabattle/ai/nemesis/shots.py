"""Choose Nemesis's next shot, from its memory of the member and this game's answers."""

from functools import lru_cache
from math import exp

import numpy as np

from seabattle.ai.boats import has_many_boats
from seabattle.ai.expert import best_squares_for
from seabattle.ai.nemesis.biases import crowding
from seabattle.ai.nemesis.copies import Originals, given_wrecks
from seabattle.ai.nemesis.memory import Memory
from seabattle.ai.nemesis.places import lengths_of, place_of
from seabattle.ai.probability.beliefs import estimate_with_habits
from seabattle.ai.probability.cases import Cases, list_cases, list_weighted_cases
from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import Doubles, Flags, Floats, table_of
from seabattle.engine import Chart, Ship, Square

# To save time, a move leaves out whatever has less than these shares of the weight.
_LEAST_ORIGINAL = 2e-4  # One original, as a share of all the explanations.
_LEAST_BIAS = 0.12  # One bias, as a share of the likeliest bias.
_LEAST_BIASES = 0.25  # All the biases, as a share of all the copies.

# Ships side by side can share out their hits in thousands of ways. Only so many pairs of a
# case and an original are weighed, by leaving out the least likely originals.
_MOST_PAIRS = 40_000
# Likewise for pairs of a case and a bias. A member who crowds the rim makes many of both.
_MOST_SCENARIOS = 8


def nemesis_choices(chart: Chart, memory: Memory) -> list[Square]:
    """List the squares that Nemesis rates best. It scores its own chances as Expert would."""
    best = _best_squares(memory, Position.of(chart), chart.wrecks)
    return [chart.rules.squares[number] for number in best]


# The same memory and the same fleet make the same game. Each entry keeps its memory alive,
# so this holds only a few games' worth.
@lru_cache(maxsize=128)
def _best_squares(memory: Memory, position: Position, wrecks: tuple[Ship, ...]) -> tuple[int, ...]:
    possible = position.possible()
    belief = nemesis_belief(memory, position, possible, wrecks)
    # A planned search goes on until it has covered every placement, so each must have a chance.
    return best_squares_for(
        position, possible if position.hits else belief > 0, belief, has_many_boats(memory.rules)
    )


def nemesis_belief(
    memory: Memory, position: Position, possible: Flags, sunk: tuple[Ship, ...]
) -> Floats:
    """Return Nemesis's chance for each placement in the position's table.

    `possible` is `position.possible()`, and `sunk` is the chart's wrecks.
    """
    rules, (shares, preference, originals) = memory.rules, _after_wrecks(memory, sunk)
    # Ships afloat take room from each other too, but only `estimate_with_habits` works that out.
    crowded = crowding(rules) ** (len(sunk) / max(len(rules.ships) - 1, 1))
    cases, copies = list_weighted_cases(position, possible)
    room = preference @ cases.holds.T.astype(np.float32) * crowded
    rough = shares * (room.take(cases.assignments, 1).prod(2, np.float64) @ copies)

    # In a copy, ships of equal length are not alike: each has a place of its own.
    every_case = cases if copies.max() == 1 else list_cases(position, possible)
    copied, copied_weight = _weigh_copies(position, every_case, originals, crowded)
    if rough.sum() < _LEAST_BIASES * copied_weight:
        return (copied / copied_weight).astype(np.float32)

    likely = rough >= _LEAST_BIAS * rough.max()
    shares = shares / (memory.clash_free * crowding(rules) ** len(sunk))
    fresh = estimate_with_habits(
        position, possible, cases, shares[likely], preference[likely], _MOST_SCENARIOS, copies
    )
    fresh_weight = exp(fresh.log_weight)
    weight = fresh_weight * fresh.chance.astype(np.float64) + copied
    return (weight / (fresh_weight + copied_weight)).astype(np.float32)


# This changes only when a ship sinks.
@lru_cache(maxsize=32)
def _after_wrecks(memory: Memory, sunk: tuple[Ship, ...]) -> tuple[Doubles, Floats, Originals]:
    """Update a memory by where the sunk ships lay, and cut it down to the ships afloat.

    Returns each bias's share, its preference for each placement, and the originals still likely.
    """
    rules, lengths = memory.rules, lengths_of(memory.rules)
    spans, afloat = table_of(rules.size, lengths).spans, list(range(len(lengths)))
    shares = memory.bias_shares.copy()
    for wreck in sunk:
        ship = next(ship for ship in afloat if lengths[ship] == wreck.kind.length)
        afloat.remove(ship)
        placement = spans[ship].start + place_of(wreck, rules.size)
        shares *= memory.preference[:, placement] * crowding(rules)
    preference = np.concatenate([memory.preference[:, spans[ship]] for ship in afloat], axis=1)
    originals = given_wrecks(rules, memory.originals, sunk)
    least = _LEAST_ORIGINAL * (originals.share.sum() + shares.sum())
    if len({lengths[ship] for ship in afloat}) < len(afloat):
        least *= 2  # With equal ships afloat, an original is weighed in at least two orders.
    return shares, preference, originals.only((originals.share > least).nonzero()[0])


def _weigh_copies(
    position: Position, ways: Cases, originals: Originals, crowded: float
) -> tuple[Doubles, float]:
    """Work out the chance that the fleet is a copy and gives this game's answers.

    Returns that chance split by placement, and its total. `crowded` is how many times likelier a
    free place is, for the room that the wrecks take.
    """
    table, (holds, cases) = position.table, ways
    if not len(originals.share):
        return np.zeros(len(table.ship)), 0.0
    if len(originals.share) > (most := _MOST_PAIRS // len(cases) + 1):
        originals = originals.only(np.argsort(-originals.share, kind="stable")[:most])
    places, moving, share = originals
    chosen = places + np.array([[span.start] for span in table.spans])
    owner = table.ship[holds.argmax(1)]
    anywhere = holds * (crowded / np.bincount(table.ship)[owner, None])

    # [assignment, original]: the chance that the ship fits it unmoved, and that it fits it at all.
    rows = np.arange(0, holds.size, holds.shape[1])[:, None]
    stayed = holds.take(chosen[owner] + rows) * (1 - moving)
    room = stayed + anywhere.sum(1, keepdims=True, dtype=np.float32) * moving
    by_case = room[cases].prod(1)

    # [assignment, original]: the weight of the other ships, in all the cases that use it.
    uses = np.zeros((len(holds), len(cases)), np.float32)
    uses[cases, np.arange(len(cases))[:, None]] = 1
    others = uses @ by_case / np.maximum(room, 1e-30) * share
    weight = np.bincount(chosen[owner].ravel(), (others * stayed).ravel(), len(table.ship))
    return weight + others @ moving @ anywhere, float(by_case.sum(0) @ share)
