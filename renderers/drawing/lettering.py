"""Text in the bundled font, Roboto Condensed, which has Latin, Cyrillic and Greek letters."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from renderers.drawing.palette import Colour, Sprite, indexed
from renderers.drawing.pen import Point

_SMALLEST = 12
_CAPITAL_HEIGHT = 0.7
_ACCENT_ROOM = 6


def write(
    image: Image.Image,
    at: Point,
    text: str,
    size: int,
    colour: Colour,
    align: str = "l",
    *,
    bold: bool = False,
    room: int | None = None,
) -> None:
    """Write on an RGB image, with capitals centred on the height of `at`.

    `align` is "l", "m" or "r". The text shrinks until it is no wider than `room`.
    """
    size = fitting_size(text, size, room, bold=bold)
    mask, left, top = _lettering(text, size, bold, align)
    baseline = round(at[1] + size * _CAPITAL_HEIGHT / 2)
    image.paste(colour, (round(at[0]) + left, baseline + top), mask)


def fitting_size(text: str, size: int, room: int | None, *, bold: bool = False) -> int:
    while room is not None and size > _SMALLEST and text_width(text, size, bold=bold) > room:
        size -= 1
    return size


def cut_short(text: str, size: int, room: int, *, bold: bool = False) -> str:
    """Cut text short with "…" to fit the room, where shrinking would make it unreadable."""
    while text_width(text, size, bold=bold) > room:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text


@lru_cache(maxsize=1024)
def can_draw(text: str) -> bool:
    """True if the font has every character. It draws a missing one as a box."""
    font = _font(_SMALLEST, False)
    box = bytes(font.getmask("\U0010ffff"))
    return all(char == " " or bytes(font.getmask(char)) != box for char in text)


@lru_cache(maxsize=1024)
def text_width(text: str, size: int, *, bold: bool = False) -> int:
    return ceil(_font(size, bold).getlength(text))


@lru_cache(maxsize=1024)
def label(
    text: str, size: int, colour: Colour, background: Colour, room: int | None = None
) -> Sprite:
    """Bold capitals or figures as a sprite in the shared palette, with space for accents."""
    width = text_width(text, fitting_size(text, size, room, bold=True), bold=True)
    image = Image.new("RGB", (width + 2, size + _ACCENT_ROOM), background)
    write(image, (1, image.height / 2), text, size, colour, bold=True, room=room)
    return indexed(image)


# Setting text costs many times more than pasting it, and most of it recurs.
@lru_cache(maxsize=1024)
def _lettering(text: str, size: int, bold: bool, align: str) -> tuple[Image.Image, int, int]:
    """Return the text as a mask, and the mask's offset from the anchor point."""
    font, anchor = _font(size, bold), f"{align}s"
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor)
    return mask, left, top


@lru_cache(maxsize=48)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    weight = "Bold" if bold else "Medium"
    file = files("renderers") / "fonts" / f"RobotoCondensed-{weight}.ttf"
    # The basic layout is in every build of Pillow, so text is set alike on every host.
    return ImageFont.truetype(
        BytesIO(file.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC
    )
