"""The six classes of ship, seen from above, afloat and wrecked.

Each is drawn bow to the right, in squares: x runs from 0 to its length, and y = 0 is its keel.
"""

from collections.abc import Callable
from functools import lru_cache, partial

from PIL import Image, ImageChops, ImageFilter, ImageOps

from renderers.drawing.palette import (
    CHAR,
    DECK,
    EMBER,
    GOLD,
    HULL,
    NIGHT,
    ORANGE,
    RED,
    SLICK,
    STEEL,
    TARMAC,
    TEAK,
    WHITE,
    Colour,
    blend,
)
from renderers.drawing.pen import Pen, Point, curve, mirrored, polar
from seabattle.engine import ShipClass
from seabattle.engine.rules import CARRIER, CRUISER, DESTROYER, DREADNOUGHT, PATROL_BOAT, SUBMARINE

_OUTLINE = 0.03
_SPIKES = range(0, 360, 30)
_HEATED = blend(RED, SLICK, 1 / 3)
_INSIDE = [max(0, 4 * level - 3 * 255) for level in range(256)]
"""Turns a blurred shape into one that stops short of its edge."""


@lru_cache(maxsize=256)
def ship_sprite(kind: ShipClass, cell: int, across: bool = True, sunk: bool = False) -> Image.Image:
    """A transparent sprite that fills the ship's squares, each `cell` pixels wide."""
    if not across:
        return ship_sprite(kind, cell, True, sunk).transpose(Image.Transpose.ROTATE_90)
    if sunk:
        return _wrecked(ship_sprite(kind, cell, True, False), kind.length)
    pen = _pen(kind.length, cell)
    _DRAWINGS.get(kind, partial(_plain_ship, length=kind.length))(pen)
    return pen.finish()


def _pen(length: int, cell: int) -> Pen:
    return Pen((length * cell, cell), cell, (0, cell / 2))


def _wrecked(ship: Image.Image, length: int) -> Image.Image:
    """The ship red hot and broken in two, with a bright outline that shows on dark water."""
    wreck = ImageOps.colorize(ship.convert("L"), CHAR, EMBER, _HEATED, midpoint=130).convert("RGBA")
    middle = length * 0.47
    crack = [(middle + x, y) for x, y in ((0.1, -0.5), (-0.06, -0.13), (0.08, 0.06), (-0.1, 0.5))]
    holes, gap = _pen(length, ship.height), _pen(length, ship.height)
    gap.line(crack, CHAR, 0.11 if length > 1 else 0.07)
    for square in range(length):
        x, y = square + 0.5, 0.07 if square % 2 else -0.07
        if abs(x - middle) > 0.4:
            hole = [polar(0.09 if turn % 60 else 0.18, turn + 40 * square) for turn in _SPIKES]
            holes.polygon(((x + along, y + out) for along, out in hole), CHAR)
            holes.disc(x, y, 0.05, GOLD)
    wreck.alpha_composite(holes.finish())
    shape = ImageChops.subtract(ship.getchannel("A"), gap.finish().getchannel("A"))
    inside = shape.filter(ImageFilter.BoxBlur(ship.height * 0.06)).point(_INSIDE)
    wreck = Image.composite(wreck, Image.new("RGBA", ship.size, blend(EMBER, GOLD, 0.5)), inside)
    wreck.putalpha(shape)
    return wreck


def _hull(pen: Pen, length: int, beam: float, bow: float, deck: Colour) -> None:
    """Draw a hull. `beam` is half its width, and `bow` the length of its pointed end."""
    for inset, colour in ((-_OUTLINE, NIGHT), (0, HULL), (0.045, deck)):
        stern, stem, half = 0.1 + inset, length - 0.09 - 2.2 * inset, beam - inset
        quarter = curve((stern, 0), ((stern, half), (0.1 + min(0.45, length / 5), half)))
        fore = curve((length - bow, half), ((length - bow * 0.42, half), (stem, 0)))
        pen.polygon(mirrored(quarter + fore), colour)


def _house(pen: Pen, aft: float, fore: float, half: float, colour: Colour, y: float = 0) -> None:
    """A block of superstructure."""
    edge = _OUTLINE
    pen.box((aft - edge, y - half - edge), (fore + edge, y + half + edge), TARMAC, 0.07)
    pen.box((aft, y - half), (fore, y + half), colour, 0.05)


def _funnel(pen: Pen, x: float, radius: float) -> None:
    pen.disc(x, 0, radius, STEEL)
    pen.disc(x, 0, radius * 0.62, NIGHT)


def _turret(pen: Pen, x: float, size: float, barrels: int, facing: int) -> None:
    """A gun turret facing the bow (1) or the stern (-1)."""
    for barrel in range(barrels):
        y = (barrel - (barrels - 1) / 2) * 0.09
        pen.box((x, y - 0.025), (x + facing * size * 2.5, y + 0.025), NIGHT)
    for grown, colour in ((size + _OUTLINE, TARMAC), (size, HULL)):
        shield = curve((-grown, 0), ((-grown, grown), (0, grown)))
        shield.append((grown, grown * 0.7))
        pen.polygon(((x + facing * along, y) for along, y in mirrored(shield)), colour)


