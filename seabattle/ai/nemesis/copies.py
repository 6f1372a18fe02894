"""Explanations in which a fleet is a copy of an earlier one.

There is one for each choice of three things: whether some ships have been *moved*, whether
the fleet has been *turned* or mirrored, and its *source*. That is any earlier fleet, or the
one from so many games ago, which is how a member who takes turns with several is foretold.
"""

from typing import NamedTuple

import numpy as np

from seabattle.ai.nemesis.leanings import crowding
from seabattle.ai.nemesis.places import images_of, lengths_of
from seabattle.ai.nemesis.weights import Weights
from seabattle.ai.tables import Doubles, Floats, Integers, table_of
from seabattle.engine import Rules

# First guesses. The sources are any fleet, then those of one to five games ago.
_MOVED = (0.5, 0.5)
_TURNED = (0.7, 0.3)
_SOURCES = (0.4, 0.4, 0.08, 0.06, 0.03, 0.03)
FIRST_GUESS: Doubles = np.einsum("m,t,s->mts", _MOVED, _TURNED, _SOURCES)
"""Moved by turned by source."""

# Symmetry by turned: a fleet that is turned is as likely to be any of the other seven images.
_SYMMETRIES = np.array([[1, 0], *[[0, 1 / 7]] * 7])


class Originals(NamedTuple):
    """The fleets that the next may be a copy of."""

    places: Integers
    """Ship by original."""
    moving: Floats
    """The chance that any one of its ships has been moved."""
    share: Doubles
    """The chance that the next fleet is a copy of it."""

    def only(self, chosen: Integers) -> "Originals":
        return Originals(self.places.take(chosen, 1), self.moving[chosen], self.share[chosen])


class Copies:
    """`say` is game by fleet: what each fleet counted for before each game, the next included."""

    def __init__(self, rules: Rules, places: Integers, say: Doubles, weights: Weights) -> None:
        self._rules, self._places, self._images = rules, places, images_of(places, rules)
        self._moving = np.array([0, weights.moving])
        # Source by game by fleet. Until there is a fleet from that long ago, any will do.
        self._sources = np.array([say / np.maximum(say.sum(1, keepdims=True), 1)] * len(_SOURCES))
        for ago in range(1, len(_SOURCES)):
            self._sources[ago, ago:] = np.eye(len(say), len(places), -ago)[ago:]

    def chances(self) -> Doubles:
        """Fleet by moved by turned by source: how likely each explanation made each fleet."""
        rules, ships = self._rules, len(self._rules.ships)
        # Fleet by earlier fleet by symmetry by order: a bit for each ship in the same place.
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
        """Given each explanation's share, as moved by turned by source."""
        *_, orders, ships = self._images.shape
        share = np.einsum("mts,se,it->mei", shares, self._sources[:, -1], _SYMMETRIES) / orders
        places = self._images.reshape(-1, ships).T
        return Originals(
            np.hstack([places] * len(self._moving)),
            self._moving.repeat(places.shape[1]).astype(np.float32),
            share.ravel().repeat(orders),
        )
