"""Give each square's exact chance in Sonar, where few enough fleets fit to list them all."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from seabattle.ai.sonar.clues import Clues, Placement, lines
from seabattle.engine import Chart, Square

# All the lines' counts are packed into one integer, so that one subtraction takes a ship from them.
# Each has a spare top bit, which the subtraction clears if that line would go below zero.
_BITS_A_LINE = 8


class _Option(NamedTuple):
    squares: int
    with_surroundings: int
    counts: int
    """How many untried squares it takes from each line, packed."""


def exact_chances(chart: Chart) -> dict[Square, float]:
    """Return the chance of a ship on every untried square. Raises `ValueError` if no fleet fits."""
    clues = Clues.of(chart)
    if not (fleets := _fleets_that_fit(clues)):
        raise ValueError("No fleet fits that chart.")
    covered = Counter(square for fleet in fleets for square in clues.to_squares(fleet))
    return {square: covered[square] / len(fleets) for square in chart.untried}


def _fleets_that_fit(clues: Clues) -> list[int]:
    """List each way to lay the ships afloat, as the squares that they cover.

    The counts add up to the squares not yet hit. So ships that overfill no line fill them all, and
    cover every hit.
    """
    spare = _packed((1 << _BITS_A_LINE - 1,) * len(clues.left))

    def lay(options: list[list[_Option]], left: int, covered: int) -> Iterator[int]:
        if not options:
            yield covered
            return
        for squares, near, counts in options[0]:
            after, rest = left - counts, []
            for others in options[1:]:
                fitting = [
                    one
                    for one in others
                    if (after - one.counts) & spare == spare and not one.squares & near
                ]
                if not fitting:
                    break
                rest.append(fitting)
            else:
                yield from lay(rest, after, covered | squares)

    options = [[_option(one, clues) for one in clues.places_for(kind)] for kind in clues.afloat]
    return list(lay(options, _packed(clues.left) | spare, 0))


def _option(place: Placement, clues: Clues) -> _Option:
    counts = _counts_of(place.squares & clues.open_water, clues.rules.size)
    return _Option(place.squares, place.squares | place.surroundings, counts)


@lru_cache(maxsize=4096)
def _counts_of(squares: int, size: int) -> int:
    return _packed(tuple((squares & line).bit_count() for line in lines(size)))


def _packed(counts: tuple[int, ...]) -> int:
    return sum(count << line * _BITS_A_LINE for line, count in enumerate(counts))
