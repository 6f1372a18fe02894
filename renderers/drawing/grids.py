"""A chart as a grid of tiles, each made once and then only pasted."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from renderers.drawing import marks
from renderers.drawing.canvas import Canvas
from renderers.drawing.lettering import write
from renderers.drawing.marks import Mark, mark_sprite
from renderers.drawing.palette import (
    DEEP,
    GOLD,
    MUTED,
    NIGHT,
    PANEL,
    SEA,
    SHALLOWS,
    Colour,
    Sprite,
    blend,
    index_of,
    indexed,
)
from renderers.drawing.pen import Pen
from renderers.drawing.ships import ship_sprite
from renderers.words import column_counts, row_counts
from seabattle.engine import Chart, ShipClass, Shot, Square

_SMALLEST_DETAILED = 30


class Piece(NamedTuple):
    """The part of a ship on one square. `place` counts from its top or left end."""

    kind: ShipClass
    across: bool
    sunk: bool
    place: int


class Grid(NamedTuple):
    """Where a grid lies in a picture: its top left pixel, and `size` squares of `cell` pixels."""

    left: int
    top: int
    size: int
    cell: int

    @classmethod
    def within(cls, left: int, top: int, room: int, size: int) -> "Grid":
        """The largest grid that fits in the middle of a space `room` pixels square."""
        cell, spare = divmod(room, size)
        return cls(left + spare // 2, top + spare // 2, size, cell)

    def corner(self, square: Square) -> tuple[int, int]:
        return self.left + square.column * self.cell, self.top + square.row * self.cell

    def centre(self, square: Square) -> tuple[int, int]:
        left, top = self.corner(square)
        return left + self.cell // 2, top + self.cell // 2


def sea_image(grid: Grid, chart: Chart | None = None) -> Image.Image:
    """The grid alone, empty or with a chart on it, for a picture that is drawn in RGB."""
    lines = range(grid.size)
    tiles = [[_open_water(grid, Square(column, row)) for column in lines] for row in lines]
    margin = grid.cell if chart and chart.row_counts else 0
    canvas = Canvas(np.pad(np.block(tiles), (0, margin), constant_values=index_of(PANEL)))
    if chart:
        at_corner = grid._replace(left=0, top=0)
        paste_chart(canvas, at_corner, chart)
        paste_counts(canvas, at_corner, chart)
    return canvas.image()


def paste_chart(
    canvas: Canvas,
    grid: Grid,
    chart: Chart,
    latest: Iterable[Shot] = (),
    picks: Iterable[Square] = (),
) -> None:
    """Paste all that the chart shows over an empty sea. Water that is done with goes dark.

    The `latest` shots get brackets, and the `picks` for a salvo get gunsights.
    """
    looks: dict[Square, tuple[Colour, Piece | None, Mark | None]]
    looks = dict.fromkeys(chart.crossed_off, (DEEP, None, marks.cross))
    looks |= dict.fromkeys(chart.misses, (DEEP, None, marks.miss))
    looks |= dict.fromkeys(chart.open_hits, (DEEP, None, marks.fire))
    shades = _shades(grid.size)
    for ship in chart.fleet or chart.wrecks:
        sunk = ship in chart.wrecks
        for place, square in enumerate(ship.squares):
            water, _, mark = looks.get(square, (DEEP if sunk else shades[square.row], None, None))
            looks[square] = water, Piece(ship.kind, ship.across, sunk, place), mark
    looks |= {square: (shades[square.row], None, marks.aim) for square in picks}
    bracketed = {shot.square for shot in latest}
    for square, (water, piece, mark) in looks.items():
        tile = _tile(grid.cell, water, piece, mark, square in bracketed)
        canvas.paste(tile, *grid.corner(square))


def paste_counts(canvas: Canvas, grid: Grid, chart: Chart) -> None:
    """Paste any counts of Sonar's: the rows' to the right of the grid, and the columns' below."""
    for line, (count, left) in enumerate(row_counts(chart)):
        canvas.paste(_count_tile(grid.cell, count, not left), *grid.corner(Square(grid.size, line)))
    for line, (count, left) in enumerate(column_counts(chart)):
        canvas.paste(_count_tile(grid.cell, count, not left), *grid.corner(Square(line, grid.size)))


@lru_cache(maxsize=64)
def _count_tile(cell: int, count: int, is_finished: bool) -> Sprite:
    image, middle = Image.new("RGBA", (cell, cell), PANEL), cell / 2
    if not is_finished:
        pen = Pen((cell, cell))
        pen.box((4, 4), (cell - 2, cell - 2), GOLD, 9)
        image.alpha_composite(pen.finish())
    ink = blend(PANEL, MUTED, 3 / 4) if is_finished else NIGHT
    write(image, (middle + 1, middle + 1), str(count), cell * 7 // 10, ink, "m", bold=True)
    return indexed(image)


@cache
def _shades(size: int) -> tuple[Colour, ...]:
    """The sea's colour in each row, which deepens towards the bottom."""
    return tuple(blend(SHALLOWS, SEA, round(9 * row / (size - 1)) / 9) for row in range(size))


def _open_water(grid: Grid, square: Square) -> Sprite:
    has_wave = grid.cell >= _SMALLEST_DETAILED and (2 * square.column + square.row) % 5 == 1
    water = _shades(grid.size)[square.row]
    return _tile(grid.cell, water, None, marks.ripple if has_wave else None, False)


@lru_cache(maxsize=4096)
def _tile(cell: int, water: Colour, piece: Piece | None, mark: Mark | None, latest: bool) -> Sprite:
    """One square in the shared palette, with the grid's lines round its edge."""
    image = Image.new("RGBA", (cell, cell), water)
    line = PANEL if water == DEEP else blend(SEA, NIGHT, 1 / 4)
    ImageDraw.Draw(image).line([(0, cell - 1), (cell - 1, cell - 1), (cell - 1, 0)], line)
    if mark is marks.fire:
        image.alpha_composite(mark_sprite(marks.glow, cell))
    if piece:
        along = piece.place * cell
        ship = ship_sprite(piece.kind, cell, piece.across, piece.sunk)
        image.alpha_composite(ship, source=(along, 0) if piece.across else (0, along))
    if mark:
        image.alpha_composite(mark_sprite(mark, cell))
    if latest:
        image.alpha_composite(mark_sprite(marks.brackets, cell))
    return indexed(image)