def _aircraft(pen: Pen, x: float, y: float) -> None:
    half: list[Point] = [
        (0.2, 0),
        (0.06, 0.035),
        (-0.06, 0.15),
        (-0.1, 0.15),
        (-0.07, 0.035),
        (-0.13, 0.03),
        (-0.18, 0.08),
        (-0.18, 0),
    ]
    pen.polygon(((x + along, y + out) for along, out in mirrored(half)), WHITE)


def _carrier(pen: Pen) -> None:
    for inset, colour in ((-_OUTLINE, NIGHT), (0, HULL), (0.045, TARMAC)):
        half: list[Point] = [
            (0.1 + inset, 0.29 - inset),
            (0.55, 0.29 - inset),
            (0.8, 0.4 - inset),
            (3.55, 0.4 - inset),
            (3.9, 0.28 - inset),
            (4.9 - inset, 0.17 - inset),
        ]
        pen.polygon(mirrored(half), colour)
    for dash in range(9):
        pen.box((0.32 + dash * 0.5, -0.022), (0.6 + dash * 0.5, 0.022), GOLD)
    for x, y in ((1.2, -0.19), (1.7, -0.19), (2.7, -0.19), (3.2, -0.19), (1.2, 0.19)):
        _aircraft(pen, x, y)
    _house(pen, 2.3, 3.2, 0.11, HULL, y=0.27)
    pen.box((2.42, 0.22), (2.72, 0.32), NIGHT, 0.03)
    pen.disc(2.98, 0.27, 0.065, STEEL)


def _dreadnought(pen: Pen) -> None:
    _hull(pen, 4, 0.37, 1.35, TEAK)
    _house(pen, 1.25, 2.3, 0.2, DECK)
    _house(pen, 2.03, 2.26, 0.15, HULL)
    _funnel(pen, 1.46, 0.13)
    _funnel(pen, 1.79, 0.13)
    _turret(pen, 0.88, 0.18, 3, -1)
    _turret(pen, 3.22, 0.14, 2, 1)
    _turret(pen, 2.6, 0.18, 3, 1)


def _cruiser(pen: Pen) -> None:
    _hull(pen, 3, 0.3, 1.15, DECK)
    _house(pen, 0.98, 1.85, 0.16, HULL)
    _funnel(pen, 1.2, 0.11)
    pen.box((1.46, -0.12), (1.62, 0.12), DECK, 0.03)
    pen.box((1.7, -0.12), (1.76, 0.12), NIGHT)
    _turret(pen, 0.68, 0.135, 2, -1)
    _turret(pen, 2.15, 0.135, 2, 1)


def _submarine(pen: Pen) -> None:
    for grow, colour in ((_OUTLINE, NIGHT), (0, DECK)):
        tail = [(0.16 - grow, 0.27 + grow), (0.3 + grow, 0.27 + grow), (0.55 + grow, 0)]
        pen.polygon(mirrored([(0.2 - grow, 0), *tail]), colour)
        pen.box((2.2 - grow, -0.35 - grow), (2.36 + grow, 0.35 + grow), colour, 0.05)
    for inset, colour in ((-_OUTLINE, NIGHT), (0, DECK), (0.04, TARMAC)):
        half, nose = 0.23 - inset, 2.9 - inset
        aft = curve((0.1 + 4 * inset, 0), ((0.6, half), (1.2, half)))
        pen.polygon(mirrored(aft + curve((2.45, half), ((nose, half), (nose, 0)))), colour)
    for hatch in range(4):
        for y in (-0.07, 0.07):
            pen.disc(0.88 + hatch * 0.17, y, 0.045, DECK)
    pen.box((1.58, -0.125), (2.2, 0.125), NIGHT, 0.12)
    pen.box((1.61, -0.095), (2.17, 0.095), HULL, 0.09)
    pen.disc(2.02, 0, 0.045, NIGHT)
    pen.disc(1.85, 0, 0.03, STEEL)
    pen.disc(2.58, 0, 0.05, DECK)


def _destroyer(pen: Pen) -> None:
    _hull(pen, 2, 0.25, 0.95, STEEL)
    pen.ring(0.38, 0, 0.135, GOLD, 0.035)
    pen.disc(0.38, 0, 0.04, GOLD)
    _house(pen, 0.63, 1.12, 0.125, HULL)
    _funnel(pen, 0.77, 0.085)
    pen.box((0.99, -0.09), (1.04, 0.09), NIGHT)
    _turret(pen, 1.34, 0.095, 1, 1)


def _patrol_boat(pen: Pen) -> None:
    _hull(pen, 1, 0.22, 0.58, ORANGE)
    _house(pen, 0.3, 0.56, 0.105, WHITE)
    pen.box((0.47, -0.08), (0.52, 0.08), NIGHT)
    pen.disc(0.69, 0, 0.04, TARMAC)


def _plain_ship(pen: Pen, length: int) -> None:
    """A ship of any length, for a class that has no drawing of its own."""
    _hull(pen, length, 0.28, min(1.1, 0.58 * length), DECK)
    _house(pen, 0.3 * length, 0.55 * length, 0.13, HULL)


_DRAWINGS: dict[ShipClass, Callable[[Pen], None]] = {
    CARRIER: _carrier,
    DREADNOUGHT: _dreadnought,
    CRUISER: _cruiser,
    SUBMARINE: _submarine,
    DESTROYER: _destroyer,
    PATROL_BOAT: _patrol_boat,
}
