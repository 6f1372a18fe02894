"""A gunner's whole game, with skill told from luck."""

from dataclasses import dataclass
from statistics import fmean

from seabattle.ai.advice import advise
from seabattle.ai.scoring import ShotReview, score_shot
from seabattle.engine import Chart, Outcome

_COSTLIEST_SHOWN = 3


@dataclass(frozen=True)
class Review:
    shots: tuple[ShotReview, ...]
    accuracy: float
    """The mean of the shots' accuracies, 0 to 100; 0 if there were no shots."""
    hits: int
    expected_hits: float
    """The sum of the shots' chances."""
    luck: float
    """Hits got less hits expected. Against random fleets it averages zero for anyone."""
    costliest: tuple[ShotReview, ...]
    """Up to three shots that gave up a real chance of a hit, worst first."""
    advice: tuple[str, ...]
    """One to four plain sentences about this game."""


def review_shots(chart: Chart) -> Review:
    """Review the shots of a game, finished or not, using only what the gunner knew."""
    known = [chart.before(index) for index in range(len(chart.shots))]
    shots = tuple(map(score_shot, known, chart.shots))
    hits = sum(shot.outcome is not Outcome.MISS for shot in chart.shots)
    expected = float(sum(shot.chance for shot in shots))
    costly = sorted((shot for shot in shots if shot.cost), key=lambda shot: -shot.cost)
    return Review(
        shots=shots,
        accuracy=fmean(shot.accuracy for shot in shots) if shots else 0.0,
        hits=hits,
        expected_hits=expected,
        luck=hits - expected,
        costliest=tuple(costly[:_COSTLIEST_SHOWN]),
        advice=advise(known, shots),
    )
