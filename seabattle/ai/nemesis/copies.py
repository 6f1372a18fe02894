"""Predict a member's next fleet as a copy of one of their earlier fleets.

There is one explanation for each combination of three choices, so arrays of them are indexed
`[moved, turned, source]`:

- *moved*: whether some ships have been moved.
- *turned*: whether the whole fleet has been rotated or mirrored.
- *source*: which fleet was copied. 0 is any earlier fleet, and n is the one from n games ago,
  which predicts a member who takes turns with n fleets.
"""

from itertools import combinations
from math import comb, perm, prod
from typing import NamedTuple

import numpy as np

from seabattle.ai.nemesis.biases import crowding
from seabattle.ai.nemesis.places import lengths_of, mirror_images, place_of
from seabattle.ai.nemesis.weights import Weights
from seabattle.ai.probability.large_cases import equal_ships
from seabattle.ai.probability.tables import Doubles, Floats, Integers
from seabattle.engine import Rules, Ship, placements

# The shares before any fleet has been seen.
_MOVED = (0.5, 0.5)
_TURNED = (0.7, 0.3)
_SOURCES = (0.4, 0.4, 0.08, 0.06, 0.03, 0.03)
FIRST_GUESS: Doubles = np.einsum("m,t,s->mts", _MOVED, _TURNED, _SOURCES)
"""`[moved, turned, source]`: each explanation's share before any fleet has been seen."""

# [symmetry, turned]: a turned fleet is equally likely to be any of its seven other images.
_SYMMETRIES = np.array([[1, 0], *[[0, 1 / 7]] * 7])

# An original with less than this share of them all is dropped early, to keep the list short.
_NEGLIGIBLE = 1e-9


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

    `places[fleet, ship]` is the history, oldest first. `recency[game, fleet]` is the weight that a
    fleet had in predicting a game. Its last row is for the game to come.
    """

    def __init__(self, rules: Rules, places: Integers, recency: Doubles, weights: Weights) -> None:
        self._rules, self._places, self._images = rules, places, mirror_images(places, rules)
        self._moving = np.array([0, weights.moving])
        # [source, game, fleet]. Until there is a fleet from that long ago, any will do.
        self._sources = np.array(
            [recency / np.maximum(recency.sum(1, keepdims=True), 1)] * len(_SOURCES)
        )
        for ago in range(1, len(_SOURCES)):
            self._sources[ago, ago:] = np.eye(len(recency), len(places), -ago)[ago:]

    def chances(self) -> Doubles:
        """Return the chance that each explanation gave each fleet, from the fleets before it.

        The result is indexed `[fleet, moved, turned, source]`.
        """
        rules, places = self._rules, self._places
        # [moved, fleet, earlier fleet, symmetry]
        by_image = np.ones((len(self._moving), len(places), *self._images.shape[:2]))
        for ships in equal_ships(lengths_of(rules)):
            same = places[:, None, None, ships, None] == self._images[:, :, None, ships]
            moving, anywhere = self._moving[:, None], _anywhere(rules, ships[0])
            by_count = _chance_of_places(len(ships), np.arange(len(ships) + 1), moving, anywhere)
            by_image *= by_count.take(same.sum(axis=(3, 4)), axis=1)
        by_fleet = by_image @ _SYMMETRIES
        chances: Doubles = np.einsum("mget,sge->gmts", by_fleet, self._sources[:, :-1])
        # The first fleet had nothing to copy, so it tells neither for copying nor against.
        chances[0] = prod(_anywhere(rules, ship) for ship in range(len(rules.ships)))
        return chances

    def originals(self, shares: Doubles) -> Originals:
        """List what the next fleet may be a copy of, given `shares[moved, turned, source]`."""
        share = np.einsum("mts,se,it->mei", shares, self._sources[:, -1], _SYMMETRIES)
        places = self._images.reshape(-1, len(self._rules.ships)).T
        return Originals(
            np.hstack([places] * len(self._moving)),
            self._moving.repeat(places.shape[1]).astype(np.float32),
            share.ravel(),
        )


def given_wrecks(rules: Rules, originals: Originals, sunk: tuple[Ship, ...]) -> Originals:
    """Reweigh the originals by how well they explain the wrecks, and keep only the ships afloat.

    A wreck could be any of an original's ships of its length, so each original is listed once for
    every choice of the ships that have sunk.
    """
    places, moving, share = originals
    source, afloat = np.arange(len(share)), np.zeros((0, len(share)), np.int64)
    for ships in equal_ships(lengths_of(rules)):
        length, own = rules.ships[ships[0]].length, places[ships].take(source, axis=1)
        wrecks = [place_of(ship, rules.size) for ship in sunk if ship.kind.length == length]
        is_wreck, anywhere = np.isin(own, wrecks), _anywhere(rules, ships[0])
        choices = [list(gone) for gone in combinations(range(len(ships)), len(wrecks))]
        matched = np.array([is_wreck[gone].sum(axis=0) for gone in choices])
        chance = _chance_of_places(len(wrecks), matched, moving[source], anywhere)
        share = (share * chance / len(choices)).ravel()
        afloat = np.hstack([np.vstack([afloat, np.delete(own, gone, 0)]) for gone in choices])
        source = np.tile(source, len(choices))
        kept = (share > _NEGLIGIBLE * share.sum()).nonzero()[0]
        source, afloat, share = source[kept], afloat.take(kept, axis=1), share[kept]
    return Originals(afloat, moving[source], share)


def _anywhere(rules: Rules, ship: int) -> float:
    """Return the chance that a ship which has been moved lands on a given free placement."""
    return crowding(rules) / len(placements(rules.ships[ship], rules.size))


def _chance_of_places(ships: int, matched: Integers, moving: Floats, anywhere: float) -> Doubles:
    """Return the chance that some ships of equal length, copied in any order, lie on given places.

    `matched` of those places are the original's. A ship on one of them may have stayed there, or
    been moved there by chance. Every other ship was moved.
    """
    moving = moving.astype(np.float64)
    chance = np.zeros(np.broadcast_shapes(matched.shape, moving.shape))
    for stayed in range(ships + 1):
        ways = np.array([comb(count, stayed) for count in range(ships + 1)]) / perm(ships, stayed)
        chance += ways[matched] * (1 - moving) ** stayed * (moving * anywhere) ** (ships - stayed)
    return chance
