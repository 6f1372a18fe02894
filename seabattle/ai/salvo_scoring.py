"""Judge the shots of one salvo, by what was known before it and by the other picks."""

from collections.abc import Sequence

from seabattle.ai.counting import chances, count_fleets
from seabattle.ai.positions import Position
from seabattle.ai.salvos import SalvoPlan
from seabattle.ai.scoring import REVIEW_EFFORT, ROUNDING, ShotReview
from seabattle.engine import Chart, Shot, Square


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
