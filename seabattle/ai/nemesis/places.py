"""Fleets as arrays. A ship's *place* is its number among the placements of its length."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

import numpy as np

from seabattle.ai.tables import Flags, Integers, table_of
from seabattle.engine import Fleet, Rules, Ship, ShipClass, Square, placements


def lengths_of(rules: Rules) -> tuple[int, ...]:
    return tuple(kind.length for kind in rules.ships)


def place_of(ship: Ship, size: int) -> int:
    return _places(size, ship.kind.length)[ship.start, ship.across]


def places_of(fleets: Sequence[Fleet], size: int) -> Integers:
    """Fleet by ship, longest ship first."""
    in_order = (sorted(fleet, key=lambda ship: -ship.kind.length) for fleet in fleets)
    return np.array([[place_of(ship, size) for ship in fleet] for fleet in in_order])


def in_table(places: Integers, size: int, lengths: tuple[int, ...]) -> Integers:
    """Fleet by ship: the same placements, as `table_of` numbers them."""
    starts: Integers = np.array([span.start for span in table_of(size, lengths).spans])
    return places + starts


def images_of(places: Integers, rules: Rules) -> Integers:
    """Fleet by symmetry by order by ship: each fleet as it is, then mirrored and turned.

    Ships of one length are all alike to a hunter, so each image comes in all their orders.
    """
    lengths = lengths_of(rules)
    ships = [
        _symmetries(rules.size, length)[places[:, ship]] for ship, length in enumerate(lengths)
    ]
    return np.stack(ships, axis=2)[:, :, _orders(lengths)]


@lru_cache(maxsize=16)
def _places(size: int, length: int) -> dict[tuple[Square, bool], int]:
    ships = placements(ShipClass("", length), size)
    return {(ship.start, ship.across): place for place, ship in enumerate(ships)}


@lru_cache(maxsize=16)
def _symmetries(size: int, length: int) -> Integers:
    """Place by symmetry: where each of the board's eight takes it. The first leaves it be."""
    boards = table_of(size, (length,)).covers.T.reshape(-1, size, size)
    place = {board.tobytes(): number for number, board in enumerate(boards)}

    def images(board: Flags) -> list[int]:
        turned = (np.rot90(side, turns) for side in (board, board.T) for turns in range(4))
        return [place[image.tobytes()] for image in turned]

    return np.array([images(board) for board in boards])


@lru_cache(maxsize=4)
def _orders(lengths: tuple[int, ...]) -> Integers:
    orders = permutations(range(len(lengths)))
    return np.array([order for order in orders if tuple(lengths[at] for at in order) == lengths])
