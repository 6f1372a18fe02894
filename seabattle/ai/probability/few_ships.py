"""Count the fleets exactly when one, two or three ships are afloat."""

import numpy as np

from seabattle.ai.probability.positions import Position
from seabattle.ai.probability.tables import Doubles, Floats, compatible, to_flags

# A placement's weight is multiplied by this for each open hit that it covers. A fleet that
# covers them all then outweighs every other fleet together, by so much that the others
# are lost in rounding. Being a power of two, it adds no rounding of its own.
_HIT_WEIGHT = 2.0**48


def count_few(position: Position) -> tuple[float, Doubles]:
    """Return how many fleets fit, and how many of them have a ship afloat on each square."""
    size, touching, lengths, _, hits = position
    table, possible = position.table, position.possible()
    own = [possible[span].nonzero()[0] for span in table.spans]
    footprint = table.footprint.compress(possible, 0)
    # Single precision counts three ships' fleets exactly, but cannot hold the hits' weights.
    weight: Floats = np.ones(len(footprint), np.float32)
    if hits:
        weight = _HIT_WEIGHT ** (footprint @ to_flags(hits, size)).astype(np.float64)

    def fits(one: int, other: int) -> Floats:
        flags = compatible(size, touching, lengths[one], lengths[other])
        return flags.take(own[one], 0).take(own[other], 1).astype(weight.dtype)

    first, last = weight[: len(own[0])], weight[len(weight) - len(own[-1]) :]
    if len(own) == 1:
        using = weight
    elif len(own) == 2:
        pairs = fits(0, 1)
        using = weight * np.concatenate([pairs @ last, first @ pairs])
    else:
        middle = weight[len(first) : len(first) + len(own[1])]
        with_middle, with_last, between = fits(0, 1), fits(0, 2), fits(1, 2)
        if hits:
            with_middle *= middle
            with_last *= last
        # For each placement of the first ship and of another, the ways to add the third.
        by_middle = with_middle * (with_last @ between.T)
        by_last = with_last * (with_middle @ between)
        by_first = first * by_middle.sum(1)
        using = np.concatenate([by_first, first @ by_middle, first @ by_last])
    if hits:
        using = (using / _HIT_WEIGHT ** hits.bit_count()).round().astype(np.float32)
    return float(using[: len(first)].sum()), (using @ footprint).astype(np.float64)
