"""A chart as a grid of tiles, each made once and then only pasted."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from renderers.drawing import marks
from renderers.drawing.canvas import Canvas
from renderers.drawing.marks import Mark, mark_sprite
from renderers.drawing.palette import DEEP, NIGHT, RED, SEA, SLICK, Colour, Sprite, blend, indexed
from renderers.drawing.ships import ship_sprite
from seabattle.engine import Chart, ShipClass, Shot, Square

_SMALLEST_DETAILED = 30
_LINES = {SEA: DEEP, DEEP: blend(SEA, NIGHT, 3 / 4), RED: blend(RED, SLICK, 1 / 3)}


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
    ripple = marks.ripple if grid.cell >= _SMALLEST_DETAILED else None
    canvas = Canvas(np.tile(_tile(grid.cell, SEA, None, ripple, False), (grid.size, grid.size)))
    if chart:
        paste_chart(canvas, grid._replace(left=0, top=0), chart)
    return canvas.image()


def paste_chart(
    canvas: Canvas,
    grid: Grid,
    chart: Chart,
    latest: Iterable[Shot] = (),
    picks: Iterable[Square] = (),
) -> None:
    """Paste all that the chart shows over an empty sea.

    The `latest` shots get brackets, and the `picks` for a salvo get gunsights.
    """
    splash = marks.splash if grid.cell >= _SMALLEST_DETAILED else marks.drop
    looks: dict[Square, tuple[Colour, Piece | None, Mark | None]]
    looks = dict.fromkeys(chart.crossed_off, (DEEP, None, marks.cross))
    looks |= dict.fromkeys(chart.misses, (DEEP, None, splash))
    looks |= dict.fromkeys(chart.open_hits, (RED, None, marks.fire))
    for ship in chart.fleet or chart.wrecks:
        sunk = ship in chart.wrecks
        for place, square in enumerate(ship.squares):
            water, _, mark = looks.get(square, (SLICK if sunk else SEA, None, None))
            looks[square] = water, Piece(ship.kind, ship.across, sunk, place), mark
    looks |= dict.fromkeys(picks, (SEA, None, marks.aim))
    bracketed = {shot.square for shot in latest}
    for square, (water, piece, mark) in looks.items():
        tile = _tile(grid.cell, water, piece, mark, square in bracketed)
        canvas.paste(tile, *grid.corner(square))


@lru_cache(maxsize=4096)
def _tile(cell: int, water: Colour, piece: Piece | None, mark: Mark | None, latest: bool) -> Sprite:
    """One square in the shared palette, with the grid's lines round its edge."""
    image = Image.new("RGBA", (cell, cell), water)
    if water in _LINES:
        line = _LINES[water]
        ImageDraw.Draw(image).line([(0, cell - 1), (cell - 1, cell - 1), (cell - 1, 0)], line)
    if piece:
        along = piece.place * cell
        ship = ship_sprite(piece.kind, cell, piece.across, piece.sunk)
        image.alpha_composite(ship, source=(along, 0) if piece.across else (0, along))
    if mark:
        image.alpha_composite(mark_sprite(mark, cell))
    if latest:
        image.alpha_composite(mark_sprite(marks.brackets, cell))
    return indexed(image)
