"""Predict a member's next fleet as a copy of one of their earlier fleets.

There is one explanation for each combination of three choices, so arrays of them are indexed
`[moved, turned, source]`:

- *moved*: whether some ships have been moved.
- *turned*: whether the whole fleet has been rotated or mirrored.
- *source*: which fleet was copied. 0 is any earlier fleet, and n is the one from n games ago,
  which predicts a member who takes turns with n fleets.
"""

from typing import NamedTuple

import numpy as np

from seabattle.ai.nemesis.leanings import crowding
from seabattle.ai.nemesis.places import images_of, lengths_of
from seabattle.ai.nemesis.weights import Weights
from seabattle.ai.tables import Doubles, Floats, Integers, table_of
from seabattle.engine import Rules

# The shares before any fleet has been seen.
_MOVED = (0.5, 0.5)
_TURNED = (0.7, 0.3)
_SOURCES = (0.4, 0.4, 0.08, 0.06, 0.03, 0.03)
FIRST_GUESS: Doubles = np.einsum("m,t,s->mts", _MOVED, _TURNED, _SOURCES)
"""`[moved, turned, source]`: each explanation's share before any fleet has been seen."""

# [symmetry, turned]: a turned fleet is equally likely to be any of its seven other images.
_SYMMETRIES = np.array([[1, 0], *[[0, 1 / 7]] * 7])


class Originals(NamedTuple):
    """The fleets that the next one may be a copy of: earlier ones, also mirrored and rotated."""

    places: Integers
    """`[ship, original]`: the ship's place, as `places.py` numbers them."""
    moving: Floats
    """For each original, the chance that any one of its ships has been moved."""
    share: Doubles
    """For each original, the chance that the next fleet is a copy of it."""

    def only(self, chosen: Integers) -> "Originals":
        """Keep only the originals at these indexes."""
        return Originals(self.places.take(chosen, 1), self.moving[chosen], self.share[chosen])


class Copies:
    """The copying explanations for one member's history.

    `places[fleet, ship]` is the history, oldest first. `say[game, fleet]` is the weight that a
    fleet had in predicting a game. Its last row is for the game to come.
    """

    def __init__(self, rules: Rules, places: Integers, say: Doubles, weights: Weights) -> None:
        self._rules, self._places, self._images = rules, places, images_of(places, rules)
        self._moving = np.array([0, weights.moving])
        # [source, game, fleet]. Until there is a fleet from that long ago, any will do.
        self._sources = np.array([say / np.maximum(say.sum(1, keepdims=True), 1)] * len(_SOURCES))
        for ago in range(1, len(_SOURCES)):
            self._sources[ago, ago:] = np.eye(len(say), len(places), -ago)[ago:]

    def chances(self) -> Doubles:
        """Return the chance that each explanation gave each fleet, from the fleets before it.

        The result is indexed `[fleet, moved, turned, source]`.
        """
        rules, ships = self._rules, len(self._rules.ships)
        # [fleet, earlier fleet, symmetry, order]: a bit for each ship in the same place.
        same = np.zeros((len(self._places), *self._images.shape[:3]), np.uint8)
        for ship in range(ships):
            is_same = self._places[:, ship, None, None, None] == self._images[..., ship]
            same |= is_same.view(np.uint8) << ship

        anywhere = crowding(rules) / np.bincount(table_of(rules.size, lengths_of(rules)).ship)
        bits, moving = np.arange(1 << ships)[:, None] >> np.arange(ships) & 1, self._moving
        by_bits = (bits * (1 - moving[:, None, None]) + moving[:, None, None] * anywhere).prod(2)
        orders = same.shape[3]
        by_image = by_bits.take(same.reshape(*same.shape[:2], -1), axis=1)
        by_fleet = by_image @ (_SYMMETRIES.repeat(orders, axis=0) / orders)
        chances: Doubles = np.einsum("mget,sge->gmts", by_fleet, self._sources[:, :-1])
        # The first fleet had nothing to copy, so it tells neither for copying nor against.
        chances[0] = anywhere.prod()
        return chances

    def originals(self, shares: Doubles) -> Originals:
        """List what the next fleet may be a copy of, given `shares[moved, turned, source]`."""
        *_, orders, ships = self._images.shape
        share = np.einsum("mts,se,it->mei", shares, self._sources[:, -1], _SYMMETRIES) / orders
        places = self._images.reshape(-1, ships).T
        return Originals(
            np.hstack([places] * len(self._moving)),
            self._moving.repeat(places.shape[1]).astype(np.float32),
            share.ravel().repeat(orders),
        )
