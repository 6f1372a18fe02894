"""The marks that go on a square. Each is drawn about (0, 0), in a square one unit wide."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product

from PIL import Image

from renderers.drawing.palette import (
    DEEP,
    EMBER,
    FOAM,
    GOLD,
    NIGHT,
    ORANGE,
    PINK,
    RED,
    RIPPLE,
    SLICK,
    WAKE,
    WHITE,
    blend,
)
from renderers.drawing.pen import Pen, curve, polar

Mark = Callable[[Pen], None]


@lru_cache(maxsize=128)
def mark_sprite(mark: Mark, cell: int) -> Image.Image:
    pen = Pen((cell, cell), cell, (cell / 2, cell / 2))
    mark(pen)
    return pen.finish()


def ripple(pen: Pen) -> None:
    wave = curve((-0.24, -0.02), ((-0.12, 0.1), (0, -0.04)), ((0.12, 0.1), (0.24, -0.02)))
    pen.line(wave, RIPPLE, 0.045)


def miss(pen: Pen) -> None:
    """A faint ring on the water, which must not compete with the hits."""
    pen.ring(0, 0, 0.24, blend(DEEP, WAKE, 0.5), 0.05)
    pen.disc(0, 0, 0.1, WAKE)


def splash(pen: Pen) -> None:
    """Spouts of water leaping from a ring of waves, for the moment that a shot misses."""
    waves = [(x, 0.16 + y * 0.4) for x, y in (polar(0.33, turn) for turn in range(-40, 221, 10))]
    pen.line(waves, FOAM, 0.055)
    for degrees, reach, radius in ((-86, 0.42, 0.075), (-126, 0.32, 0.06), (-50, 0.29, 0.056)):
        x, y = polar(reach, degrees)
        tip = (polar(radius, degrees + turn) for turn in range(-105, 106, 15))
        pen.polygon([(0, 0.2), *((x + dx, 0.2 + y + dy) for dx, dy in tip)], FOAM)
    pen.disc(-0.21, -0.25, 0.04, WHITE)
    pen.disc(0.23, -0.2, 0.04, WHITE)


def cross(pen: Pen) -> None:
    for slope in (-1, 1):
        pen.line([(-0.09, -0.09 * slope), (0.09, 0.09 * slope)], blend(DEEP, WAKE, 0.75), 0.05)


def glow(pen: Pen) -> None:
    """The burning water under a hit."""
    pen.box((-0.48, -0.48), (0.48, 0.48), RED, 0.16)
    pen.box((-0.43, -0.43), (0.43, 0.43), EMBER, 0.2)
    pen.disc(0, 0.03, 0.39, ORANGE)


def fire(pen: Pen) -> None:
    flame = curve(
        (0, 0.38),
        ((-0.3, 0.37), (-0.3, 0.1)),
        ((-0.3, -0.04), (-0.19, -0.19)),
        ((-0.17, -0.09), (-0.11, -0.06)),
        ((-0.13, -0.28), (0.06, -0.42)),
        ((0.04, -0.26), (0.17, -0.14)),
        ((0.3, -0.02), (0.3, 0.11)),
        ((0.29, 0.37), (0, 0.38)),
    )
    pen.line(flame, blend(RED, SLICK, 2 / 3), 0.06)
    pen.polygon(flame, ORANGE)
    pen.polygon(((x * 0.82, 0.06 + y * 0.82) for x, y in flame), GOLD)
    core = curve((0, 0.35), ((-0.28, 0.29), (0, -0.02)), ((0.28, 0.29), (0, 0.35)))
    pen.polygon(core, WHITE)


def brackets(pen: Pen) -> None:
    """Corner brackets, for the latest shot."""
    for x, y in product((-1, 1), repeat=2):
        for colour, end, depth in ((NIGHT, 0.145, 0.375), (GOLD, 0.19, 0.41)):
            pen.box((x * 0.5, y * 0.5), (x * end, y * depth), colour)
            pen.box((x * 0.5, y * 0.5), (x * depth, y * end), colour)


def warning(pen: Pen) -> None:
    triangle = [(0, -0.22), (0.24, 0.2), (-0.24, 0.2), (0, -0.22)]
    pen.line(triangle, WHITE, 0.19)
    pen.line(triangle, RED, 0.09)
    pen.polygon(triangle, RED)
    pen.line([(0, -0.1), (0, 0.04)], WHITE, 0.075)
    pen.disc(0, 0.16, 0.045, WHITE)


def clash(pen: Pen) -> None:
    """A red frame and a warning, for a square where ships overlap or touch."""
    pen.frame((-0.5, -0.5), (0.5, 0.5), RED, 0.1)
    warning(pen)


def sight(pen: Pen) -> None:
    """A gunsight, for the best square. It is drawn larger than the square, round its figure."""
    for colour, width in ((NIGHT, 0.12), (WHITE, 0.06)):
        pen.ring(0, 0, 0.33 + width / 2, colour, width)
        for degrees in range(45, 360, 90):
            pen.line([polar(0.33, degrees), polar(0.5, degrees)], colour, width)


def frame(pen: Pen) -> None:
    """A frame, for the square that was fired at. It is drawn to the same scale as `sight`."""
    pen.frame((-0.44, -0.44), (0.44, 0.44), NIGHT, 0.14, 0.13)
    pen.frame((-0.41, -0.41), (0.41, 0.41), PINK, 0.08, 0.1)


def crown(pen: Pen) -> None:
    peaks = [(-0.4, -0.2), (0, -0.32), (0.4, -0.2)]
    left, top, right = peaks
    pen.polygon([left, (-0.18, 0.02), top, (0.18, 0.02), right, (0.3, 0.22), (-0.3, 0.22)], GOLD)
    pen.box((-0.3, 0.28), (0.31, 0.37), GOLD, 0.03)
    for x, y in peaks:
        pen.disc(x, y, 0.07, GOLD)


def aim(pen: Pen) -> None:
    """A gunsight, for a square picked for a salvo that is not fired yet."""
    for colour, width in ((NIGHT, 0.15), (WHITE, 0.075)):
        pen.ring(0, 0, 0.27 + width / 2, colour, width)
        for degrees in range(0, 360, 90):
            pen.line([polar(0.17, degrees), polar(0.4, degrees)], colour, width)
