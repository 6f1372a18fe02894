"""The layout that the pictures share: a coloured band, a big grid and a column beside it."""

from functools import lru_cache

import numpy as np
from PIL import Image

from renderers.drawing.faces import face_sprite
from renderers.drawing.grids import Grid, sea_image
from renderers.drawing.lettering import cut_short, label, write
from renderers.drawing.palette import NIGHT, PALE, PANEL, Colour, Sprite, flattened, index_of
from renderers.drawing.pen import Pen
from renderers.pictures import Side
from seabattle.engine import Chart, Square
from seabattle.language import current_language

# Twice a phone's width, where a Classic square of 45 pixels is seen as 22.5. One row of such
# squares also just fits zlib's 32 KB window, so a tile is encoded as a copy of the one above.
WIDTH, HEIGHT = 720, 522
BAND_HEIGHT = 38
GRID_LEFT, GRID_TOP, GRID_ROOM = 36, 65, 450
COLUMN_LEFT, COLUMN_WIDTH = 498, 214
COLUMN_MIDDLE = COLUMN_LEFT + COLUMN_WIDTH // 2
COLUMN_RIGHT = COLUMN_LEFT + COLUMN_WIDTH
_LABEL_SIZE = 23


def big_grid(size: int) -> Grid:
    return Grid.within(GRID_LEFT, GRID_TOP, GRID_ROOM, size)


def grid_for(chart: Chart) -> Grid:
    """The big grid for a chart. Sonar's counts take one more column and one more row."""
    size = chart.rules.size
    return big_grid(size + 1)._replace(size=size) if chart.row_counts else big_grid(size)


def titled_image(
    caption: str, accent: Colour, height: int = HEIGHT, room: int = 290
) -> Image.Image:
    """Return an empty RGB picture with a caption, at most `room` pixels wide, on a top band."""
    image = Image.new("RGB", (WIDTH, height), PANEL)
    image.paste(accent, (0, 0, WIDTH, BAND_HEIGHT))
    write(image, (12, BAND_HEIGHT / 2), caption, 28, NIGHT, bold=True, room=room)
    return image


def write_note(image: Image.Image, note: str) -> None:
    """Write at the right-hand end of the band."""
    write(image, (COLUMN_RIGHT - 2, BAND_HEIGHT / 2), note, 23, NIGHT, "r", bold=True)


def draw_grid(image: Image.Image, grid: Grid, chart: Chart | None = None) -> None:
    """Draw the sea and any chart on it, with letters above it and numbers to its left."""
    image.paste(sea_image(grid, chart), (grid.left, grid.top))
    for line in range(grid.size):
        x, y = grid.centre(Square(line, line))
        write(
            image,
            (x, grid.top - _LABEL_SIZE * 0.58),
            current_language().letters[line],
            _LABEL_SIZE,
            PALE,
            "m",
        )
        write(image, (grid.left - _LABEL_SIZE * 0.74, y), str(line + 1), _LABEL_SIZE, PALE, "m")


def draw_card(
    image: Image.Image,
    box: tuple[int, int, int, int],
    colour: Colour,
    edge: Colour | None = None,
    radius: int = 8,
) -> None:
    """Draw a rounded box on an RGB image."""
    left, top, right, bottom = box
    overlay(image, _card((right - left, bottom - top), colour, edge, radius), (left, top))


@lru_cache(maxsize=32)
def _card(size: tuple[int, int], colour: Colour, edge: Colour | None, radius: int) -> Image.Image:
    pen = Pen(size, supersampling=3)
    pen.box((0, 0), size, colour, radius)
    if edge:
        pen.frame((0, 0), size, edge, 2, radius)
    return pen.finish()


def overlay(image: Image.Image, sprite: Image.Image, corner: tuple[int, int] = (0, 0)) -> None:
    """Lay a transparent sprite on an RGB image."""
    image.paste(sprite, corner, sprite)


def overlay_centred(image: Image.Image, sprite: Image.Image, centre: tuple[int, int]) -> None:
    overlay(image, sprite, (centre[0] - sprite.width // 2, centre[1] - sprite.height // 2))


@lru_cache(maxsize=1024)
def short_caption(side: Side) -> str:
    """A side's caption, cut short if it is too long for a band."""
    return cut_short(side.caption, 30, 240 if side.face else 280, bold=True)


@lru_cache(maxsize=1024)
def nameplate(side: Side, size: int, background: Colour) -> Sprite:
    """A side's caption for its band, after its face if it has one."""
    caption = label(short_caption(side), size, NIGHT, background)
    if side.face is None:
        return caption
    face = flattened(face_sprite(side.face, len(caption)), background)
    return np.hstack([face, np.full((len(caption), 6), index_of(background), np.uint8), caption])
