"""Positions in plain sentences, for alt text, Status and screen readers."""

from collections import Counter
from collections.abc import Iterable, Sequence

from seabattle.engine import Chart, Fleet, Outcome, Ship, ShipClass, Shot, Square, View
from seabattle.engine.rules import CRUISER, DESTROYER, PATROL_BOAT
from seabattle.language import _, current_language, ngettext

MAX_ALT = 1024
_SHARED_AS = {Outcome.MISS: "💧", Outcome.HIT: "🔥", Outcome.SUNK: "💥\n"}


def shots_text(count: int) -> str:
    return ngettext("{count} shot", "{count} shots", count)


def days_text(count: int) -> str:
    return ngettext("{count} day", "{count} days", count)


def percent(chance: float) -> str:
    """A chance to the nearest point, which is 0% or 100% only when it is certain."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return "99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"


def describe_shot(shot: Shot) -> str:
    if shot.sunk:
        return _("{square}: sank the {ship}", square=shot.square, ship=shot.sunk.kind.title)
    if shot.outcome is Outcome.HIT:
        return _("{square}: hit", square=shot.square)
    return _("{square}: miss", square=shot.square)


def describe_crossed_off(squares: Iterable[Square]) -> str:
    return _("Crossed off: {squares}.", squares=_runs(squares))


def describe_picks(picks: Sequence[Square], due: int) -> str:
    """The squares picked for a salvo, in words and in the order that they will be fired."""
    values = {"picked": len(picks), "due": due, "squares": _listed(picks)}
    return _("Picked {picked} of {due}: {squares}.", **values)


def describe_fleet(fleet: Fleet) -> str:
    return " ".join(f"{_ship(ship)}." for ship in fleet)


def row_counts(chart: Chart) -> list[tuple[int, int]]:
    """In Sonar, each row's ship squares, and how many are left to hit. Otherwise it is empty."""
    return list(zip(chart.row_counts or (), chart.rows_left or (), strict=True))


def column_counts(chart: Chart) -> list[tuple[int, int]]:
    return list(zip(chart.column_counts or (), chart.columns_left or (), strict=True))


def describe_counts(chart: Chart) -> str:
    """Read out the Sonar counts of the lines that are not finished. Other charts have none."""
    if not (chart.row_counts and chart.afloat):
        return ""

    def listed(names: Iterable[object], counts: list[tuple[int, int]]) -> str:
        return "; ".join(
            # Translators: a row's number or a column's letter, then "2 of 5" squares left to hit.
            _("{line}: {left} of {total}", line=name, left=left, total=count)
            for name, (count, left) in zip(names, counts, strict=False)
            if left
        )

    return _(
        "Ship squares left in rows: {rows}. In columns: {columns}. Other lines have none.",
        rows=listed(range(1, chart.rules.size + 1), row_counts(chart)),
        columns=listed(current_language().letters, column_counts(chart)),
    )


def describe_chart(chart: Chart, name: str) -> str:
    """Everything on a chart in words: at most 600 characters and its counts, for a name of 60."""
    parts = _describe_ships(chart, name), describe_counts(chart), _describe_water(chart)
    return " ".join(filter(None, parts))


def describe_view(view: View, names: tuple[str, str], focus: int, opening: str) -> str:
    """Alt text for a picture of the view, starting with the chart in focus.

    If it is too long, the other chart's misses and open squares are the first thing left out.
    """
    sentences = [opening]
    for side in (1,) if view.is_hunt else (focus, 1 - focus):
        chart = view.charts[side]
        sentences += [
            _describe_ships(chart, names[side]),
            _latest(view, 1 - side),
            describe_counts(chart),
            _describe_water(chart),
        ]
    if view.is_hunt and view.charts[1].afloat and view.moves:
        sentences.append(ngettext("{count} shot fired.", "{count} shots fired.", len(view.moves)))
    return alt_text(sentences)


def alt_text(sentences: Iterable[str]) -> str:
    """Join sentences into alt text, dropping the last ones until it is within Discord's limit."""
    kept = [sentence for sentence in sentences if sentence]
    while len(kept) > 1 and len(" ".join(kept)) > MAX_ALT:
        kept.pop()
    return " ".join(kept)[:MAX_ALT]


