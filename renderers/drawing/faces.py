"""A round portrait for each of the computer's levels, from a duck up to a machine.

Each is drawn about (0, 0), in a square one unit wide.
"""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageChops

from renderers.drawing.palette import (
    BLUE,
    DECK,
    EMBER,
    FOAM,
    GOLD,
    HULL,
    MINT,
    NIGHT,
    ORANGE,
    PINK,
    RAISED,
    RED,
    RUST,
    SLICK,
    STEEL,
    TARMAC,
    TEAK,
    VIOLET,
    WHITE,
    Colour,
    blend,
)
from renderers.drawing.pen import Pen, Point, curve, polar
from seabattle.engine import Level

_SIDES = (-1, 1)


@lru_cache(maxsize=32)
def face_sprite(level: Level, size: int) -> Image.Image:
    """A level's portrait on a disc `size` pixels wide, with transparent corners."""
    background, draw = _FACES[level]
    pen, disc = (Pen((size, size), size, (size / 2, size / 2)) for _ in range(2))
    pen.box((-0.5, -0.5), (0.5, 0.5), background)
    pen.disc(0, 0.04, 0.42, blend(background, WHITE, 0.16))
    draw(pen)
    disc.disc(0, 0, 0.5, WHITE)
    return ImageChops.multiply(pen.finish(), disc.finish())


def _both_halves(right: list[Point]) -> list[Point]:
    """A whole outline from its right half."""
    return [*right, *((-x, y) for x, y in reversed(right))]


def _oval(pen: Pen, x: float, y: float, wide: float, tall: float, colour: Colour) -> None:
    circle = (polar(1, degrees) for degrees in range(0, 360, 6))
    pen.polygon(((x + wide * across, y + tall * down) for across, down in circle), colour)


def _pupil(pen: Pen, x: float, y: float, radius: float) -> None:
    pen.disc(x, y, radius, NIGHT)
    pen.disc(x + radius * 0.3, y - radius * 0.35, radius * 0.34, WHITE)


def _duck(pen: Pen) -> None:
    _oval(pen, 0, 0.52, 0.38, 0.26, blend(GOLD, ORANGE, 0.35))
    pen.disc(0, 0.06, 0.28, GOLD)
    for side in _SIDES:
        _pupil(pen, side * 0.12, 0.03, 0.046)
        _oval(pen, side * 0.2, 0.13, 0.045, 0.03, blend(GOLD, PINK, 0.6))
    _oval(pen, 0, 0.2, 0.1, 0.06, RED)
    _oval(pen, 0, 0.155, 0.145, 0.055, EMBER)
    pen.polygon([(-0.17, -0.19), (-0.03, -0.44), (0.15, -0.22)], WHITE)
    pen.polygon([(-0.03, -0.44), (0.15, -0.22), (0, -0.2)], HULL)
    pen.polygon([(-0.31, -0.21), (0.29, -0.27), (0.2, -0.13), (-0.19, -0.09)], WHITE)


def _crab(pen: Pen) -> None:
    shade = blend(RED, SLICK, 0.25)
    for side in _SIDES:
        pen.line([(side * 0.22, 0.24), (side * 0.35, 0.14), (side * 0.34, 0)], shade, 0.05)
        pen.line([(side * 0.2, 0.32), (side * 0.32, 0.42)], shade, 0.05)
        claw = curve((0.34, 0.05), ((0.5, -0.02), (0.39, -0.2)))
        claw += curve((0.34, -0.08), ((0.3, -0.12), (0.28, -0.18)), ((0.18, -0.01), (0.34, 0.05)))
        pen.polygon(((side * x, y) for x, y in claw), RED)
        pen.line([(side * 0.09, 0.1), (side * 0.1, -0.05)], shade, 0.05)
    _oval(pen, 0, 0.24, 0.29, 0.2, RED)
    _oval(pen, 0, 0.2, 0.25, 0.14, EMBER)
    for side in _SIDES:
        pen.disc(side * 0.1, -0.07, 0.088, WHITE)
        _pupil(pen, side * 0.1 + 0.015, -0.06, 0.046)
    pen.line(curve((-0.09, 0.2), ((0.01, 0.3), (0.11, 0.18))), SLICK, 0.028)
    pen.disc(0, -0.35, 0.04, RED)
    _oval(pen, 0, -0.26, 0.2, 0.075, WHITE)
    pen.box((-0.15, -0.225), (0.15, -0.165), RAISED, 0.02)


def _walrus(pen: Pen) -> None:
    _oval(pen, 0, 0.52, 0.44, 0.28, RAISED)
    _oval(pen, 0, 0.08, 0.29, 0.3, RUST)
    for side in _SIDES:
        tusk = curve((0.05, 0.2), ((0.05, 0.38), (0.1, 0.46)), ((0.15, 0.34), (0.14, 0.2)))
        pen.polygon(((side * x, y) for x, y in tusk), WHITE)
        _oval(pen, side * 0.095, 0.17, 0.125, 0.09, TEAK)
        for x, y in ((0.08, 0.19), (0.13, 0.16), (0.15, 0.205)):
            pen.disc(side * x, y, 0.011, RUST)
        _pupil(pen, side * 0.125, 0.01, 0.038)
    _oval(pen, 0, 0.1, 0.055, 0.038, SLICK)
    _oval(pen, 0, -0.115, 0.25, 0.065, NIGHT)
    _oval(pen, 0, -0.27, 0.31, 0.11, WHITE)
    pen.box((-0.24, -0.22), (0.24, -0.13), RAISED, 0.02)
    pen.line([(-0.22, -0.135), (0.22, -0.135)], GOLD, 0.018)
    pen.disc(0, -0.235, 0.05, GOLD)


