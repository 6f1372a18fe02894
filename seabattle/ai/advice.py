"""Plain advice, drawn from the mistakes of one game."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto

from seabattle.ai.scoring import ShotReview
from seabattle.engine import Chart

_MOST_ADVICE = 4


class _Mistake(Enum):
    BESIDE_A_WRECK = auto()
    NO_ROOM = auto()
    HIT_LEFT = auto()
    WRONG_SIDE = auto()
    THIN_WATER = auto()


def advise(known: Sequence[Chart], shots: Sequence[ShotReview]) -> tuple[str, ...]:
    """A sentence for each kind of mistake made, dearest first, or else one of praise.

    `known` has the chart as it stood before each shot.
    """
    if not shots:
        return ("No shots were fired, so there is nothing to judge.",)
    made: defaultdict[_Mistake, list[ShotReview]] = defaultdict(list)
    for chart, shot in zip(known, shots, strict=True):
        if mistake := _mistake(chart, shot):
            made[mistake].append(shot)
    if not made:
        which = "Your one shot" if len(shots) == 1 else f"Each of your {len(shots)} shots"
        return (f"{which} was at or near the best on offer, so the rest was down to luck.",)
    dearest = sorted(made, key=lambda mistake: -sum(shot.cost for shot in made[mistake]))
    return tuple(_sentence(mistake, made[mistake], known) for mistake in dearest[:_MOST_ADVICE])


def _mistake(chart: Chart, review: ShotReview) -> _Mistake | None:
    square = review.shot.square
    if review.accuracy == 100:
        return None
    if square in chart.crossed_off:
        return _Mistake.BESIDE_A_WRECK
    if review.chance == 0:
        return _Mistake.NO_ROOM
    if not review.cost:
        return None
    if review.best not in chart.leads:
        return _Mistake.THIN_WATER
    beside_a_hit = any(square in hit.beside(chart.rules.size) for hit in chart.open_hits)
    return _Mistake.WRONG_SIDE if beside_a_hit else _Mistake.HIT_LEFT


def _sentence(mistake: _Mistake, shots: list[ShotReview], known: Sequence[Chart]) -> str:
    worst = max(shots, key=lambda shot: shot.cost)
    which = f"shot {worst.index + 1} at {worst.shot.square}"
    which = f"{len(shots)} shots, such as {which}," if len(shots) > 1 else f"S{which[1:]}"
    chance = f"{worst.chance:.0%}" if worst.chance >= 0.01 else "under 1%"
    odds = f"{worst.best} had a chance of {worst.best_chance:.0%}, against {chance}"
    match mistake:
        case _Mistake.BESIDE_A_WRECK:
            return f"{which} fell beside a sunk ship, where no other ship may lie."
        case _Mistake.NO_ROOM:
            return (
                f"{which} went into water that could hold no ship: "
                "check that a ship still afloat fits there first."
            )
        case _Mistake.HIT_LEFT:
            chart = known[worst.index]
            hit = next(hit for hit in worst.best.beside(chart.rules.size) if hit in chart.open_hits)
            return f"{which} left a hit unfinished: next to the hit at {hit}, {odds}."
        case _Mistake.WRONG_SIDE:
            return (
                f"{which} tried a less likely side of a hit ({odds}): "
                "follow a line, and go where the ship has most room."
            )
        case _Mistake.THIN_WATER:
            return (
                f"{which} searched unlikely water ({odds}): "
                "aim where the ships afloat fit in the most ways."
            )
