"""The ranks, and the points that each needs."""

from typing import NamedTuple

from seabattle.language import Phrase, phrase


class Rank(NamedTuple):
    number: int
    """Counted from 0, for Cadet."""
    title: Phrase
    points: int


# Someone who plays only the daily is promoted on days 2, 5, 13, 25, 45, 80 and 150.
RANKS = tuple(
    Rank(number, title, points)
    for number, (title, points) in enumerate(
        [
            (phrase("Cadet"), 0),
            (phrase("Midshipman"), 40),
            (phrase("Ensign"), 100),
            (phrase("Lieutenant"), 250),
            (phrase("Commander"), 500),
            (phrase("Captain"), 900),
            (phrase("Commodore"), 1600),
            (phrase("Admiral"), 3000),
        ]
    )
)


def rank_for(points: int) -> Rank:
    """
    >>> [str(rank_for(points).title) for points in (0, 39, 40, 9000)]
    ['Cadet', 'Cadet', 'Midshipman', 'Admiral']
    """
    return next(rank for rank in reversed(RANKS) if rank.points <= points)


def next_rank(points: int) -> Rank | None:
    return next((rank for rank in RANKS if rank.points > points), None)
