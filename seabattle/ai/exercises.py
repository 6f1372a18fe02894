"""Positions for training: which have a clearly best shot, and where to find one."""

from collections.abc import Mapping
from itertools import islice
from random import Random

from seabattle.ai.counting import chances
from seabattle.ai.review import Review
from seabattle.ai.scoring import REVIEW_EFFORT, ROUNDING
from seabattle.ai.simulation import play_out
from seabattle.engine import CLASSIC, Chart, Level, Square, random_fleet

MODEL_ERROR = 0.02
"""The most that a chance can be out by. A square this close to the best is as good."""

_CLEAR_LEAD = 2 * MODEL_ERROR
_MOST_RIGHT = 4
"""The four sides of a hit."""
_KEPT_OF_A_GAME = 3

# A generated position is picked to need thought: few right answers, and many wrong ones.
_MOST_RIGHT_IF_GENERATED = 2
_FEWEST_POSSIBLE = 8
_TRIES_A_GAME = 5


def right_answers(chance: Mapping[Square, float]) -> list[Square]:
    """The likeliest square, then any that are within the model's error of it."""
    least = max(chance.values()) - MODEL_ERROR - ROUNDING
    return sorted((at for at in chance if chance[at] >= least), key=lambda at: -chance[at])


def is_clear(chance: Mapping[Square, float]) -> bool:
    """Whether a few squares stand well above all the rest."""
    right = right_answers(chance)
    rest = [chance[at] for at in chance if at not in right]
    return len(right) <= _MOST_RIGHT and bool(rest) and chance[right[0]] - max(rest) >= _CLEAR_LEAD


def worth_training(review: Review) -> list[int]:
    """The costliest shots that missed a clear answer, each as the number of shots before it."""
    found: list[int] = []
    for shot in sorted(review.shots, key=lambda shot: -shot.cost):
        chance = review.shots[shot.known].chances
        if shot.cost and shot.known not in found and is_clear(chance):
            fired = {one.shot.square for one in review.shots if one.known == shot.known}
            if fired.isdisjoint(right_answers(chance)):
                found.append(shot.known)
    return found[:_KEPT_OF_A_GAME]


def generate(rng: Random) -> Chart:
    """A position from a new game on Classic: as often a search as a wounded ship."""
    wounded = rng.random() < 0.5
    while True:
        game = play_out(Level.NORMAL, CLASSIC, random_fleet(CLASSIC, rng), rng)
        positions = [game.before(index) for index in range(1, len(game.shots))]
        rng.shuffle(positions)
        fitting = (one for one in positions if _is_promising(one, wounded))
        for position in islice(fitting, _TRIES_A_GAME):
            # The smaller sample turns most of them down at a quarter of the cost.
            if _needs_thought(chances(position, REVIEW_EFFORT)) and is_clear(chances(position)):
                return position


def _is_promising(position: Chart, wounded: bool) -> bool:
    """With most of a fleet afloat, open water seldom has one square that stands out."""
    if wounded:
        return len(position.leads) > 1
    return not position.open_hits and len(position.afloat) <= 3


def _needs_thought(chance: Mapping[Square, float]) -> bool:
    return (
        is_clear(chance)
        and len(right_answers(chance)) <= _MOST_RIGHT_IF_GENERATED
        and sum(each > 0 for each in chance.values()) >= _FEWEST_POSSIBLE
    )
