"""A finished picture, and how it is encoded."""

import struct
import zlib
from dataclasses import dataclass, field
from io import BytesIO
from typing import NamedTuple

import numpy as np
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_RGB = bytes([8, 2, 0, 0, 0])


@dataclass(frozen=True)
class Picture:
    """A file to attach. `alt` says in at most 1,024 characters what it shows."""

    data: bytes = field(repr=False)
    filename: str
    alt: str


class Side(NamedTuple):
    """What to call one side's fleet.

    `caption` is drawn, so it is short: "YOUR FLEET". `name` is only ever used in
    words, so it may hold a player's name in any script: "Ann's fleet".
    """

    caption: str
    name: str


def png(image: Image.Image) -> bytes:
    """Zlib's level 3 takes about half the time of the default, for a file not much bigger."""
    if image.mode == "RGB":
        return _unfiltered_png(image)
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _unfiltered_png(image: Image.Image) -> bytes:
    """Pillow always tries PNG's filters on each row of an RGB picture.

    On flat colours that takes most of the time, and makes the file bigger.
    """
    # Each row starts with the number of its filter, where 0 is none.
    rows = np.zeros((image.height, 1 + 3 * image.width), np.uint8)
    rows[:, 1:] = np.asarray(image).reshape(image.height, -1)
    chunks = (
        b"IHDR" + struct.pack(">II", *image.size) + _EIGHT_BIT_RGB,
        b"IDAT" + zlib.compress(rows.data, 3),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
