"""Rosters: a fleet's ships listed beside its grid, afloat or sunk."""

from collections import Counter
from functools import lru_cache

from PIL import Image, ImageDraw

from renderers.drawing.canvas import Canvas
from renderers.drawing.layout import COLUMN_LEFT, COLUMN_WIDTH
from renderers.drawing.lettering import text_width, write
from renderers.drawing.palette import EMBER, GOLD, MUTED, PALE, PANEL, Sprite, flattened, indexed
from renderers.drawing.ships import ship_sprite
from seabattle.engine import Chart, ShipClass
from seabattle.language import cached_by_language

ROW_HEIGHT = 30
_ROWS = 5
_LEFT, _TOP, _WIDTH = COLUMN_LEFT + 2, 47, COLUMN_WIDTH - 4
_NAME_SIZE, _SHIP_CELL = 21, 23


def roster(chart: Chart) -> list[tuple[ShipClass, bool]]:
    """Each of the fleet's ships, longest first, and whether it is sunk."""
    afloat = list(chart.afloat)
    entries = []
    for kind in chart.rules.ships:
        entries.append((kind, kind not in afloat))
        if kind in afloat:
            afloat.remove(kind)
    return entries


@cached_by_language(256)
def roster_row(kind: ShipClass, sunk: bool, count: int | None) -> Sprite:
    """Draw one row: the ship's name, struck out if it is sunk, any `count`, and its icon."""
    row = Image.new("RGB", (_WIDTH, ROW_HEIGHT), PANEL)
    middle, name = ROW_HEIGHT // 2, kind.title.translated()
    ship = _listed_ship(kind, sunk, _SHIP_CELL)
    room = _WIDTH - ship.width - 4
    if count:
        write(row, (room, middle), f"{count}×", _NAME_SIZE + 3, GOLD, "r", bold=True)
        room -= 32
    write(row, (1, middle), name, _NAME_SIZE, MUTED if sunk else PALE, room=room)
    if sunk:
        strike = (0, middle + 1, min(text_width(name, _NAME_SIZE), room) + 2, middle + 1)
        ImageDraw.Draw(row).rectangle(strike, EMBER)
    row.paste(ship, (_WIDTH - ship.width, middle - _SHIP_CELL // 2), ship)
    return indexed(row)


def paste_roster(canvas: Canvas, chart: Chart) -> None:
    """List a fleet in five rows' height. Equal ships share a row, which counts those afloat."""
    kinds, afloat = Counter(chart.rules.ships), Counter(chart.afloat)
    pitch = min(ROW_HEIGHT + 6, _ROWS * ROW_HEIGHT // len(kinds))
    for place, (kind, count) in enumerate(kinds.items()):
        left_afloat = afloat[kind] if count > 1 else None
        row = roster_row(kind, not afloat[kind], left_afloat)
        spare = max(ROW_HEIGHT - pitch, 0) // 2
        canvas.paste(row[spare : ROW_HEIGHT - spare], _LEFT, _TOP + place * pitch)


@lru_cache(maxsize=64)
def icon(kind: ShipClass, sunk: bool, cell: int) -> Sprite:
    """The ship alone, for a roster with no room for names."""
    return flattened(_listed_ship(kind, sunk, cell), PANEL)


def paste_icons(
    canvas: Canvas, chart: Chart, middle: int, top: int, room: int, cell: int, most_rows: int = 2
) -> None:
    """Paste a fleet's ships without their names, in centred rows of at most `room` pixels.

    They are drawn smaller than `cell` if that is the only way to keep to `most_rows`.
    """
    pitch, gap, rows = cell + 9, cell // 4, [list[Sprite]()]

    def width_of(row: list[Sprite]) -> int:
        return sum(ship.shape[1] + gap for ship in row) - gap

    for kind, sunk in roster(chart):
        ship = icon(kind, sunk, cell)
        if width_of([*rows[-1], ship]) > room:
            rows.append([])
        rows[-1].append(ship)
    if len(rows) > most_rows:
        paste_icons(canvas, chart, middle, top, room, cell - 1, most_rows)
        return
    for number, row in enumerate(rows):
        left = middle - width_of(row) // 2
        for ship in row:
            canvas.paste(ship, left, top + number * pitch)
            left += ship.shape[1] + gap


def _listed_ship(kind: ShipClass, sunk: bool, cell: int) -> Image.Image:
    """A ship's sprite, faded if it is sunk, since a roster is read for what is left."""
    ship = ship_sprite(kind, cell, True, sunk).copy()
    if sunk:
        ship.putalpha(ship.getchannel("A").point(lambda alpha: alpha // 2))
    return ship
