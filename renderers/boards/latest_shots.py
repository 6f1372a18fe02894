"""The latest turn: a strip that says what it did, and highlights round the squares it hit."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from renderers.drawing.canvas import Canvas
from renderers.drawing.grids import Grid
from renderers.drawing.lettering import label
from renderers.drawing.palette import GOLD, NIGHT, RED, WHITE, Colour, Sprite, flattened
from renderers.drawing.pen import Pen, polar
from seabattle.engine import Outcome, Shot, View
from seabattle.language import _, ngettext


def latest_shots(view: View, gunner: int) -> Sequence[Shot]:
    """A side's latest shot, or its latest salvo."""
    volley = view.latest_volley(gunner)
    return volley if view.rules.salvo else volley[-1:]


def paste_outcome(
    canvas: Canvas,
    box: tuple[int, int, int, int],
    volley: Sequence[Shot],
    miss_colours: tuple[Colour, Colour],
) -> None:
    """Write what some shots did: on gold for a sinking, on red for a hit.

    `miss_colours` are the text and background colours for a miss.
    """
    if not volley:
        return
    left, top, right, bottom = box
    wrecks = [shot.sunk for shot in volley if shot.sunk]
    hits = sum(shot.outcome is not Outcome.MISS for shot in volley)
    if len(wrecks) > 1:
        text = ngettext("{count} SHIP SUNK!", "{count} SHIPS SUNK!", len(wrecks))
    elif wrecks:
        text = _("{ship} SUNK!", ship=wrecks[0].kind.title.translated().upper())
    elif len(volley) > 1:
        text = ngettext(
            "{count} HIT OF {shots}", "{count} HITS OF {shots}", hits, shots=len(volley)
        )
    else:
        text = f"{volley[0].square.translated()} {_('HIT') + '!' if hits else _('MISS')}"
    ink, background = (NIGHT, GOLD) if wrecks else (WHITE, RED) if hits else miss_colours
    canvas.fill(box, background)
    words = label(text, 30, ink, background, right - left - 16)
    height, width = words.shape
    canvas.paste(words, (left + right - width) // 2, (top + bottom - height) // 2)


def highlight_hits(canvas: Canvas, grid: Grid, volley: Sequence[Shot]) -> None:
    """Put rays round each of these shots that hit, and a frame round each ship that they sank."""
    for shot in volley:
        if shot.sunk:
            left, top = grid.corner(shot.sunk.start)
            right, bottom = grid.corner(shot.sunk.squares[-1].step(1, 1))
            for edge in (
                *((left, y - 2, right, y + 2) for y in (top, bottom)),
                *((x - 2, top - 2, x + 2, bottom + 2) for x in (left, right)),
            ):
                canvas.fill(edge, GOLD)
        if shot.outcome is not Outcome.MISS:
            rays, shape = _rays(grid.cell)
            x, y = grid.centre(shot.square)
            canvas.paste(rays, x - len(rays) // 2, y - len(rays) // 2, shape)


@lru_cache(maxsize=16)
def _rays(cell: int) -> tuple[Sprite, NDArray[np.bool_]]:
    """A ring of rays just outside a square, and which of its pixels are drawn."""
    side = min(2 * cell, cell + 40)
    pen = Pen((side, side), side / 2, (side / 2, side / 2))
    inner = 0.56 * cell / (side / 2)
    for degrees in range(0, 360, 30):
        tip = polar(1 if degrees % 60 else 0.88, degrees)
        pen.polygon([polar(inner, degrees - 10), tip, polar(inner, degrees + 10)], GOLD)
    rays = pen.finish()
    return flattened(rays, RED), np.asarray(rays.getchannel("A")) > 64