def shots_as_emoji(chart: Chart) -> str:
    """A result to share: each shot in order, with a line for each ship sunk. It shows no square."""
    return "".join(_SHARED_AS[shot.outcome] for shot in chart.shots).strip()


def _latest(view: View, gunner: int) -> str:
    shots = view.target_of(gunner).shots
    if shots and view.rules.salvo:
        told = "; ".join(map(describe_shot, view.latest_volley(gunner)))
        return _("Latest salvo, {shots}.", shots=told)
    return _("Latest shot, {shot}.", shot=describe_shot(shots[-1])) if shots else ""


def _describe_ships(chart: Chart, name: str) -> str:
    total, afloat = len(chart.rules.ships), len(chart.afloat)
    sentences = [
        ngettext(
            "{fleet}: {afloat} of {count} ship afloat.",
            "{fleet}: {afloat} of {count} ships afloat.",
            total,
            fleet=name,
            afloat=afloat,
        )
    ]
    if chart.fleet:
        sentences += [_ship_afloat(chart, ship) for ship in chart.fleet if ship not in chart.wrecks]
    elif chart.afloat:
        kinds = ", ".join(_name_with_count(*entry) for entry in Counter(chart.afloat).items())
        sentences.append(_("Afloat: {ships}.", ships=kinds))
    if chart.wrecks:
        sentences.append(_("Sunk: {ships}.", ships=", ".join(map(_ship, chart.wrecks))))
    if chart.open_hits and not chart.fleet:
        sentences.append(
            _("Hit but not sunk: {squares}.", squares=_listed(sorted(chart.open_hits)))
        )
    return " ".join(sentences)


def _ship_afloat(chart: Chart, ship: Ship) -> str:
    if hits := [square for square in ship.squares if square in chart.tried]:
        return _("{ship}, hit at {squares}.", ship=_ship(ship), squares=_listed(hits))
    return f"{_ship(ship)}."


def _name_with_count(kind: ShipClass, count: int) -> str:
    """A ship's name with its count."""
    if count == 1:
        return kind.title.translated()
    if kind == CRUISER:
        return ngettext("{count} Cruiser", "{count} Cruisers", count)
    if kind == DESTROYER:
        return ngettext("{count} Destroyer", "{count} Destroyers", count)
    if kind == PATROL_BOAT:
        return ngettext("{count} Patrol boat", "{count} Patrol boats", count)
    return f"{count} × {kind.title.translated()}"


def _describe_water(chart: Chart) -> str:
    """List the squares ruled out, or those still open once they are fewer: never more than 50."""
    if not chart.shots:
        return _("No shots yet.")
    if not chart.afloat:
        return ngettext("All sunk in {count} shot.", "All sunk in {count} shots.", len(chart.shots))
    crossed_off = chart.crossed_off
    still_open = len(chart.rules.squares) - len(chart.shots) - len(crossed_off)
    if still_open < len(chart.misses) + len(crossed_off):
        return _("Still open: {squares}.", squares=_runs(chart.open_water))
    misses = (
        _("Misses: {squares}.", squares=_runs(chart.misses)) if chart.misses else _("No misses.")
    )
    return f"{misses} {describe_crossed_off(crossed_off)}" if crossed_off else misses


def _ship(ship: Ship) -> str:
    where = _run(ship.start, ship.squares[-1]) if ship.kind.length > 1 else ship.translated()
    return f"{ship.kind.title.translated()} {where}"


def _run(first: Square, last: Square) -> str:
    return _("{first} to {last}", first=first, last=last)


def _runs(squares: Iterable[Square]) -> str:
    """Squares column by column, with three or more in a line as "A1 to A3"."""
    runs: list[list[Square]] = []
    for square in sorted(squares):
        if runs and runs[-1][-1] == (square.column, square.row - 1):
            runs[-1].append(square)
        else:
            runs.append([square])
    return ", ".join(_run(run[0], run[-1]) if len(run) > 2 else _listed(run) for run in runs)


def _listed(squares: Sequence[Square]) -> str:
    return ", ".join(map(Square.translated, squares))
