"""Judge a shot, or the shots of a salvo, by what the player knew when firing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from seabattle.ai.expert import expert_choices
from seabattle.ai.probability.counting import EFFORT, chances, count_fleets
from seabattle.ai.probability.positions import Position
from seabattle.ai.salvos import SalvoPlan
from seabattle.ai.sonar.reasons import Deduction
from seabattle.engine import Chart, Shot, Square

# A review counts up to a hundred positions, so it takes a smaller sample than a hint.
REVIEW_EFFORT = EFFORT / 10

# A smaller gap than this could be the sample's error, and is not worth a player's thought.
_LEAST_COST = 0.03

# While a hit is open, Expert's square has about 0.6 of the best chance or more. Asking Expert is a
# third of a review's work, so it is not asked about a shot with less than this share.
_FAR_FROM_EXPERT = 1 / 3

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
    deduction: Deduction | None = None
    """In Sonar, why `best` was certainly a ship, if a person could have told."""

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
    """True if the shots share a salvo or a better alternative."""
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
    least = _FAR_FROM_EXPERT * top if known.open_hits else 0
    sound = best == shot.square or (
        chance[shot.square] > least and shot.square in expert_choices(known)
    )
    accuracy = 100.0 if sound else 100 * chance[shot.square] / chance[best]
    return ShotReview(
        len(known.shots), shot, chance[shot.square], best, chance[best], accuracy, chance
    )


def score_salvo(known: Chart, shots: Sequence[Shot], won: bool) -> list[ShotReview]:
    """Judge the salvo that followed the shots in `known`.

    If it `won` the game, its picks after the last sinking were not recorded. Any better square
    might have been among them, so only shots with no chance at all count as mistakes.
    """
    before, plan = chances(known, REVIEW_EFFORT), SalvoPlan(known)
    salvo, answered = [shot.square for shot in shots], len(known.shots)
    experts = _experts_picks(plan, salvo)
    reviews = []
    for place, shot in enumerate(shots):
        square, earlier = shot.square, salvo[:place]
        others = earlier + salvo[place + 1 :]
        chance = _chances_if_game_goes_on(before, known, earlier)
        overlap = plan.overlap(others)
        gain = {at: chance[at] * (1 - overlap[at]) for at in chance if at not in others}
        top = max(gain.values()) - ROUNDING
        best = next(at for at in (square, *gain) if gain[at] >= top)
        sound = best == square or square in experts or (won and chance[square] > 0)
        accuracy = (
            100.0 if sound or square in plan.choices(others) else 100 * gain[square] / gain[best]
        )
        judged = chance[square], best, chance[best], accuracy, chance, overlap[square]
        reviews.append(ShotReview(answered + place, shot, *judged, known=answered))
    return reviews


def _experts_picks(plan: SalvoPlan, salvo: list[Square]) -> list[Square]:
    """List the squares of a salvo that Expert might also have picked, in any order."""
    picked: list[Square] = []
    while len(picked) < len(salvo):
        choices = plan.choices(picked)
        if not (shared := [square for square in salvo if square in choices]):
            break
        picked.append(shared[0])
    return picked


def _chances_if_game_goes_on(
    chance: dict[Square, float], known: Chart, earlier: list[Square]
) -> dict[Square, float]:
    """Correct the chances for the fact that the salvo's `earlier` picks did not end the game.

    Without this, the misses that a winning salvo never fires would count as good luck.
    """
    if sum(kind.length for kind in known.afloat) - len(known.open_hits) > len(earlier):
        return chance
    position, size = Position.of(known), known.rules.size
    reached = position.hits | sum(1 << row * size + column for column, row in earlier)
    only_there = position._replace(blocked=position.blocked | (1 << size * size) - 1 & ~reached)
    try:
        sunk = count_fleets(only_there).fleets / count_fleets(position, REVIEW_EFFORT).fleets
    except ValueError:
        return chance  # No fleet lies wholly on those squares.
    return {
        square: each if square in earlier else min(each / (1 - sunk), 1)
        for square, each in chance.items()
    }
