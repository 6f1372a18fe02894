"""The picture of a turn: sprites pasted on a backdrop, all in the shared palette."""

from functools import lru_cache

from PIL import Image

from renderers.grids import Grid, paste_chart, paste_sea
from renderers.lettering import label, write
from renderers.palette import ACCENTS, GOLD, MUTED, NIGHT, PALE, PANEL, indexed
from renderers.pictures import Picture, Side, png
from renderers.rosters import ROW_HEIGHT, likeness, roster, roster_row
from renderers.sheets import (
    BAND_HEIGHT,
    COLUMN_LEFT,
    COLUMN_MIDDLE,
    COLUMN_RIGHT,
    COLUMN_WIDTH,
    GRID_LEFT,
    GRID_ROOM,
    GRID_TOP,
    big_grid,
    draw_card,
    draw_grid,
    sheet,
)
from renderers.words import describe_view
from seabattle.engine import Chart, Shot, View

_ROSTER_TOP = 47
_INSET_TOP, _INSET_BOTTOM = 206, GRID_TOP + GRID_ROOM
_INSET_BAND = 31
_INSET_CELL = 20
_TALLY_COLUMNS = (COLUMN_MIDDLE - 50, COLUMN_MIDDLE + 50)
_EFFORT = 3


def battle_picture(view: View, sides: tuple[Side, Side], focus: int) -> Picture:
    """`view.charts[focus]` large and the other small; in a hunt, the one chart and a tally."""
    alt = describe_view(view, (sides[0].name, sides[1].name), focus)
    return Picture(png(draw_battle(view, sides, focus), _EFFORT), "battle.png", alt)


def draw_battle(view: View, sides: tuple[Side, Side], focus: int) -> Image.Image:
    if view.is_hunt:
        focus = 1
    chart, volley = view.charts[focus], view.latest_volley(1 - focus)
    inset_caption = None if view.is_hunt else sides[1 - focus].caption
    image = _backdrop(view.rules.size, focus, sides[focus].caption, inset_caption).copy()
    _paste_band(image, chart, volley, focus)
    paste_chart(image, big_grid(view.rules.size), chart, volley)
    for place, (kind, sunk) in enumerate(roster(chart)):
        row = roster_row(kind, sunk, COLUMN_WIDTH - 4)
        image.paste(row, (COLUMN_LEFT + 2, _ROSTER_TOP + place * ROW_HEIGHT))
    if view.is_hunt:
        _paste_tally(image, chart)
    else:
        _paste_inset(image, view.charts[1 - focus], view.latest_volley(focus))
    return image


def _inset_grid(size: int) -> Grid:
    return Grid.within(COLUMN_LEFT + 7, _INSET_TOP + _INSET_BAND + 6, 200, size)


@lru_cache(maxsize=32)
def _backdrop(size: int, focus: int, caption: str, inset_caption: str | None) -> Image.Image:
    """All that stays the same from turn to turn."""
    image = sheet(caption, ACCENTS[focus])
    draw_grid(image, big_grid(size))
    inset = (COLUMN_LEFT, _INSET_TOP, COLUMN_RIGHT, _INSET_BOTTOM)
    if inset_caption is None:
        draw_card(image, inset, NIGHT)
        write(image, (COLUMN_MIDDLE, _INSET_TOP + 34), "SHOTS", 26, PALE, "m")
        for x, heading in zip(_TALLY_COLUMNS, ("HITS", "MISSES"), strict=True):
            write(image, (x, _INSET_TOP + 212), heading, 22, MUTED, "m")
    else:
        accent, below_band = ACCENTS[1 - focus], _INSET_TOP + _INSET_BAND
        draw_card(image, inset, PANEL, accent)
        draw_card(image, (COLUMN_LEFT, _INSET_TOP, COLUMN_RIGHT, below_band), accent)
        image.paste(accent, (COLUMN_LEFT, below_band - 10, COLUMN_RIGHT, below_band))
        middle = (COLUMN_MIDDLE, _INSET_TOP + _INSET_BAND / 2)
        write(image, middle, inset_caption, 23, NIGHT, "m", bold=True, room=COLUMN_WIDTH - 16)
        paste_sea(image, _inset_grid(size))
    return indexed(image)


def _paste_band(image: Image.Image, chart: Chart, volley: tuple[Shot, ...], focus: int) -> None:
    """The latest shot over the grid, and the number of ships afloat over the roster."""
    accent = ACCENTS[focus]
    afloat = label(f"{len(chart.afloat)} OF {len(chart.rules.ships)} AFLOAT", 23, NIGHT, accent)
    image.paste(afloat, (COLUMN_RIGHT - 2 - afloat.width, (BAND_HEIGHT - afloat.height) // 2))
    if volley:
        right = GRID_LEFT + GRID_ROOM
        for text in (volley[-1].outcome.upper(), str(volley[-1].square)):
            word = label(text, 28, NIGHT, accent)
            image.paste(word, (right - word.width, (BAND_HEIGHT - word.height) // 2))
            right -= word.width + 8


def _paste_inset(image: Image.Image, chart: Chart, volley: tuple[Shot, ...]) -> None:
    paste_chart(image, _inset_grid(chart.rules.size), chart, volley)
    ships = [likeness(kind, sunk, _INSET_CELL, PANEL) for kind, sunk in roster(chart)]
    gap = 10
    for top, row in ((_INSET_BOTTOM - 62, ships[:2]), (_INSET_BOTTOM - 33, ships[2:])):
        left = COLUMN_MIDDLE - (sum(ship.width + gap for ship in row) - gap) // 2
        for ship in row:
            image.paste(ship, (left, top))
            left += ship.width + gap


def _paste_tally(image: Image.Image, chart: Chart) -> None:
    shots, misses = len(chart.shots), len(chart.misses)
    counts = [(label(str(shots), 116, GOLD, NIGHT), COLUMN_MIDDLE, _INSET_TOP + 54)]
    for x, count in zip(_TALLY_COLUMNS, (shots - misses, misses), strict=True):
        counts.append((label(str(count), 52, PALE, NIGHT), x, _INSET_TOP + 230))
    for figure, middle, top in counts:
        image.paste(figure, (middle - figure.width // 2, top))
