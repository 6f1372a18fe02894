"""Judge one shot by what the player knew when firing it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from seabattle.ai.counting import EFFORT, chances
from seabattle.ai.expert import expert_choices
from seabattle.engine import Chart, Shot, Square

# A review counts up to a hundred positions, so it takes a smaller sample than a hint.
REVIEW_EFFORT = EFFORT / 4

# A smaller gap than this could be the sample's error, and is not worth a player's thought.
_LEAST_COST = 0.03

# Chances closer than this are equal.
ROUNDING = 1e-9


@dataclass(frozen=True)
class ShotReview:
    """The verdict on one shot: its chance of a hit, compared with the best square's.

    `index` counts the shots before it. `accuracy` is `chance` as a percentage of `best_chance`, or
    100 if Expert might have fired the same shot. `chances` has every square that was then untried.

    In a salvo, `best` is never one of the other picks, and accuracy counts only the ships that
    those picks would not find.
    """

    index: int
    shot: Shot
    chance: float
    best: Square
    best_chance: float
    accuracy: float
    chances: dict[Square, float] = field(repr=False)
    overlap: float = 0.0
    """The share of `chance` that was in ships which the salvo's other picks would find anyway."""
    known: int = -1
    """How many shots had been answered when this one was chosen: `index`, unless in a salvo."""

    def __post_init__(self) -> None:
        if self.known < 0:
            object.__setattr__(self, "known", self.index)

    @property
    def cost(self) -> float:
        """The chance of a hit that was given up; 0 for a sound or nearly sound shot."""
        gap = self.best_chance - self.chance
        return gap if self.accuracy < 100 and gap >= _LEAST_COST else 0.0


def different_mistakes(shots: Iterable[ShotReview]) -> list[ShotReview]:
    """List the shots that gave up a chance of a hit, costliest first, with each mistake once.

    A player who overlooks one good square for three shots running has made one mistake.
    """
    kept: list[ShotReview] = []
    for shot in sorted(shots, key=lambda shot: -shot.cost):
        if shot.cost and not any(_is_same_mistake(shot, other) for other in kept):
            kept.append(shot)
    return kept


def _is_same_mistake(one: ShotReview, other: ShotReview) -> bool:
    """Whether two shots were of one salvo, or one better square would have mended both."""
    return one.known == other.known or any(
        shot.chances.get(square, -1) > shot.best_chance - _LEAST_COST
        for shot, square in ((one, other.best), (other, one.best))
    )


def score_shot(known: Chart, shot: Shot) -> ShotReview:
    """Judge the shot that followed those in `known`."""
    chance = chances(known, REVIEW_EFFORT)
    # Among equals, the shot itself is the best.
    top = max(chance.values()) - ROUNDING
    best = next(square for square in (shot.square, *chance) if chance[square] >= top)
    sound = best == shot.square or (
        chance[shot.square] > 0 and shot.square in expert_choices(known)
    )
    accuracy = 100.0 if sound else 100 * chance[shot.square] / chance[best]
    return ShotReview(
        len(known.shots), shot, chance[shot.square], best, chance[best], accuracy, chance
    )
