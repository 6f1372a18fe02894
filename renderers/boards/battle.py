"""The picture of a turn: sprites pasted on a backdrop, all in the shared palette."""

from collections.abc import Sequence

from renderers.boards.latest_shots import highlight_hits, latest_shots, paste_outcome
from renderers.boards.rosters import paste_icons, paste_roster
from renderers.drawing.canvas import Canvas
from renderers.drawing.grids import Grid, paste_chart, paste_counts, sea_image
from renderers.drawing.layout import (
    BAND_HEIGHT,
    COLUMN_LEFT,
    COLUMN_MIDDLE,
    COLUMN_RIGHT,
    COLUMN_WIDTH,
    GRID_ROOM,
    GRID_TOP,
    WIDTH,
    draw_card,
    draw_grid,
    grid_for,
    nameplate,
    short_caption,
    titled_image,
)
from renderers.drawing.lettering import label, write
from renderers.drawing.palette import ACCENTS, GOLD, MUTED, NIGHT, PALE, PANEL, Sprite, indexed
from renderers.pictures import Picture, Side
from renderers.words import describe_picks, describe_view
from seabattle.engine import Chart, Shot, Square, View
from seabattle.language import _, cached_by_language

_INSET_TOP, _INSET_BOTTOM = 206, GRID_TOP + GRID_ROOM
_INSET_BAND = 31
_INSET_CELL = 20
_OUTCOME_LEFT = 316
_TALLY_COLUMNS = (COLUMN_MIDDLE - 50, COLUMN_MIDDLE + 50)


def battle_picture(
    view: View, sides: tuple[Side, Side], focus: int, picks: Sequence[Square] = ()
) -> Picture:
    """Draw `view.charts[focus]` large and the other small; in a hunt, the one chart and a tally.

    `picks` are the squares of the large chart chosen so far for a salvo.
    """
    opening = describe_picks(picks, view.shots_due) if picks else ""
    alt = describe_view(view, (sides[0].name, sides[1].name), focus, opening)
    canvas, target = draw_battle(view, sides, focus, picks), 1 if view.is_hunt else focus
    highlight_hits(canvas, grid_for(view.charts[target]), latest_shots(view, 1 - target))
    return Picture(canvas.png(), "battle.png", alt)


def draw_battle(
    view: View, sides: tuple[Side, Side], focus: int, picks: Sequence[Square] = ()
) -> Canvas:
    """Draw a turn on a canvas, without the highlights round its latest hits."""
    if view.is_hunt:
        focus = 1
    chart, volley = view.charts[focus], view.latest_volley(1 - focus)

    grid = grid_for(chart)
    canvas = Canvas(_backdrop(grid, focus, view.is_hunt))
    canvas.paste(nameplate(sides[focus], 28, ACCENTS[focus]), 11, 2)
    latest = latest_shots(view, 1 - focus)
    paste_outcome(canvas, (_OUTCOME_LEFT, 0, WIDTH, BAND_HEIGHT), latest, (NIGHT, ACCENTS[focus]))
    paste_chart(canvas, grid, chart, volley, picks)
    paste_counts(canvas, grid, chart)
    paste_roster(canvas, chart)
    if view.is_hunt:
        _paste_tally(canvas, chart)
    else:
        name = label(
            short_caption(sides[1 - focus]), 23, NIGHT, ACCENTS[1 - focus], COLUMN_WIDTH - 16
        )
        canvas.paste(name, COLUMN_MIDDLE - name.shape[1] // 2, _INSET_TOP + 1)
        _paste_inset(canvas, view.charts[1 - focus], view.latest_volley(focus))
    return canvas


def _inset_grid(size: int) -> Grid:
    return Grid.within(COLUMN_LEFT + 7, _INSET_TOP + _INSET_BAND + 6, 200, size)


@cached_by_language(32)
def _backdrop(grid: Grid, focus: int, is_hunt: bool) -> Sprite:
    """The parts of the picture that stay the same from turn to turn."""
    image = titled_image("", ACCENTS[focus])
    draw_grid(image, grid)
    inset = (COLUMN_LEFT, _INSET_TOP, COLUMN_RIGHT, _INSET_BOTTOM)
    if is_hunt:
        draw_card(image, inset, NIGHT)
        write(image, (COLUMN_MIDDLE, _INSET_TOP + 34), _("SHOTS"), 26, PALE, "m", room=200)
        for x, heading in zip(_TALLY_COLUMNS, (_("HITS"), _("MISSES")), strict=True):
            write(image, (x, _INSET_TOP + 212), heading, 22, MUTED, "m", room=94)
    else:
        accent, below_band = ACCENTS[1 - focus], _INSET_TOP + _INSET_BAND
        draw_card(image, inset, PANEL, accent)
        draw_card(image, (COLUMN_LEFT, _INSET_TOP, COLUMN_RIGHT, below_band), accent)
        image.paste(accent, (COLUMN_LEFT, below_band - 10, COLUMN_RIGHT, below_band))

        small = _inset_grid(grid.size)
        image.paste(sea_image(small), (small.left, small.top))
    return indexed(image)


def _paste_inset(canvas: Canvas, chart: Chart, volley: tuple[Shot, ...]) -> None:
    paste_chart(canvas, _inset_grid(chart.rules.size), chart, volley)
    paste_icons(canvas, chart, COLUMN_MIDDLE, _INSET_BOTTOM - 62, COLUMN_WIDTH - 10, _INSET_CELL)


def _paste_tally(canvas: Canvas, chart: Chart) -> None:
    shots, misses = len(chart.shots), len(chart.misses)
    counts = [(label(str(shots), 116, GOLD, NIGHT, 200), COLUMN_MIDDLE, _INSET_TOP + 51)]
    for x, count in zip(_TALLY_COLUMNS, (shots - misses, misses), strict=True):
        counts.append((label(str(count), 52, PALE, NIGHT, 96), x, _INSET_TOP + 227))
    for figure, middle, top in counts:
        canvas.paste(figure, middle - figure.shape[1] // 2, top)
