"""The colours, the palette that all sprites share, and functions that apply a palette.

Encoding is most of a picture's cost, and a picture that is already indexed encodes many times
faster than an RGB one. Sprites keep their smooth edges because the palette also holds the
blends between each pair of colours that meet.
"""

from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colour = tuple[int, int, int]
Sprite = NDArray[np.uint8]
"""Rows of indices into the shared palette."""
PaletteSpec = tuple[tuple[Colour, tuple[Colour, ...], int], ...]
"""A palette. Each entry is a colour, the colours drawn next to it, and the shades between."""

# Channels are multiples of four, the precision to which Pillow matches colours to a palette.
NIGHT = (8, 16, 28)
PANEL = (16, 32, 52)
RAISED = (32, 52, 80)
MUTED = (132, 156, 184)
PALE = (200, 216, 232)
WHITE = (248, 252, 252)
BLUE = (92, 180, 252)
ORANGE = (252, 156, 52)
GOLD = (252, 216, 80)
MINT = (88, 220, 176)
PINK = (252, 124, 188)
VIOLET = (124, 76, 188)

SHALLOWS = (32, 140, 196)
SEA = (24, 104, 176)
RIPPLE = (76, 160, 216)
DEEP = (16, 52, 92)
WAKE = (72, 116, 164)
FOAM = (164, 216, 248)

RED = (236, 72, 40)
EMBER = (252, 108, 60)
SLICK = (60, 20, 28)
CHAR = (28, 16, 20)
RUST = (176, 100, 84)

HULL = (220, 228, 236)
DECK = (148, 164, 180)
STEEL = (92, 108, 128)
TARMAC = (56, 68, 84)
TEAK = (208, 176, 124)

ACCENTS = (BLUE, ORANGE)
"""The colours of sides 0 and 1."""

SHARED: PaletteSpec = (
    (PANEL, (PALE,), 5),
    (NIGHT, (BLUE, ORANGE, GOLD), 5),
    (PANEL, (MUTED, GOLD, BLUE, ORANGE), 3),
    (RAISED, (WHITE, GOLD), 3),
    (SEA, (NIGHT, HULL), 3),
    (SHALLOWS, (SEA,), 8),
    (SEA, (RIPPLE, GOLD), 1),
    (DEEP, (WAKE, EMBER), 3),
    (DEEP, (FOAM, GOLD), 1),
    (RED, (GOLD, SLICK, WHITE), 2),
    (EMBER, (GOLD,), 1),
    (WHITE, (GOLD, TARMAC), 1),
    (CHAR, (RUST, EMBER), 3),
    (PANEL, (RUST,), 3),
    (HULL, (DECK, STEEL), 1),
    (TEAK, (HULL, TARMAC), 1),
    (PINK, (VIOLET,), 1),
    (MINT, (RAISED,), 1),
)


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def indexed(image: Image.Image) -> Sprite:
    """The image in the nearest colours of the shared palette."""
    return np.asarray(in_palette(image.convert("RGB"), SHARED))


@cache
def index_of(colour: Colour) -> int:
    return int(indexed(Image.new("RGB", (1, 1), colour))[0, 0])


def in_palette(image: Image.Image, spec: PaletteSpec) -> Image.Image:
    """An RGB image in the nearest colours of a palette, which may have up to 256."""
    return image.quantize(palette=_palette_image(spec), dither=Image.Dither.NONE)


def flattened(sprite: Image.Image, background: Colour) -> Sprite:
    """Put a transparent sprite on a background colour, and convert it to the shared palette."""
    return indexed(Image.alpha_composite(Image.new("RGBA", sprite.size, background), sprite))


@cache
def palette_bytes() -> bytes:
    return _as_bytes(SHARED)


def _as_bytes(spec: PaletteSpec) -> bytes:
    colours = dict.fromkeys(
        blend(colour, other, step / (shades + 1))
        for colour, others, shades in spec
        for other in others
        for step in range(shades + 2)
    )
    return bytes(chain.from_iterable(colours))


@cache
def _palette_image(spec: PaletteSpec) -> Image.Image:
    holder = Image.new("P", (1, 1))
    holder.putpalette(_as_bytes(spec))
    return holder
