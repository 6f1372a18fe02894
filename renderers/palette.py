"""Every colour, and the one palette that all of a turn's sprites share.

Encoding is most of a picture's cost, and a picture that is already indexed encodes many times
faster than an RGB one. Sprites keep their smooth edges because the palette also holds the
blends between each pair of colours that meet.
"""

from functools import cache
from itertools import chain

from PIL import Image

Colour = tuple[int, int, int]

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

SEA = (28, 104, 164)
RIPPLE = (56, 132, 188)
DEEP = (20, 68, 116)
FOAM = (164, 216, 248)

RED = (208, 48, 36)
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

# Each entry is a colour, the colours it meets, and the number of shades between them.
_MEETINGS = (
    (PANEL, (PALE, MUTED, RUST, GOLD), 5),
    (NIGHT, (BLUE, ORANGE, GOLD), 5),
    (PANEL, (BLUE, ORANGE, EMBER, MINT, RAISED), 3),
    (SEA, (NIGHT, HULL, GOLD), 4),
    (SEA, (RIPPLE, DEEP), 2),
    (DEEP, (FOAM, WHITE, GOLD, RIPPLE), 3),
    (RED, (GOLD, SLICK, HULL, NIGHT), 4),
    (WHITE, (GOLD, ORANGE, TARMAC), 3),
    (CHAR, (RUST, EMBER), 5),
    (SLICK, (RUST, GOLD, CHAR), 2),
    (HULL, (NIGHT, DECK, STEEL), 3),
    (TEAK, (HULL, TARMAC), 3),
    (TARMAC, (GOLD, DECK, NIGHT), 2),
)


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def indexed(image: Image.Image) -> Image.Image:
    """The image in the shared palette, ready to be pasted onto any other in that palette."""
    return image.convert("RGB").quantize(palette=_palette(), dither=Image.Dither.NONE)


def flattened(sprite: Image.Image, background: Colour) -> Image.Image:
    """A transparent sprite on the colour it will be seen against, in the shared palette."""
    return indexed(Image.alpha_composite(Image.new("RGBA", sprite.size, background), sprite))


@cache
def _palette() -> Image.Image:
    colours = dict.fromkeys(
        blend(colour, other, step / (shades + 1))
        for colour, others, shades in _MEETINGS
        for other in others
        for step in range(shades + 2)
    )
    holder = Image.new("P", (1, 1))
    holder.putpalette(bytes(chain.from_iterable(colours)))
    return holder
