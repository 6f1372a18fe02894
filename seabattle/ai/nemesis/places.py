"""Turn fleets into arrays. A ship's *place* is its index in `placements` for its length."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from seabattle.ai.probability.tables import Flags, Integers, table_of
from seabattle.engine import Fleet, Rules, Ship, ShipClass, Square, placements


def lengths_of(rules: Rules) -> tuple[int, ...]:
    return tuple(kind.length for kind in rules.ships)


def place_of(ship: Ship, size: int) -> int:
    return _places(size, ship.kind.length)[ship.start, ship.across]


def places_of(fleets: Sequence[Fleet], size: int) -> Integers:
    """Return the places of some fleets as `[fleet, ship]`, longest ship first."""
    in_order = (sorted(fleet, key=lambda ship: -ship.kind.length) for fleet in fleets)
    return np.array([[place_of(ship, size) for ship in fleet] for fleet in in_order])


def table_indexes(places: Integers, size: int, lengths: tuple[int, ...]) -> Integers:
    """Turn `[fleet, ship]` places into indexes of `table_of(size, lengths)`."""
    starts: Integers = np.array([span.start for span in table_of(size, lengths).spans])
    return places + starts


def mirror_images(places: Integers, rules: Rules) -> Integers:
    """Mirror and rotate fleets in all eight ways, as `[fleet, symmetry, ship]`.

    Symmetry 0 leaves a fleet as it is.
    """
    ships = enumerate(lengths_of(rules))
    return np.stack([_symmetries(rules.size, length)[places[:, at]] for at, length in ships], 2)


@lru_cache(maxsize=16)
def _places(size: int, length: int) -> dict[tuple[Square, bool], int]:
    ships = placements(ShipClass("", length), size)
    return {(ship.start, ship.across): place for place, ship in enumerate(ships)}


@lru_cache(maxsize=16)
def _symmetries(size: int, length: int) -> Integers:
    """Return where each mirroring or rotation takes each place, as `[place, symmetry]`."""
    boards = table_of(size, (length,)).covers.T.reshape(-1, size, size)
    place = {board.tobytes(): number for number, board in enumerate(boards)}

    def images(board: Flags) -> list[int]:
        turned = (np.rot90(side, turns) for side in (board, board.T) for turns in range(4))
        return [place[image.tobytes()] for image in turned]

    return np.array([images(board) for board in boards])
