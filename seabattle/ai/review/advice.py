"""Turn the mistakes of one game into a few sentences of advice."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto

from seabattle.ai.review.scoring import ShotReview
from seabattle.engine import Chart
from seabattle.language import _, ngettext

_MOST_ADVICE = 4

# A shot is "bunched" if this share of its chance lies in ships that its salvo's other shots would
# find anyway. For two neighbouring squares in open water, the share is about a half.
_BUNCHED_OVERLAP = 0.4


class _Mistake(Enum):
    BESIDE_A_WRECK = auto()
    NO_ROOM = auto()
    BUNCHED = auto()
    HIT_LEFT = auto()
    WRONG_SIDE = auto()
    UNLIKELY_WATER = auto()


def advise(known: Sequence[Chart], shots: Sequence[ShotReview]) -> tuple[str, ...]:
    """Write a sentence for each kind of mistake made, costliest first, or praise if none was.

    `known[i]` is the chart as it stood when `shots[i]` was chosen.
    """
    if not shots:
        return (_("No shots were fired, so there is nothing to judge."),)
    made = _mistakes_by_kind(known, shots)
    if not made:
        praise = ngettext(
            "Your one shot was at or near the best on offer, so the rest was down to luck.",
            "Each of your {count} shots was at or near the best on offer, "
            "so the rest was down to luck.",
            len(shots),
        )
        return (praise,)
    return tuple(_sentence(kind, alike, known) for kind, alike in made[:_MOST_ADVICE])


def first_example(known: Sequence[Chart], shots: Sequence[ShotReview]) -> ShotReview | None:
    """The shot that the first sentence of advice gives as its example, if it is not praise."""
    made = _mistakes_by_kind(known, shots)
    return made[0][1][0] if made else None


def _mistakes_by_kind(
    known: Sequence[Chart], shots: Sequence[ShotReview]
) -> list[tuple[_Mistake, list[ShotReview]]]:
    """Group the mistakes. The costliest kind comes first, as does each kind's costliest shot."""
    made: defaultdict[_Mistake, list[ShotReview]] = defaultdict(list)
    for shot in sorted(shots, key=lambda shot: -shot.cost):
        if mistake := _mistake(known[shot.index], shot):
            made[mistake].append(shot)
    return sorted(made.items(), key=lambda group: -sum(shot.cost for shot in group[1]))


def _mistake(chart: Chart, review: ShotReview) -> _Mistake | None:
    """Name the kind of mistake that a shot was, or return None for a sound shot."""
    square = review.shot.square
    if review.accuracy == 100:
        return None
    if square in chart.crossed_off:
        return _Mistake.BESIDE_A_WRECK
    if review.chance == 0:
        return _Mistake.NO_ROOM
    if review.overlap >= _BUNCHED_OVERLAP and review.best not in chart.leads:
        return _Mistake.BUNCHED
    if not review.cost:
        return None
    if review.best not in chart.leads:
        return _Mistake.UNLIKELY_WATER
    beside_a_hit = any(square in hit.beside(chart.rules.size) for hit in chart.open_hits)
    return _Mistake.WRONG_SIDE if beside_a_hit else _Mistake.HIT_LEFT


def _sentence(mistake: _Mistake, shots: list[ShotReview], known: Sequence[Chart]) -> str:
    """Word the advice for one kind of mistake, with its costliest shot as the example."""
    worst = shots[0]
    chart = known[worst.index]
    hits = (hit for hit in worst.best.beside(chart.rules.size) if hit in chart.open_hits)
    values = {
        "number": worst.index + 1,
        "square": worst.shot.square,
        "chance": f"{worst.chance:.0%}" if worst.chance >= 0.01 else _("under 1%"),
        "best": worst.best,
        "best_chance": f"{worst.best_chance:.0%}",
        "hit": next(hits, None),
    }
    count = len(shots)
    match mistake:
        case _Mistake.BESIDE_A_WRECK:
            return ngettext(
                "Shot {number} at {square} fell beside a sunk ship, where no other ship may lie.",
                "{count} shots, such as shot {number} at {square}, fell beside a sunk ship, "
                "where no other ship may lie.",
                count,
                **values,
            )
        case _Mistake.NO_ROOM:
            return ngettext(
                "Shot {number} at {square} went into water that could hold no ship: "
                "check that a ship still afloat fits there first.",
                "{count} shots, such as shot {number} at {square}, went into water that could "
                "hold no ship: check that a ship still afloat fits there first.",
                count,
                **values,
            )
        case _Mistake.BUNCHED:
            return ngettext(
                "Shot {number} at {square} looked for the same ships as the rest of its salvo: "
                "one hit is enough to find a ship, so spread the search, as to {best}.",
                "{count} shots, such as shot {number} at {square}, looked for the same ships as "
                "the rest of their salvo: one hit is enough to find a ship, so spread the "
                "search, as to {best}.",
                count,
                **values,
            )
        case _Mistake.HIT_LEFT:
            return ngettext(
                "Shot {number} at {square} left a hit unfinished: next to the hit at {hit}, "
                "{best} had a chance of {best_chance}, against {chance}.",
                "{count} shots, such as shot {number} at {square}, left a hit unfinished: next "
                "to the hit at {hit}, {best} had a chance of {best_chance}, against {chance}.",
                count,
                **values,
            )
        case _Mistake.WRONG_SIDE:
            return ngettext(
                "Shot {number} at {square} tried a less likely side of a hit ({best} had a "
                "chance of {best_chance}, against {chance}): follow a line, and go where the "
                "ship has most room.",
                "{count} shots, such as shot {number} at {square}, tried a less likely side of "
                "a hit ({best} had a chance of {best_chance}, against {chance}): follow a line, "
                "and go where the ship has most room.",
                count,
                **values,
            )
        case _Mistake.UNLIKELY_WATER:
            return ngettext(
                "Shot {number} at {square} searched unlikely water ({best} had a chance of "
                "{best_chance}, against {chance}): aim where the ships afloat fit in the most "
                "ways.",
                "{count} shots, such as shot {number} at {square}, searched unlikely water "
                "({best} had a chance of {best_chance}, against {chance}): aim where the ships "
                "afloat fit in the most ways.",
                count,
                **values,
            )
