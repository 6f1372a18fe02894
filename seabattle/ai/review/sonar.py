"""Judge the shots of a Sonar game. A miss is a mistake if some square was certainly a ship."""

from collections.abc import Sequence

from seabattle.ai.review.scoring import ShotReview
from seabattle.ai.sonar.clues import Clues
from seabattle.ai.sonar.counting import exact_chances
from seabattle.ai.sonar.explaining import explain
from seabattle.ai.sonar.reasons import Deduction, deductions, simplest_deduction
from seabattle.engine import Chart, Outcome, Shot, Square
from seabattle.language import _, ngettext


def score_sonar_shot(known: Chart, shot: Shot) -> ShotReview:
    """Judge the shot that followed those in `known`."""
    chances, square = exact_chances(known), shot.square
    deduction = simplest_deduction(known) if shot.outcome is Outcome.MISS else _why(known, square)
    # Among equals, the shot itself is the best.
    best = deduction.square if deduction else max((square, *chances), key=chances.__getitem__)
    accuracy = 100 * chances[square] / chances[best]
    judged = chances[square], best, chances[best], accuracy, chances
    return ShotReview(len(known.shots), shot, *judged, deduction=deduction)


def avoidable_misses(shots: Sequence[ShotReview]) -> list[ShotReview]:
    return [one for one in shots if one.deduction and one.shot.outcome is Outcome.MISS]


def sonar_advice(misses: Sequence[ShotReview]) -> tuple[str, ...]:
    """Explain the first of a game's `avoidable_misses`, or give praise if it had none."""
    if not misses or (deduction := misses[0].deduction) is None:
        return (_("You never missed while a square was certain."),)
    return (
        ngettext(
            "Shot {number} at {square} missed while {best} was certain. {reason}",
            "{count} shots missed while a square was certain. At shot {number} it was {best}. "
            "{reason}",
            len(misses),
            number=misses[0].index + 1,
            square=misses[0].shot.square,
            best=deduction.square,
            reason=explain(deduction),
        ),
    )


def _why(known: Chart, square: Square) -> Deduction | None:
    """The simplest deduction that shows this square to be a ship, or None if it was a guess."""
    for one in deductions(Clues.of(known)):
        if square in one.squares:
            return one._replace(squares=tuple(sorted(one.squares, key=lambda at: at != square)))
    return None
