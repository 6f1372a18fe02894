"""Both grids side by side, with side 0 on the left: for a duel's public picture and a result."""

from PIL import Image

from renderers.boards.latest_shots import highlight_hits, latest_shots, paste_outcome
from renderers.boards.rosters import paste_icons
from renderers.drawing.canvas import Canvas
from renderers.drawing.grids import Grid, paste_chart
from renderers.drawing.layout import WIDTH, draw_grid, nameplate, short_caption
from renderers.drawing.lettering import label
from renderers.drawing.palette import ACCENTS, NIGHT, PALE, PANEL, Colour, Sprite, indexed
from renderers.pictures import Picture, Side
from renderers.words import describe_view
from seabattle.engine import View
from seabattle.language import _, cached_by_language

HEADLINE = 54
"""The height of the strip across the top, which says whose turn it is or who has won."""

_GUTTER = 4
_HALF = (WIDTH - _GUTTER) // 2
_LEFTS = (0, _HALF + _GUTTER)
_BAND_BOTTOM = HEADLINE + _GUTTER + 40
_GRID_TOP, _GRID_ROOM = _BAND_BOTTOM + 30, 320
_OUTCOME_TOP = _GRID_TOP + _GRID_ROOM + 32
_HEIGHT = _OUTCOME_TOP + 40


def duel_picture(view: View, sides: tuple[Side, Side]) -> Picture:
    """Draw a battle for everyone: whose turn it is, and each side's latest shot."""
    canvas, turn = draw_both(view, sides), view.turn
    # The arrow points at the grid that is to be fired at.
    call = _("{name} TO FIRE", name=short_caption(sides[turn]))
    paste_headline(canvas, f"« {call}" if turn else f"{call} »", ACCENTS[turn])
    opening = _("{fleet} is to fire.", fleet=sides[turn].name)
    alt = describe_view(view, (sides[0].name, sides[1].name), 1 - turn, opening)
    return Picture(canvas.png(), "battle.png", alt)


def draw_both(view: View, sides: tuple[Side, Side]) -> Canvas:
    canvas = Canvas(_backdrop(view.rules.size))
    for side, (left, chart) in enumerate(zip(_LEFTS, view.charts, strict=True)):
        name = nameplate(sides[side], 30, ACCENTS[side])
        canvas.paste(name, left + (_HALF - name.shape[1]) // 2, HEADLINE + _GUTTER + 2)
        grid, latest = _grid(side, view.rules.size), latest_shots(view, 1 - side)
        paste_chart(canvas, grid, chart, view.latest_volley(1 - side))
        paste_icons(canvas, chart, left + _HALF // 2, _OUTCOME_TOP - 24, _HALF - 8, 16, most_rows=1)
        paste_outcome(canvas, (left, _OUTCOME_TOP, left + _HALF, _HEIGHT), latest, (PALE, PANEL))
    for side in (0, 1):
        highlight_hits(canvas, _grid(side, view.rules.size), latest_shots(view, 1 - side))
    return canvas


def paste_headline(canvas: Canvas, text: str, background: Colour, height: int = HEADLINE) -> int:
    """Fill a strip across the top. Returns the width of its words."""
    canvas.fill((0, 0, WIDTH, height), background)
    words = label(text, height * 3 // 4, NIGHT, background, WIDTH - 140)
    canvas.paste(words, (WIDTH - words.shape[1]) // 2, (height - words.shape[0]) // 2)
    return int(words.shape[1])


def _grid(side: int, size: int) -> Grid:
    return Grid.within(_LEFTS[side] + 30, _GRID_TOP, _GRID_ROOM, size)


@cached_by_language(16)
def _backdrop(size: int) -> Sprite:
    image = Image.new("RGB", (WIDTH, _HEIGHT), NIGHT)
    for side, left in enumerate(_LEFTS):
        image.paste(PANEL, (left, _BAND_BOTTOM, left + _HALF, _HEIGHT))
        image.paste(ACCENTS[side], (left, HEADLINE + _GUTTER, left + _HALF, _BAND_BOTTOM))
        draw_grid(image, _grid(side, size))
    return indexed(image)