def _shark(pen: Pen) -> None:
    pen.polygon(
        curve((-0.09, -0.22), ((-0.05, -0.42), (0.08, -0.46)), ((0.05, -0.3), (0.11, -0.2))), TARMAC
    )
    head = curve((0, -0.28), ((0.3, -0.24), (0.38, 0.2)), ((0.4, 0.4), (0.38, 0.5)))
    pen.polygon(_both_halves(head), STEEL)
    pen.polygon(_both_halves(curve((0, 0.03), ((0.31, 0.06), (0.33, 0.5)))), HULL)
    mouth = curve((0, 0.17), ((0.14, 0.17), (0.24, 0.14)), ((0.2, 0.38), (0, 0.38)))
    pen.polygon(_both_halves(mouth), SLICK)
    for side in _SIDES:
        for x, y in ((0.04, 0.165), (0.115, 0.16), (0.19, 0.145)):
            pen.polygon([(side * x - 0.04, y), (side * x + 0.04, y), (side * x, y + 0.09)], WHITE)
        for x, y in ((0, 0.375), (0.075, 0.365)):
            pen.polygon([(side * x - 0.04, y), (side * x + 0.04, y), (side * x, y - 0.08)], WHITE)
        pen.disc(side * 0.165, -0.04, 0.058, WHITE)
        _pupil(pen, side * 0.155, -0.035, 0.034)
        pen.line([(side * 0.08, -0.06), (side * 0.23, -0.125)], NIGHT, 0.04)


def _octopus(pen: Pen) -> None:
    for side in _SIDES:
        outer = curve((0.14, 0.2), ((0.3, 0.36), (0.38, 0.22)), ((0.42, 0.12), (0.35, 0.09)))
        inner = curve((0.06, 0.22), ((0.07, 0.44), (0.22, 0.42)))
        for arm, colour in ((outer, blend(PINK, VIOLET, 0.4)), (inner, PINK)):
            pen.line([(side * x, y) for x, y in arm], colour, 0.09)
    _oval(pen, 0, 0.03, 0.26, 0.26, PINK)
    for side in _SIDES:
        pen.disc(side * 0.11, 0.06, 0.062, WHITE)
        _pupil(pen, side * 0.105, 0.068, 0.036)
        pen.line([(side * 0.05, 0.015), (side * 0.17, -0.005)], SLICK, 0.03)
    pen.ring(0.11, 0.06, 0.09, GOLD, 0.022)
    pen.line(curve((-0.05, 0.195), ((0.02, 0.22), (0.07, 0.18))), SLICK, 0.022)
    hat = curve((0, -0.42), ((0.17, -0.42), (0.24, -0.24)), ((0.3, -0.14), (0.41, -0.08)))
    hat = _both_halves(hat + curve((0.41, -0.08), ((0.2, -0.06), (0, -0.12))))
    pen.polygon(hat, NIGHT)
    pen.line(hat, GOLD, 0.024)
    star = (polar(0.04 if turn % 72 else 0.09, turn - 90) for turn in range(0, 360, 36))
    pen.polygon(((x, y - 0.26) for x, y in star), GOLD)


def _machine(pen: Pen) -> None:
    _oval(pen, 0, 0.55, 0.44, 0.26, RAISED)
    for side in _SIDES:
        horn = [(0.14, -0.22), (0.33, -0.37), (0.29, -0.04)]
        pen.polygon(((side * x, y) for x, y in horn), DECK)
    half: list[Point] = [
        (0, -0.32),
        (0.2, -0.26),
        (0.3, -0.08),
        (0.27, 0.18),
        (0.13, 0.38),
        (0, 0.4),
    ]
    pen.polygon(_both_halves(half), TARMAC)
    pen.polygon(half, blend(TARMAC, NIGHT, 0.45))
    pen.line(_both_halves(half), STEEL, 0.016)
    pen.polygon(_both_halves([(0, -0.1), (0.25, -0.15), (0.22, 0.06), (0, 0.14)]), NIGHT)
    pen.line([(-0.2, -0.03), (0, 0.01), (0.2, -0.03)], RED, 0.02)
    for radius, colour in ((0.115, SLICK), (0.09, RED), (0.055, ORANGE), (0.028, WHITE)):
        pen.disc(0, 0.01, radius, colour)
    for x in (-0.09, -0.03, 0.03, 0.09):
        pen.line([(x, 0.22), (x * 0.8, 0.31)], EMBER, 0.02)


_FACES: dict[Level, tuple[Colour, Callable[[Pen], None]]] = {
    Level.EASY: (blend(MINT, RAISED, 0.2), _duck),
    Level.MEDIUM: (blend(FOAM, BLUE, 0.5), _crab),
    Level.NORMAL: (blend(BLUE, RAISED, 0.35), _walrus),
    Level.HARD: (ORANGE, _shark),
    Level.EXPERT: (VIOLET, _octopus),
    Level.NEMESIS: (blend(RED, SLICK, 0.5), _machine),
}
