"""Judge the shots of a Sonar game, in which a miss had a certain square to be fired at instead."""

from collections.abc import Sequence

from seabattle.ai.review.scoring import ShotReview
from seabattle.ai.sonar.counting import exact_chances
from seabattle.ai.sonar.explaining import explain
from seabattle.ai.sonar.reasons import simplest_deduction
from seabattle.engine import Chart, Outcome, Shot
from seabattle.language import _, ngettext


def score_sonar_shot(known: Chart, shot: Shot) -> ShotReview:
    """Judge the shot that followed those in `known`. A miss gets the deduction it overlooked."""
    chances, square = exact_chances(known), shot.square
    deduction = simplest_deduction(known) if shot.outcome is Outcome.MISS else None
    # Among equals, the shot itself is the best.
    best = deduction.square if deduction else max((square, *chances), key=chances.__getitem__)
    accuracy = 100 * chances[square] / chances[best]
    judged = chances[square], best, chances[best], accuracy, chances
    return ShotReview(len(known.shots), shot, *judged, deduction=deduction)


def sonar_advice(shots: Sequence[ShotReview]) -> tuple[str, ...]:
    """Explain the first miss that could have been avoided, or give praise if there was none."""
    avoidable = [(shot, shot.deduction) for shot in shots if shot.deduction]
    if not avoidable:
        return (_("You never missed while a square was certain."),)
    first, deduction = avoidable[0]
    return (
        ngettext(
            "Shot {number} at {square} missed while {best} was certain. {reason}",
            "{count} shots missed while a square was certain. At shot {number} it was {best}. "
            "{reason}",
            len(avoidable),
            number=first.index + 1,
            square=first.shot.square,
            best=deduction.square,
            reason=explain(deduction),
        ),
    )
