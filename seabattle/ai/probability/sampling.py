"""Draw a sample of the partial fleets, when there are too many to finish them all.

Three things keep a small sample accurate:

- A fleet is drawn more often if it seems to have more ways to be finished.
- The draws are evenly spread, not random.
- How often the sample should have a ship on each square can be worked out exactly, and its weights
  are corrected to match. Only the error of the guess is then left to chance.
"""

from typing import NamedTuple

import numpy as np

from seabattle.ai.probability.fleet_builder import FleetBuilder, PartialFleets
from seabattle.ai.probability.tables import Doubles, Floats, Integers

# Multiples of this pair, modulo 1, spread evenly over a square. They are the inverse of
# the plastic number, and its square.
_STRIDES = (0.7548776662466927, 0.5698402909980532)

# Draws in which the two new ships clash are lost. This bounds the work of replacing them.
_MOST_DRAWS_PER_FLEET = 8

# However far a weight is corrected, it stays above zero, so that no chance is negative.
_LEAST_WEIGHT = 0.05


class _Guess(NamedTuple):
    """Roughly how many ways there are to add the last two ships to a partial fleet."""

    ways: Floats
    """For each case, the number of ways if no other ship were on the board."""
    spared: list[Floats]
    """For each earlier ship, `[case, placement]`: the share of those ways that it leaves free."""
    on_square: Floats
    """`[case, square]`: the share of those ways that put a ship on the square."""

    def of(self, fleets: PartialFleets) -> Floats:
        """Guess the number of ways for each of these fleets."""
        ways = self.ways[fleets.case]
        for spared, laid in zip(self.spared, fleets.laid, strict=False):
            ways *= spared[fleets.case, laid]
        return ways


def sample_next_two_ships(
    builder: FleetBuilder, fleets: PartialFleets, size: float
) -> PartialFleets:
    """Add the next two ships to `fleets`, and return a weighted sample of about `size` results."""
    guess, pair = _guess(builder), (len(fleets.laid), len(fleets.laid) + 1)
    fleets = fleets._replace(weight=fleets.weight * guess.of(fleets))
    rooms = [guess.spared[ship].take(fleets.case, axis=0) for ship in pair]
    for ship, room in zip(pair, rooms, strict=True):
        room *= builder.room(fleets, ship)

    # Going by the guess: the whole fleets that use each placement, and in all.
    using, finished = builder.add_two(fleets, rooms)
    total = finished.sum()
    if not total:
        return fleets.only(slice(0))

    share = fleets.weight * rooms[0].sum(axis=1) * rooms[1].sum(axis=1) * (finished > 0)
    draws = np.arange(0.5, size * min(share.sum() / total, _MOST_DRAWS_PER_FLEET) + 1)
    parent = share.cumsum().searchsorted(draws * (share.sum() / len(draws)))
    new = [_pick(room, parent, draws * step) for room, step in zip(rooms, _STRIDES, strict=True)]
    drawn = fleets.only(parent)
    drawn = drawn._replace(laid=(*drawn.laid, *new)).only(builder.fits[pair][new[0], new[1]])
    if not len(drawn.case):
        return drawn
    by_case = np.bincount(fleets.case, finished, len(guess.ways))
    wanted = (using @ builder.footprint + by_case @ guess.on_square) / total
    weight = _corrected_weights(builder, drawn, guess, wanted)
    return drawn._replace(weight=weight * total / guess.of(drawn))


def _guess(builder: FleetBuilder) -> _Guess:
    """Make the guess, by treating each earlier ship as the only obstacle to the last two."""
    one, other = builder.ships - 2, builder.ships - 1
    fits = builder.fits[one, other].astype(np.float32)
    one_ways = builder.holds[one] * (builder.holds[other] @ fits.T)
    other_ways = builder.holds[other] * (builder.holds[one] @ fits)
    ways = one_ways.sum(axis=1)
    spared = [
        (one_ways @ builder.fits[ship, one].astype(np.float32).T)
        * (other_ways @ builder.fits[ship, other].astype(np.float32).T)
        * (builder.holds[ship] / np.maximum(ways, 1)[:, None] ** 2)
        for ship in range(one)
    ]
    both = np.concatenate([one_ways, other_ways], axis=1) / np.maximum(ways, 1)[:, None]
    return _Guess(ways, spared, both @ builder.footprint[builder.spans[one].start :])


def _pick(room: Floats, parent: Integers, turns: Doubles) -> Integers:
    """Pick a placement for each draw, in proportion to the weights in `room[parent]`.

    The fractional part of `turns` takes the place of a random number.
    """
    width, running = room.shape[1], room.astype(np.float64).ravel()
    running.cumsum(out=running)
    ends = np.concatenate([[0], running[width - 1 :: width]])
    along = ends[parent] + (turns - np.floor(turns)) * (ends[parent + 1] - ends[parent])
    picked: Integers = running.searchsorted(along, "right") - parent * width
    return picked


def _corrected_weights(
    builder: FleetBuilder, drawn: PartialFleets, guess: _Guess, wanted: Doubles
) -> Doubles:
    """Weigh the drawn fleets so that each square has a ship in the `wanted` share of them.

    The weights add up to 1, and are as even as they can be. This is the regression estimator of
    survey sampling.
    """
    squares = wanted.nonzero()[0]
    footprint = builder.footprint[: builder.spans[len(drawn.laid)].start].take(squares, axis=1)
    covered = guess.on_square.take(squares, axis=1).take(drawn.case, axis=0)
    for span, laid in zip(builder.spans, drawn.laid, strict=False):
        covered += footprint[span].take(laid, axis=0)
    together = (covered.T @ covered).astype(np.float64)
    lacking = wanted[squares] * len(covered) - np.ones(len(covered), np.float32) @ covered
    # This keeps the equations solvable when a square is never covered, or two always go together.
    together.flat[:: len(squares) + 1] += 0.5
    change = covered @ np.linalg.solve(together, lacking).astype(np.float32)
    weight: Doubles = np.maximum(1 + change.astype(np.float64), _LEAST_WEIGHT)
    return weight / float(weight.sum())
