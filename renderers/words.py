"""Positions in plain sentences, for alt text, Status and screen readers."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from seabattle.engine import Chart, Fleet, Outcome, Ship, Shot, Square, View

MAX_ALT = 1024

_SHARE_EMOJI = {Outcome.MISS: "🟦", Outcome.HIT: "🔥", Outcome.SUNK: "💥"}
_SHARE_ROW = 10


def plural(count: int, noun: str) -> str:
    """The count with its noun, which must have a regular plural.

    >>> plural(1, "shot"), plural(3, "shot"), plural(2, "miss")
    ('1 shot', '3 shots', '2 misses')
    """
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun}{'es' if noun.endswith(('s', 'x', 'ch', 'sh')) else 's'}"


def percent(chance: float) -> str:
    """A chance to the nearest point, which is 0% or 100% only when it is certain."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return "99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"


def describe_shot(shot: Shot) -> str:
    answer = f"sank the {shot.sunk.kind.name}" if shot.sunk else shot.outcome.value
    return f"{shot.square}: {answer}"


def describe_fleet(fleet: Fleet) -> str:
    return " ".join(f"{_ship(ship)}." for ship in fleet)


def describe_chart(chart: Chart, name: str) -> str:
    """All that the chart shows, in at most 600 characters for a name of up to 60."""
    return f"{_ships(chart, name)} {_water(chart)}"


def describe_view(view: View, names: tuple[str, str], focus: int, opening: str = "") -> str:
    """Alt text for a picture of the view, starting with the chart in focus.

    Should it all be too long, the other chart's water is the first thing left out.
    """
    sentences = [opening]
    for side in (1,) if view.is_hunt else (focus, 1 - focus):
        chart = view.charts[side]
        latest = f"Latest shot, {describe_shot(chart.shots[-1])}." if chart.shots else ""
        sentences += [_ships(chart, names[side]), latest, _water(chart)]
    if view.is_hunt and view.charts[1].afloat and view.moves:
        sentences.append(f"{plural(len(view.charts[1].shots), 'shot')} fired.")
    return alt_text(sentences)


def alt_text(sentences: Iterable[str]) -> str:
    """As many of the sentences as Discord allows, so put the least important last."""
    kept = [sentence for sentence in sentences if sentence]
    while len(kept) > 1 and len(" ".join(kept)) > MAX_ALT:
        kept.pop()
    return " ".join(kept)[:MAX_ALT]


def share_line(chart: Chart) -> str:
    """Misses, hits and sinkings in firing order, ten to a row. It gives away no square."""
    emoji = [_SHARE_EMOJI[shot.outcome] for shot in chart.shots]
    starts = range(0, len(emoji), _SHARE_ROW)
    return "\n".join("".join(emoji[start : start + _SHARE_ROW]) for start in starts)


def _ships(chart: Chart, name: str) -> str:
    sentences = [f"{name}: {len(chart.afloat)} of {len(chart.rules.ships)} ships afloat."]
    if chart.fleet:
        for ship in chart.fleet:
            if ship not in chart.wrecks:
                hits = [square for square in ship.squares if square in chart.tried]
                sentences.append(f"{_ship(ship)}{f', hit at {_listed(hits)}' if hits else ''}.")
    elif chart.afloat:
        kinds = Counter(kind.name for kind in chart.afloat)
        named = (kind if count == 1 else plural(count, kind) for kind, count in kinds.items())
        sentences.append(f"Afloat: {', '.join(named)}.")
    if chart.wrecks:
        sentences.append(f"Sunk: {', '.join(map(_ship, chart.wrecks))}.")
    if chart.open_hits and not chart.fleet:
        sentences.append(f"Hit but not sunk: {_listed(sorted(chart.open_hits))}.")
    return " ".join(sentences)


def _water(chart: Chart) -> str:
    """The misses, or the squares still open once those are fewer: never more than 50."""
    if not chart.shots:
        return "No shots yet."
    still_open = len(chart.rules.squares) - len(chart.shots) - len(chart.crossed_off)
    if not chart.afloat:
        return f"All sunk in {plural(len(chart.shots), 'shot')}."
    if still_open < len(chart.misses):
        return f"Still open: {_runs(chart.open_water)}."
    misses = f"Misses: {_runs(chart.misses)}." if chart.misses else "No misses."
    return f"{misses} Water round wrecks is crossed off." if chart.crossed_off else misses


def _ship(ship: Ship) -> str:
    where = f"{ship.start} to {ship.squares[-1]}" if ship.kind.length > 1 else str(ship.start)
    return f"{ship.kind.name} {where}"


def _runs(squares: Iterable[Square]) -> str:
    """Squares column by column, with three or more in a line as "A1 to A3"."""
    runs: list[list[Square]] = []
    for square in sorted(squares):
        if runs and runs[-1][-1] == (square.column, square.row - 1):
            runs[-1].append(square)
        else:
            runs.append([square])
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else _listed(run) for run in runs)


def _listed(squares: Sequence[Square]) -> str:
    return ", ".join(map(_square_name, squares))


@cache
def _square_name(square: Square) -> str:
    return str(square)
