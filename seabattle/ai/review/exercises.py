"""Find training positions, in which one shot is clearly best, and explain why it is."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from random import Random

from seabattle.ai.probability.counting import chances
from seabattle.ai.review import Review
from seabattle.ai.review.scoring import REVIEW_EFFORT, ROUNDING, ShotReview, different_mistakes
from seabattle.ai.simulation import play_out
from seabattle.engine import CLASSIC, Chart, Level, Rules, Ship, Square, placements, random_fleet
from seabattle.language import Phrase, phrase, plural_phrase

MODEL_ERROR = 0.02
"""The largest error in a computed chance. A square this close to the best counts as right."""

_CLEAR_LEAD = 2 * MODEL_ERROR
_MOST_RIGHT = 4
"""A position may have this many right answers, so that all four sides of a hit can be right."""
_MOST_PER_GAME = 3

# A generated position is picked to need thought: few right answers, and many wrong ones.
_MOST_RIGHT_IF_GENERATED = 2
_FEWEST_POSSIBLE = 8
_TRIES_PER_GAME = 5
# After this many games with no position of the kind wanted, the other kind is tried.
_GAMES_PER_KIND = 50


def right_answers(chance: Mapping[Square, float]) -> list[Square]:
    """List the squares that count as right: the likeliest, then any within `MODEL_ERROR` of it."""
    least = max(chance.values()) - MODEL_ERROR - ROUNDING
    return sorted((at for at in chance if chance[at] >= least), key=lambda at: -chance[at])


def is_clear(chance: Mapping[Square, float]) -> bool:
    """Whether a position makes a fair exercise: a few squares are well ahead of all the rest."""
    right = right_answers(chance)
    rest = [chance[at] for at in chance if at not in right]
    return len(right) <= _MOST_RIGHT and bool(rest) and chance[right[0]] - max(rest) >= _CLEAR_LEAD


def worth_training(review: Review) -> list[int]:
    """Pick up to three positions of a reviewed game in which the player missed a clear answer.

    Each is given as the number of shots fired before it. The costliest comes first.
    """

    def missed_clear_answer(shot: ShotReview) -> bool:
        chance = review.shots[shot.known].chances
        fired = {one.shot.square for one in review.shots if one.known == shot.known}
        return is_clear(chance) and fired.isdisjoint(right_answers(chance))

    missed = (shot for shot in review.shots if shot.cost and missed_clear_answer(shot))
    return [shot.known for shot in different_mistakes(missed)[:_MOST_PER_GAME]]


def generate(rng: Random, rules: Rules = CLASSIC) -> Chart:
    """Make up a training position from a simulated game. About half have a wounded ship.

    Raises `ValueError` for rules so simple that no position needs thought.
    """
    wanted = rng.random() < 0.5
    for wounded in [wanted] * _GAMES_PER_KIND + [not wanted] * _GAMES_PER_KIND:
        game = play_out(Level.NORMAL, rules, random_fleet(rules, rng), rng)
        positions = [game.before(index) for index in range(1, len(game.shots))]
        rng.shuffle(positions)
        fitting = (one for one in positions if _is_promising(one, wounded))
        for position in islice(fitting, _TRIES_PER_GAME):
            # The smaller sample turns most of them down at a fraction of the cost.
            if _is_challenging(chances(position, REVIEW_EFFORT)) and is_clear(chances(position)):
                return position
    raise ValueError("These rules give no position with a clearly best shot.")


def _is_promising(position: Chart, wounded: bool) -> bool:
    """Whether a position is worth counting, as a quick test before the slow one.

    In a search, a square stands out only when one to three ships longer than a square are afloat.
    """
    if wounded:
        return len(position.leads) > 1
    return not position.open_hits and 1 <= sum(kind.length > 1 for kind in position.afloat) <= 3


def _is_challenging(chance: Mapping[Square, float]) -> bool:
    """Whether a position has one or two right answers among many squares that could hit."""
    return (
        is_clear(chance)
        and len(right_answers(chance)) <= _MOST_RIGHT_IF_GENERATED
        and sum(each > 0 for each in chance.values()) >= _FEWEST_POSSIBLE
    )


def reason_for_best(chart: Chart, chance: Mapping[Square, float]) -> Phrase:
    """Explain why the likeliest square is best.

    Where it can, the sentence gives a count of placements that a player can check by eye.
    """
    right = right_answers(chance)
    best, fitting = right[0], _places_that_fit(chart)
    if chance[best] >= 1 - ROUNDING:
        return phrase("{best} is a certain hit: every fleet that still fits covers it.", best=best)
    for hit in (one for one in best.beside(chart.rules.size) if one in chart.open_hits):
        through_hit = [ship for ship in fitting if hit in ship.squares]
        if ways := _count_if_it_explains_best(chart, through_hit, right):
            return plural_phrase(
                "A ship can lie across {best} and the hit at {hit} in {count} way, "
                "and no other side of that hit has more room.",
                "A ship can lie across {best} and the hit at {hit} in {count} ways, "
                "and no other side of that hit has more room.",
                ways,
                best=best,
                hit=hit,
            )
    if not chart.open_hits and (ways := _count_if_it_explains_best(chart, fitting, right)):
        return plural_phrase(
            "A ship still afloat can lie across {best} in {count} way, "
            "and no other square has more room.",
            "A ship still afloat can lie across {best} in {count} ways, "
            "and no other square has more room.",
            ways,
            best=best,
        )
    return phrase(
        "Of all the ways that the ships afloat can fit together, "
        "the largest share puts one on {best}.",
        best=best,
    )


def _places_that_fit(chart: Chart) -> list[Ship]:
    """List everywhere that each kind of ship afloat could lie, ignoring the other ships."""
    rules, hits = chart.rules, set(chart.open_hits)
    usable = hits | set(chart.open_water)
    return [
        ship
        for kind in set(chart.afloat)
        for ship in placements(kind, rules.size)
        if usable.issuperset(ship.squares) and not hits.issuperset(ship.squares)
        if rules.touching or hits.isdisjoint(ship.surroundings(rules.size))
    ]


def _count_if_it_explains_best(chart: Chart, ships: list[Ship], right: list[Square]) -> int:
    """Count the `ships` that cover the best square. Return 0 if that does not make it the best."""
    ways = Counter(at for ship in ships for at in ship.squares if at not in chart.tried)
    own = ways[right[0]]
    is_most = all(own >= count if at in right else own > count for at, count in ways.items())
    return own if is_most else 0
