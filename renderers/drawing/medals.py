"""Medals, and the shoulder boards of the ranks. An emblem is drawn about (0, 0), one unit wide."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image

from renderers.drawing.faces import face_sprite
from renderers.drawing.palette import DEEP, GOLD, NIGHT, PANEL, RAISED, STEEL, Colour, blend
from renderers.drawing.pen import Pen, Point, curve, polar
from seabattle.engine import Level

_SIDES = (-1, 1)
_STROKE = 0.085
_EMBLEM_SHARE = 0.56


@lru_cache(maxsize=128)
def medal_sprite(emblem: str, size: int, is_earned: bool = True) -> Image.Image:
    """A round medal with an emblem or a level's face. One that is not yet earned is dark."""
    rim, ground, ink = (GOLD, DEEP, GOLD) if is_earned else (RAISED, PANEL, STEEL)
    middle = (size / 2, size / 2)
    pen = Pen((size, size), size, middle)
    pen.polygon((polar(0.5 - 0.025 * (step % 2), step * 7.5) for step in range(48)), rim)
    pen.disc(0, 0, 0.41, ground)
    medal = pen.finish()
    if emblem in _EMBLEMS:
        pen = Pen((size, size), size * _EMBLEM_SHARE, middle)
        _EMBLEMS[emblem](pen, ink, ground)
        medal.alpha_composite(pen.finish())
        return medal
    face = face_sprite(Level(emblem), 2 * round(size * 0.41))
    if not is_earned:
        shaded = Image.blend(
            face.convert("L").convert("RGB"), Image.new("RGB", face.size, ground), 0.75
        )
        face = Image.merge("RGBA", (*shaded.split(), face.getchannel("A")))
    medal.alpha_composite(face, ((size - face.width) // 2,) * 2)
    return medal


@lru_cache(maxsize=16)
def rank_sprite(number: int, height: int) -> Image.Image:
    """The shoulder board of a rank, counted from 0: more gold stripes, and then stars."""
    pen = Pen((round(height * 1.5), height), height)
    outline = [(0.04, 0.1), (1.16, 0.1), (1.46, 0.5), (1.16, 0.9), (0.04, 0.9)]
    is_flag_rank = number > 5
    pen.polygon(outline, GOLD if is_flag_rank else NIGHT)
    pen.line([*outline, outline[0]], blend(GOLD, NIGHT, 0.35), 0.04)
    pen.disc(1.23, 0.5, 0.08, NIGHT if is_flag_rank else GOLD)
    if is_flag_rank:
        for x in (0.6,) if number == 6 else (0.26, 0.58, 0.9):
            pen.polygon(_star_points(x, 0.52, 0.3 if number == 6 else 0.17), NIGHT)
    for stripe in range(0 if is_flag_rank else number):
        pen.box((0.15 + 0.19 * stripe, 0.12), (0.27 + 0.19 * stripe, 0.88), GOLD)
    if not number:
        pen.line([(0.2, 0.5), (0.95, 0.5)], GOLD, 0.05)
    return pen.finish()


def _star_points(x: float, y: float, radius: float) -> list[Point]:
    points = (polar(radius * (0.42 if step % 2 else 1), step * 36 - 90) for step in range(10))
    return [(x + across, y + down) for across, down in points]


def _arc(y: float, radius: float, start: int, end: int) -> list[Point]:
    points = (polar(radius, degrees) for degrees in range(start, end + 1, 10))
    return [(across, y + down) for across, down in points]


def _anchor(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.ring(0, -0.38, 0.14, ink, 0.07)
    pen.line([(0, -0.24), (0, 0.45)], ink, _STROKE)
    pen.line([(-0.2, -0.14), (0.2, -0.14)], ink, _STROKE)
    pen.line(_arc(0.05, 0.4, 10, 170), ink, _STROKE)
    for side in _SIDES:
        pen.polygon([(side * 0.42, -0.04), (side * 0.52, 0.2), (side * 0.26, 0.16)], ink)


def _wheel(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.ring(0, 0, 0.38, ink, _STROKE)
    for degrees in range(0, 360, 45):
        pen.line([(0, 0), polar(0.5, degrees)], ink, 0.07)
    pen.disc(0, 0, 0.13, ink)


def _compass(pen: Pen, ink: Colour, ground: Colour) -> None:
    reaches = (0.58, 0.15, 0.36, 0.15)
    pen.polygon((polar(reaches[step % 4], step * 22.5) for step in range(16)), ink)
    pen.disc(0, 0, 0.07, ground)


def _swords(pen: Pen, ink: Colour, ground: Colour) -> None:
    for side in _SIDES:
        pen.line([(side * 0.38, -0.4), (-side * 0.38, 0.4)], ink, _STROKE)
        pen.line([(side * 0.12, 0.35), (side * 0.34, 0.13)], ink, _STROKE)


def _crown(pen: Pen, ink: Colour, ground: Colour) -> None:
    peaks = [(-0.46, -0.26), (-0.22, -0.02), (0, -0.42), (0.22, -0.02), (0.46, -0.26)]
    pen.polygon([*peaks, (0.36, 0.2), (-0.36, 0.2)], ink)
    pen.box((-0.36, 0.26), (0.36, 0.37), ink)


def _flag(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.line([(-0.3, -0.42), (-0.3, 0.46)], ink, _STROKE)
    pen.polygon([(-0.3, -0.4), (0.46, -0.4), (0.24, -0.16), (0.46, 0.08), (-0.3, 0.08)], ink)


def _lifebuoy(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.ring(0, 0, 0.5, ink, 0.27)
    for degrees in range(45, 360, 90):
        pen.line([polar(0.33, degrees), polar(0.4, degrees)], ground, 0.13)


def _sun(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.disc(0, 0, 0.25, ink)
    for degrees in range(0, 360, 45):
        pen.line([polar(0.37, degrees), polar(0.5, degrees)], ink, _STROKE)


def _flame(pen: Pen, ink: Colour, ground: Colour) -> None:
    right = ((0.62, 0.1), (0.26, 0.4)), ((0, 0.56), (-0.26, 0.4))
    left = ((-0.52, 0.14), (-0.24, -0.24)), ((-0.2, -0.08), (-0.12, -0.06))
    pen.polygon(curve((0.02, -0.54), *right, *left, ((-0.16, -0.34), (0.02, -0.54))), ink)
    pen.polygon(
        curve((0.02, 0.04), ((0.3, 0.36), (0, 0.38)), ((-0.26, 0.34), (0.02, 0.04))), ground
    )


def _moon(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.disc(0, 0, 0.47, ink)
    pen.disc(0.2, -0.14, 0.39, ground)
    pen.polygon(_star_points(0.24, -0.14, 0.18), ink)


def _star(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.polygon(_star_points(0, 0.02, 0.56), ink)


def _waves(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.disc(0, 0, 0.11, ink)
    for radius in (0.29, 0.49):
        for start in (-50, 130):
            pen.line(_arc(0, radius, start, start + 100), ink, _STROKE)


def _diamond(pen: Pen, ink: Colour, ground: Colour) -> None:
    pen.polygon([(-0.28, -0.36), (0.28, -0.36), (0.5, -0.08), (0, 0.5), (-0.5, -0.08)], ink)
    pen.line([(-0.5, -0.08), (0.5, -0.08)], ground, 0.04)
    for side in _SIDES:
        pen.line([(side * 0.08, -0.36), (side * 0.19, -0.08), (0, 0.5)], ground, 0.04)


def _hourglass(pen: Pen, ink: Colour, ground: Colour) -> None:
    for side in _SIDES:
        pen.line([(-0.33, side * 0.43), (0.33, side * 0.43)], ink, _STROKE)
        glass = [(side * 0.25, -0.4), (side * 0.22, -0.2), (side * 0.04, 0)]
        pen.line([*glass, (side * 0.22, 0.2), (side * 0.25, 0.4)], ink, 0.055)
    pen.polygon([(0, 0.12), (0.24, 0.4), (-0.24, 0.4)], ink)


def _shield(pen: Pen, ink: Colour, ground: Colour) -> None:
    half = curve((0, -0.48), ((0.2, -0.34), (0.42, -0.34)), ((0.44, 0.28), (0, 0.52)))
    pen.polygon([*half, *((-x, y) for x, y in reversed(half))], ink)
    pen.line([(-0.17, 0), (-0.04, 0.15), (0.19, -0.14)], ground, _STROKE)


_EMBLEMS: dict[str, Callable[[Pen, Colour, Colour], None]] = {
    draw.__name__.lstrip("_"): draw
    for draw in (
        *(_anchor, _wheel, _compass, _swords, _crown, _flag, _lifebuoy, _sun, _flame, _moon),
        *(_star, _waves, _diamond, _hourglass, _shield),
    )
}
