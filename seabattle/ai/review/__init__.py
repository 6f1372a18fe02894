"""Review all of one player's shots in a game, and tell their skill from their luck.

`scoring` judges each shot, `advice` words the mistakes, and `exercises` makes training of them.
`sonar` judges and advises where the counts are known.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean

from seabattle.ai.review.advice import advise, first_example
from seabattle.ai.review.scoring import ShotReview, different_mistakes, score_salvo, score_shot
from seabattle.ai.review.sonar import avoidable_misses, score_sonar_shot, sonar_advice
from seabattle.engine import Chart, Outcome

_COSTLIEST_SHOWN = 3


@dataclass(frozen=True)
class Review:
    """The verdict on one player's shots in a game."""

    shots: tuple[ShotReview, ...]
    accuracy: float
    """The mean of the shots' accuracies, 0 to 100; 0 if there were no shots."""
    hits: int
    expected_hits: float
    """The sum of the shots' chances."""
    luck: float
    """`hits` minus `expected_hits`. Against random fleets it averages zero for any player."""
    costliest: tuple[ShotReview, ...]
    """Up to three shots that gave up a real chance of a hit, worst first. No mistake repeats.

    In Sonar, it is every miss for which a square was certain, in order.
    """
    advice: tuple[str, ...]
    """One to four plain sentences about this game."""
    example: ShotReview | None = None
    """The shot that the first of those sentences is about, if it is about one."""

    @property
    def best_moment(self) -> ShotReview | None:
        """The hit that was best chosen and least obvious, or failing any hit, the best miss."""

        def merit(one: ShotReview) -> tuple[bool, bool, int, float, int]:
            is_hit = one.shot.outcome is not Outcome.MISS
            reason = one.deduction.reason if one.deduction else 0
            return is_hit, not one.cost, reason, one.accuracy * (1 - one.chance), one.index

        return max(self.shots, key=merit, default=None)


def review_shots(
    chart: Chart, salvos: Sequence[int] | None = None, checkpoint: Callable[[], None] | None = None
) -> Review:
    """Review the shots of a game, finished or not, using only what the player knew.

    `salvos` says how many shots were fired together each time, as `View.salvos_of` does.
    `checkpoint` is called before each is judged, and may raise to stop the work.
    """
    if salvos is None:
        salvos = [1] * len(chart.shots)
    if sum(salvos) != len(chart.shots):
        raise ValueError("The salvos do not add up to the shots.")
    known, shots = list[Chart](), list[ShotReview]()
    for start, end in pairwise(accumulate(salvos, initial=0)):
        if checkpoint:
            checkpoint()
        before, salvo = chart.before(start), chart.shots[start:end]
        known += [before] * len(salvo)
        # A winning salvo is cut short by the last sinking, so it may look like a single shot.
        won = chart.rules.salvo and end == len(chart.shots) and not chart.afloat
        if chart.rules.shows_counts:
            shots.append(score_sonar_shot(before, salvo[0]))
        elif won or len(salvo) > 1:
            shots += score_salvo(before, salvo, won)
        else:
            shots.append(score_shot(before, salvo[0]))
    hits = sum(shot.outcome is not Outcome.MISS for shot in chart.shots)
    expected = float(sum(shot.chance for shot in shots))
    if chart.rules.shows_counts:
        costliest = avoidable_misses(shots)
        advice, example = sonar_advice(costliest), next(iter(costliest), None)
    else:
        costliest, advice = different_mistakes(shots)[:_COSTLIEST_SHOWN], advise(known, shots)
        example = first_example(known, shots)
    return Review(
        shots=tuple(shots),
        accuracy=fmean(shot.accuracy for shot in shots) if shots else 0.0,
        hits=hits,
        expected_hits=expected,
        luck=hits - expected,
        costliest=tuple(costliest),
        advice=advice,
        example=example,
    )
