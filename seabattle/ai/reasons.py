"""Explain in one sentence why a square is the likeliest."""

from collections import Counter
from collections.abc import Mapping

from seabattle.ai.exercises import right_answers
from seabattle.ai.scoring import ROUNDING
from seabattle.engine import Chart, Ship, Square, placements
from seabattle.language import Phrase, phrase, plural_phrase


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
        if ways := _ways_if_decisive(chart, through_hit, right):
            return plural_phrase(
                "A ship can lie across {best} and the hit at {hit} in {count} way, "
                "and no other side of that hit has more room.",
                "A ship can lie across {best} and the hit at {hit} in {count} ways, "
                "and no other side of that hit has more room.",
                ways,
                best=best,
                hit=hit,
            )
    if not chart.open_hits and (ways := _ways_if_decisive(chart, fitting, right)):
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


def _ways_if_decisive(chart: Chart, ships: list[Ship], right: list[Square]) -> int:
    """Count the `ships` that cover the best square. Return 0 if that does not make it the best."""
    ways = Counter(at for ship in ships for at in ship.squares if at not in chart.tried)
    own = ways[right[0]]
    is_most = all(own >= count if at in right else own > count for at, count in ways.items())
    return own if is_most else 0
