"""Deal a fleet at random, with every legal fleet equally likely.

Each ship is drawn from all its placements, and any clash throws the whole fleet away. Redrawing
only the ship that clashed would favour some squares by up to 20%.
"""

from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from seabattle.engine.errors import UnknownRules
from seabattle.engine.fleets import Fleet, placements
from seabattle.engine.rules import Rules, ShipClass
from seabattle.engine.squares import Square

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# A Classic fleet takes about 20 tries, and a Ten fleet about 4,000, which is too many to make one
# at a time. Changing either number changes the fleet that a seed gives.
_MOST_SHIPS_ONE_AT_A_TIME = 5
_TRIES_IN_A_BATCH = 8192
_MOST_SINGLE_TRIES = 2000
_MOST_BATCHES = 2000
"""For up to ten ships: about 16 million tries. Seven batches in eight find a Ten fleet.

A batch compares every pair of ships, so a larger fleet gets fewer batches in the same time.
"""
_WAY_OUT = "Use fewer or shorter ships, or a larger board."


def random_fleet(rules: Rules, rng: Random) -> Fleet:
    """Draw a fleet uniformly from all legal fleets.

    Raises `UnknownRules` if the ships cannot fit, or fit in too few ways for one to be drawn.
    """
    _check_room(rules)
    for _ in range(_MOST_SINGLE_TRIES if len(rules.ships) <= _MOST_SHIPS_ONE_AT_A_TIME else 0):
        if (fleet := _try_once(rules, rng)) is not None:
            return fleet
    for _ in range(_MOST_BATCHES * 10**2 // max(len(rules.ships), 10) ** 2):
        if (fleet := _try_a_batch(rules, rng)) is not None:
            return fleet
    raise UnknownRules(f"These ships are too crowded to be dealt at random. {_WAY_OUT}")


def _check_room(rules: Rules) -> None:
    """Refuse ships that are longer than the board, or that need more squares than it has."""
    # Where ships may not touch, each also takes the water on its right and below it.
    gap = 0 if rules.touching else 1
    needed = sum((kind.length + gap) * (1 + gap) for kind in rules.ships)
    lengths_fit = all(1 <= kind.length <= rules.size for kind in rules.ships)
    if not lengths_fit or needed > (rules.size + gap) ** 2:
        raise UnknownRules(
            f"These ships cannot fit on a {rules.size}×{rules.size} board. {_WAY_OUT}"
        )


def _try_once(rules: Rules, rng: Random) -> Fleet | None:
    """Draw one fleet, and return it unless its ships clash."""
    fleet, taken = [], set[Square]()
    for kind in rules.ships:
        ship = rng.choice(placements(kind, rules.size))
        if not taken.isdisjoint(ship.squares):
            return None
        fleet.append(ship)
        taken.update(ship.squares)
        if not rules.touching:
            taken.update(ship.surroundings(rules.size))
    return tuple(fleet)


def _try_a_batch(rules: Rules, rng: Random) -> Fleet | None:
    """Draw many fleets side by side, and return the first whose ships do not clash, if any."""
    import numpy as np  # Here, so that importing the engine stays quick.

    # Each array has an entry for every try that has had no clash so far.
    laid: list[NDArray[np.intp]] = []
    tries = _TRIES_IN_A_BATCH
    for kind in rules.ships:
        count = len(placements(kind, rules.size))
        # Numbers past the last whole multiple of `count` fail, so that no placement is favoured.
        drawn = np.frombuffer(rng.randbytes(2 * tries), "<u2").astype(np.intp)
        fits, place = drawn < 2**16 - 2**16 % count, drawn % count
        for earlier, places in zip(rules.ships, laid, strict=False):
            table = _fit_together(earlier, kind, rules.size, rules.touching)
            fits &= table.take(places * count + place)
        kept = fits.nonzero()[0]
        if not (tries := len(kept)):
            return None
        laid = [places[kept] for places in (*laid, place)]
    chosen = zip(rules.ships, laid, strict=True)
    return tuple(placements(kind, rules.size)[places[0]] for kind, places in chosen)


@lru_cache(maxsize=64)
def _fit_together(
    first: ShipClass, second: ShipClass, size: int, touching: bool
) -> "NDArray[np.bool_]":
    """Return whether two ships can lie together, as `[first's placement, second's placement]`."""
    left, top, right, bottom = _edges(first, size)[:, :, None]
    other_left, other_top, other_right, other_bottom = _edges(second, size)
    # Ships are apart if one ends before the other starts, on either axis.
    gap = 0 if touching else 1
    side_by_side = (right + gap < other_left) | (other_right + gap < left)
    one_above = (bottom + gap < other_top) | (other_bottom + gap < top)
    apart: NDArray[np.bool_] = side_by_side | one_above
    return apart


@lru_cache(maxsize=32)
def _edges(kind: ShipClass, size: int) -> "NDArray[np.int8]":
    """Return the left, top, right and bottom of every placement, as `[edge, placement]`."""
    import numpy as np

    ends = [(*ship.start, *ship.squares[-1]) for ship in placements(kind, size)]
    return np.array(ends, np.int8).T.copy()
