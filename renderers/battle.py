"""The picture of a turn: sprites pasted on a backdrop, all in the shared palette."""

from collections.abc import Sequence

from renderers.canvas import Canvas
from renderers.grids import Grid, paste_chart, sea_image
from renderers.lettering import label, write
from renderers.palette import ACCENTS, GOLD, MUTED, NIGHT, PALE, PANEL, Sprite, indexed
from renderers.pictures import Picture, Side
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
from renderers.words import describe_picks, describe_view
from seabattle.engine import Chart, Outcome, Shot, Square, View
from seabattle.language import _, cached_by_language, ngettext, phrase

_ROSTER_TOP = 47
_INSET_TOP, _INSET_BOTTOM = 206, GRID_TOP + GRID_ROOM
_INSET_BAND = 31
_INSET_CELL = 20
_NEWS_ROOM, _SQUARE_ROOM = 172, 52
_TALLY_COLUMNS = (COLUMN_MIDDLE - 50, COLUMN_MIDDLE + 50)
_OUTCOMES = {Outcome.MISS: phrase("MISS"), Outcome.HIT: phrase("HIT"), Outcome.SUNK: phrase("SUNK")}


def battle_picture(
    view: View, sides: tuple[Side, Side], focus: int, picks: Sequence[Square] = ()
) -> Picture:
    """Draw `view.charts[focus]` large and the other small; in a hunt, the one chart and a tally.

    `picks` are the squares of the large chart chosen so far for a salvo.
    """
    opening = describe_picks(picks, view.shots_due) if picks else ""
    alt = describe_view(view, (sides[0].name, sides[1].name), focus, opening)
    return Picture(draw_battle(view, sides, focus, picks).png(), "battle.png", alt)


def draw_battle(
    view: View,
    sides: tuple[Side, Side],
    focus: int,
    picks: Sequence[Square] = (),
    earlier: Canvas | None = None,
) -> Canvas:
    """Draw a turn on a canvas. Given an `earlier` one with no picks, it pastes only new tiles."""
    if view.is_hunt:
        focus = 1
    chart, volley = view.charts[focus], view.latest_volley(1 - focus)
    inset_caption = None if view.is_hunt else sides[1 - focus].caption
    size = view.rules.size
    canvas = Canvas(_backdrop(size, focus, sides[focus].caption, inset_caption))
    if earlier:
        canvas.tiles = earlier.tiles.copy()
        canvas.pixels[big_grid(size).area] = earlier.pixels[big_grid(size).area]
        if not view.is_hunt:
            canvas.pixels[_inset_grid(size).area] = earlier.pixels[_inset_grid(size).area]
    _paste_band(canvas, chart, volley, focus)
    paste_chart(canvas, big_grid(size), chart, volley, picks)
    for place, (kind, sunk) in enumerate(roster(chart)):
        row = roster_row(kind, sunk, name_size=21, cell=23, width=COLUMN_WIDTH - 4)
        canvas.paste(row, COLUMN_LEFT + 2, _ROSTER_TOP + place * ROW_HEIGHT)
    if view.is_hunt:
        _paste_tally(canvas, chart)
    else:
        _paste_inset(canvas, view.charts[1 - focus], view.latest_volley(focus))
    return canvas


def _inset_grid(size: int) -> Grid:
    return Grid.within(COLUMN_LEFT + 7, _INSET_TOP + _INSET_BAND + 6, 200, size)


@cached_by_language(32)
def _backdrop(size: int, focus: int, caption: str, inset_caption: str | None) -> Sprite:
    """The parts of the picture that stay the same from turn to turn."""
    image = sheet(caption, ACCENTS[focus])
    draw_grid(image, big_grid(size))
    inset = (COLUMN_LEFT, _INSET_TOP, COLUMN_RIGHT, _INSET_BOTTOM)
    if inset_caption is None:
        draw_card(image, inset, NIGHT)
        write(image, (COLUMN_MIDDLE, _INSET_TOP + 34), _("SHOTS"), 26, PALE, "m", room=200)
        for x, heading in zip(_TALLY_COLUMNS, (_("HITS"), _("MISSES")), strict=True):
            write(image, (x, _INSET_TOP + 212), heading, 22, MUTED, "m", room=94)
    else:
        accent, below_band = ACCENTS[1 - focus], _INSET_TOP + _INSET_BAND
        draw_card(image, inset, PANEL, accent)
        draw_card(image, (COLUMN_LEFT, _INSET_TOP, COLUMN_RIGHT, below_band), accent)
        image.paste(accent, (COLUMN_LEFT, below_band - 10, COLUMN_RIGHT, below_band))
        middle = (COLUMN_MIDDLE, _INSET_TOP + _INSET_BAND / 2)
        write(image, middle, inset_caption, 23, NIGHT, "m", bold=True, room=COLUMN_WIDTH - 16)
        grid = _inset_grid(size)
        image.paste(sea_image(grid), (grid.left, grid.top))
    return indexed(image)


def _paste_band(canvas: Canvas, chart: Chart, volley: tuple[Shot, ...], focus: int) -> None:
    """Fill in the top band: the latest shot over the grid, and the ships afloat over the roster."""

    def paste_before(right: int, text: str, size: int, room: int) -> int:
        words = label(text, size, NIGHT, ACCENTS[focus], room)
        left: int = right - words.shape[1]
        canvas.paste(words, left, (BAND_HEIGHT - words.shape[0]) // 2)
        return left

    afloat = _("{afloat} OF {ships} AFLOAT", afloat=len(chart.afloat), ships=len(chart.rules.ships))
    paste_before(COLUMN_RIGHT - 2, afloat, 23, COLUMN_WIDTH - 4)
    if len(volley) > 1 and chart.rules.salvo:
        hits = sum(shot.outcome is not Outcome.MISS for shot in volley)
        tally = ngettext(
            "{count} HIT OF {shots}", "{count} HITS OF {shots}", hits, shots=len(volley)
        )
        paste_before(GRID_LEFT + GRID_ROOM, tally, 28, _NEWS_ROOM)
    elif volley:
        outcome = _OUTCOMES[volley[-1].outcome].translated()
        left = paste_before(GRID_LEFT + GRID_ROOM, outcome, 28, _NEWS_ROOM - _SQUARE_ROOM)
        paste_before(left - 6, str(volley[-1].square), 28, _SQUARE_ROOM)


def _paste_inset(canvas: Canvas, chart: Chart, volley: tuple[Shot, ...]) -> None:
    paste_chart(canvas, _inset_grid(chart.rules.size), chart, volley)
    ships = [likeness(kind, sunk, _INSET_CELL) for kind, sunk in roster(chart)]
    gap = 10
    for top, row in ((_INSET_BOTTOM - 62, ships[:2]), (_INSET_BOTTOM - 33, ships[2:])):
        left = COLUMN_MIDDLE - (sum(ship.shape[1] + gap for ship in row) - gap) // 2
        for ship in row:
            canvas.paste(ship, left, top)
            left += ship.shape[1] + gap


def _paste_tally(canvas: Canvas, chart: Chart) -> None:
    shots, misses = len(chart.shots), len(chart.misses)
    counts = [(label(str(shots), 116, GOLD, NIGHT, 200), COLUMN_MIDDLE, _INSET_TOP + 51)]
    for x, count in zip(_TALLY_COLUMNS, (shots - misses, misses), strict=True):
        counts.append((label(str(count), 52, PALE, NIGHT, 96), x, _INSET_TOP + 227))
    for figure, middle, top in counts:
        canvas.paste(figure, middle - figure.shape[1] // 2, top)
