"""Heat maps: the chance of a ship on each square, and where Nemesis expects a member's ships."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image

from renderers.drawing import marks
from renderers.drawing.grids import Grid
from renderers.drawing.layout import (
    COLUMN_LEFT,
    COLUMN_MIDDLE,
    COLUMN_RIGHT,
    GRID_ROOM,
    GRID_TOP,
    big_grid,
    draw_card,
    draw_grid,
    grid_for,
    overlay_centred,
    titled_image,
)
from renderers.drawing.lettering import write
from renderers.drawing.marks import Mark, mark_sprite
from renderers.drawing.palette import (
    MINT,
    NIGHT,
    PALE,
    PANEL,
    PINK,
    RAISED,
    SHARED,
    WHITE,
    Colour,
    PaletteSpec,
    blend,
    in_palette,
)
from renderers.drawing.pen import Pen
from renderers.pictures import Picture, png
from renderers.words import alt_text, describe_chart, percent
from seabattle.engine import Chart, Square
from seabattle.language import _

# Stops along viridis, which grows steadily lighter and so reads the same in any colour vision.
_SCALE = ((68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (253, 231, 37))
_CARD_HEIGHT, _CARD_GAP = 112, 10
_NAMED_SQUARES = 8


def heat_picture(
    chart: Chart,
    chances: Mapping[Square, float],
    best: Square,
    fired: Square | None = None,
    title: str | None = None,
    salvo: Sequence[Square] = (),
) -> Picture:
    """Draw a heat map, with a gunsight on the `best` square and a frame on the one `fired` at.

    The other squares of a `salvo` are marked like the one fired at, or in a hint like the best. The
    scale runs from no chance to the highest on the board. Hidden ships are never drawn.
    """
    known = replace(chart, fleet=())
    highest = max(chances.values(), default=0) or 1
    image = titled_image(title or _("HINT"), MINT, room=690)
    grid = grid_for(chart)
    draw_grid(image, grid, known)
    for square in known.open_water:
        _draw_chance(image, grid, square, chances.get(square, 0), highest)

    callouts: list[tuple[str, Square, Mark, Colour]] = [
        (_("BEST SQUARE"), best, marks.sight, WHITE)
    ]
    if fired is not None:
        callouts.append((_("FIRED AT"), fired, marks.frame, PINK))
    sentences = [_("A heat map of the chance of a ship on each square.")]
    for place, (heading, square, mark, colour) in enumerate(callouts):
        chance = percent(chances.get(square, 0))
        top = GRID_TOP + place * (_CARD_HEIGHT + _CARD_GAP)
        draw_card(image, (COLUMN_LEFT, top, COLUMN_RIGHT, top + _CARD_HEIGHT), RAISED)
        overlay_centred(image, mark_sprite(mark, 36), (COLUMN_LEFT + 28, top + 27))
        write(image, (COLUMN_LEFT + 54, top + 27), heading, 23, PALE, room=152)
        write(image, (COLUMN_LEFT + 12, top + 77), square.translated(), 46, colour, bold=True)
        write(image, (COLUMN_RIGHT - 12, top + 77), chance, 46, colour, "r", bold=True, room=106)
        sentences.append(f"{heading.capitalize()}: {square.translated()}, {chance}.")
    rest = [square for square in salvo if square not in (best, fired)]
    for square in rest:
        mark = marks.sight if fired is None else _thin_frame
        overlay_centred(image, mark_sprite(mark, round(grid.cell * 1.4)), grid.centre(square))
    if rest:
        squares = ", ".join(f"{at.translated()} {percent(chances.get(at, 0))}" for at in rest)
        sentences.append(_("The rest of the salvo: {squares}.", squares=squares))
    for _heading, square, mark, _colour in reversed(callouts):
        overlay_centred(image, mark_sprite(mark, round(grid.cell * 1.4)), grid.centre(square))
    _draw_legend(image, GRID_TOP + len(callouts) * (_CARD_HEIGHT + _CARD_GAP), highest)

    likeliest = sorted(
        chances.keys() - {best, *rest}, key=lambda square: (-chances[square], square)
    )
    if others := [
        f"{at.translated()} {percent(chances[at])}" for at in likeliest[:3] if chances[at] > 0
    ]:
        sentences.append(_("Other likely squares: {squares}.", squares=", ".join(others)))
    sentences.append(describe_chart(known, _("The fleet")))
    return Picture(_heat_png(image), "heat.png", alt_text(sentences))


def habits_picture(chances: Mapping[Square, float], size: int) -> Picture:
    """Draw the heat map, scaled from 0 to the highest chance. `chances` must have every square."""
    highest = max(chances.values())
    # Translators: the heading of a heat map. Nemesis is the computer's level that learns.
    image = titled_image(_("WHERE NEMESIS EXPECTS YOUR SHIPS"), MINT, room=690)
    grid = big_grid(size)
    draw_grid(image, grid)
    for square, chance in chances.items():
        _draw_chance(image, grid, square, chance, highest)
    _draw_legend(image, GRID_TOP, highest)
    opening = _("A heat map of where Nemesis expects your ships in your next game.")
    return Picture(_heat_png(image), "habits.png", alt_text([opening, describe_habits(chances)]))


def describe_habits(chances: Mapping[Square, float]) -> str:
    ranked = sorted(chances, key=lambda square: (-round(chances[square], 3), square))

    def listed(squares: list[Square]) -> str:
        return ", ".join(
            f"{at.translated()} {percent(chances[at])}" for at in squares[:_NAMED_SQUARES]
        )

    return _(
        "Likeliest squares: {likeliest}. Least likely: {unlikeliest}.",
        likeliest=listed(ranked),
        unlikeliest=listed(ranked[::-1]),
    )


def _heat_png(image: Image.Image) -> bytes:
    """Encode a heat map with a palette, which is several times quicker and a third of the size."""
    return png(in_palette(image, _palette()))


@cache
def _palette() -> PaletteSpec:
    """A heat map's palette: the sprites' colours, the scale, and blends for the edges of text."""
    scale = ((start, (end,), 14) for start, end in pairwise(_SCALE))
    figures = ((_heat_colour(step / 12), (_text_colour(step / 12),), 3) for step in range(13))
    return (*SHARED, *scale, *figures, (NIGHT, (MINT,), 6), (RAISED, (PINK, PALE), 5))


def _thin_frame(pen: Pen) -> None:
    """The mark on a fired salvo's other squares, drawn to the same scale as `marks.frame`."""
    pen.frame((-0.39, -0.39), (0.39, 0.39), NIGHT, 0.08, 0.1)
    pen.frame((-0.37, -0.37), (0.37, 0.37), PINK, 0.035, 0.08)


