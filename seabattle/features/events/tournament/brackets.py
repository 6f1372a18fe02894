"""A knockout bracket: who meets whom, given who has won so far. Players are known by seed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

NOBODY = 0
"""The seed of no player: the empty half of a bye, or the winner when both players are out."""


class Spot(NamedTuple):
    """Where a pairing is in its bracket."""

    round_of: int
    """How many players its round has room for: 2 in the final, 4 in the semi-finals."""
    slot: int
    """Its position in the round, counted from 0 at the top."""


class Pairing(NamedTuple):
    """Two seeds who meet, and the winner. None stands for one who is not known yet."""

    spot: Spot
    seeds: tuple[int | None, int | None]
    winner: int | None

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(seed for seed in self.seeds if seed)

    @property
    def is_playable(self) -> bool:
        return self.winner is None and len(self.players) == 2


@dataclass(frozen=True)
class Bracket:
    size: int
    winners: Mapping[Spot, int]
    """The winning seed of each decided pairing. Byes are left out: the seeding implies them."""

    @cached_property
    def rounds(self) -> list[list[Pairing]]:
        seeds: list[int | None] = [
            seed if seed <= self.size else NOBODY for seed in seeding(self.size)
        ]
        rounds = []
        while len(seeds) > 1:
            pairs = enumerate(zip(seeds[::2], seeds[1::2], strict=True))
            rounds.append([self._pairing(Spot(len(seeds), slot), pair) for slot, pair in pairs])
            seeds = [pairing.winner for pairing in rounds[-1]]
        return rounds

    @property
    def pairings(self) -> list[Pairing]:
        """Every pairing, round by round from the first."""
        return [pairing for pairings in self.rounds for pairing in pairings]

    @property
    def playable(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.is_playable]

    @property
    def champion(self) -> int | None:
        return self.rounds[-1][0].winner

    def furthest(self, seed: int) -> Pairing:
        """The last pairing that a player has reached."""
        return [pairing for pairing in self.pairings if seed in pairing.seeds][-1]

    def _pairing(self, spot: Spot, seeds: tuple[int | None, int | None]) -> Pairing:
        one, other = seeds
        if one is None or other is None:
            return Pairing(spot, seeds, None)
        return Pairing(spot, seeds, (one or other) if NOBODY in seeds else self.winners.get(spot))


def seeding(size: int) -> list[int]:
    """The first round's seeds from top to bottom, placed so that the best meet as late as they can.

    It is filled up to a power of two. The seeds beyond `size` are the top seeds' byes.

    >>> seeding(6)
    [1, 8, 4, 5, 2, 7, 3, 6]
    """
    seeds = [1]
    while len(seeds) < size:
        total = 2 * len(seeds) + 1
        seeds = [one for seed in seeds for one in (seed, total - seed)]
    return seeds
