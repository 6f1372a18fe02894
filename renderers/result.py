"""The end of a game: both fleets in the open, side by side."""

from functools import lru_cache

from PIL import Image

from renderers import marks
from renderers.battle import draw_battle
from renderers.canvas import Canvas
from renderers.grids import Grid, paste_chart
from renderers.lettering import label, write
from renderers.marks import mark_sprite
from renderers.palette import ACCENTS, GOLD, NIGHT, PALE, PANEL, Colour, Sprite, indexed
from renderers.pictures import Picture, Side
from renderers.rosters import ROW_HEIGHT, roster, roster_row
from renderers.sheets import (
    BAND_HEIGHT,
    GRID_LEFT,
    GRID_ROOM,
    WIDTH,
    draw_card,
    draw_grid,
    stamp_centred,
)
from renderers.words import describe_view
from seabattle.engine import View
from seabattle.language import _, ngettext

_HEIGHT = 500
_GUTTER = 4
_HALF = (WIDTH - _GUTTER) // 2
_LEFTS = (0, _HALF + _GUTTER)
_ROSTER_TOP = 400
_ROSTER_COLUMNS = ((8, 180), (202, 148))  # The indent and width of each.
_BADGE_WIDTH, _BADGE_HEIGHT = 146, 30
_BADGE_TOP = (BAND_HEIGHT - _BADGE_HEIGHT) // 2


def result_picture(view: View, sides: tuple[Side, Side], winner: int | None) -> Picture:
    """Draw both charts at one size, with the winner's crowned; in a hunt, the one chart."""
    names = (sides[0].name, sides[1].name)
    if view.is_hunt:
        canvas = draw_battle(view, sides, 1)
        if not view.charts[1].afloat:
            left = GRID_LEFT + GRID_ROOM - _BADGE_WIDTH
            canvas.paste(_badge(_("ALL SUNK"), ACCENTS[1]), left, _BADGE_TOP)
        verdict = _("The hunt is over.")
    else:
        canvas = _draw_both(view, sides, winner)
        verdict = _("Nobody won.") if winner is None else _("{fleet} won.", fleet=names[winner])
    return Picture(canvas.png(), "result.png", describe_view(view, names, 0, verdict))


def _draw_both(view: View, sides: tuple[Side, Side], winner: int | None) -> Canvas:
    canvas = Canvas(_backdrop(view.rules.size, sides[0].caption, sides[1].caption))
    for side, (left, chart) in enumerate(zip(_LEFTS, view.charts, strict=True)):
        paste_chart(canvas, _grid(side, view.rules.size), chart, view.latest_volley(1 - side))
        for place, (kind, sunk) in enumerate(roster(chart)):
            column, row = divmod(place, 3)
            indent, width = _ROSTER_COLUMNS[column]
            entry = roster_row(kind, sunk, name_size=19, cell=18, width=width)
            canvas.paste(entry, left + indent, _ROSTER_TOP + row * ROW_HEIGHT)
        faced = ngettext("FACED {count} SHOT", "FACED {count} SHOTS", len(chart.shots))
        taken = label(faced, 19, PALE, PANEL, _ROSTER_COLUMNS[1][1])
        canvas.paste(taken, left + _ROSTER_COLUMNS[1][0], _ROSTER_TOP + 2 * ROW_HEIGHT + 3)
        if side == winner:
            badge = _badge(_("WINNER"), ACCENTS[side])
            canvas.paste(badge, left + _HALF - _BADGE_WIDTH - 6, _BADGE_TOP)
    return canvas


def _grid(side: int, size: int) -> Grid:
    return Grid.within(_LEFTS[side] + 29, 68, 320, size)


@lru_cache(maxsize=16)
def _backdrop(size: int, *captions: str) -> Sprite:
    image = Image.new("RGB", (WIDTH, _HEIGHT), NIGHT)
    for side, (left, caption) in enumerate(zip(_LEFTS, captions, strict=True)):
        image.paste(PANEL, (left, 0, left + _HALF, _HEIGHT))
        image.paste(ACCENTS[side], (left, 0, left + _HALF, BAND_HEIGHT))
        room = _HALF - _BADGE_WIDTH - 26
        write(image, (left + 12, BAND_HEIGHT / 2), caption, 28, NIGHT, bold=True, room=room)
        draw_grid(image, _grid(side, size), label_size=20)
    return indexed(image)


@lru_cache(maxsize=24)
def _badge(text: str, background: Colour) -> Sprite:
    image = Image.new("RGB", (_BADGE_WIDTH, _BADGE_HEIGHT), background)
    middle = _BADGE_HEIGHT // 2
    draw_card(image, (0, 0, *image.size), NIGHT, radius=middle)
    stamp_centred(image, mark_sprite(marks.crown, 24), (24, middle))
    write(image, (88, middle), text, 22, GOLD, "m", bold=True, room=100)
    return indexed(image)