def _heat_colour(share: float) -> Colour:
    along = min(max(share, 0), 1) * (len(_SCALE) - 1)
    stop = min(int(along), len(_SCALE) - 2)
    return blend(_SCALE[stop], _SCALE[stop + 1], along - stop)


def _text_colour(share: float) -> Colour:
    return NIGHT if share > 0.5 else WHITE


def _draw_chance(
    image: Image.Image, grid: Grid, square: Square, chance: float, highest: float
) -> None:
    left, top = grid.corner(square)
    share = chance / highest
    image.paste(PANEL, (left, top, left + grid.cell, top + grid.cell))
    image.paste(_heat_colour(share), (left, top, left + grid.cell - 1, top + grid.cell - 1))
    ink = _text_colour(share) if chance > 0 else blend(_heat_colour(0), WHITE, 0.4)
    write(image, grid.centre(square), percent(chance)[:-1], grid.cell // 2, ink, "m")


@lru_cache(maxsize=4)
def _scale_bar(width: int, height: int) -> Image.Image:
    bar = Image.new("RGB", (width, height))
    for y in range(height):
        bar.paste(_heat_colour((height - y) / height), (0, y, width, y + 1))
    return bar


def _draw_legend(image: Image.Image, top: int, highest: float) -> None:
    write(image, (COLUMN_MIDDLE, top + 20), _("CHANCE OF A SHIP"), 23, PALE, "m", room=206)
    first, last = top + 46, GRID_TOP + GRID_ROOM
    left, right = COLUMN_MIDDLE - 62, COLUMN_MIDDLE - 6
    image.paste(_scale_bar(right - left, last - first), (left, first))
    for share in (0, 0.5, 1):
        middle = last - 10 - share * (last - first - 20)
        write(image, (right + 12, middle), percent(share * highest), 24, PALE)
