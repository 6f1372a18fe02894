"""A picture held as indices into the shared palette: quick to paste on, and quick to encode."""

import struct

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image

from renderers.palette import Colour, Sprite, index_of, palette_bytes
from renderers.pictures import png

MAX_TURN_BYTES = 36_000
"""The most bytes that a turn's picture takes, even with the most crowded board."""


class Canvas:
    def __init__(self, backdrop: Sprite) -> None:
        self.pixels = backdrop.copy()
        self.tiles: dict[tuple[int, int], object] = {}
        """What each square shows, by its corner, so that it is not pasted twice."""

    def paste(
        self, sprite: Sprite, left: int, top: int, shape: NDArray[np.bool_] | None = None
    ) -> None:
        """Paste a sprite.

        With `shape`, only those pixels are, and it may overhang the right edge.
        """
        height, width = sprite.shape
        if shape is None:
            self.pixels[top : top + height, left : left + width] = sprite
        else:
            under = self.pixels[top : top + height, left : left + width]
            seen = np.s_[: under.shape[0], : under.shape[1]]
            np.copyto(under, sprite[seen], where=shape[seen])

    def fill(self, box: tuple[int, int, int, int], colour: Colour) -> None:
        left, top, right, bottom = box
        self.pixels[top:bottom, left:right] = index_of(colour)

    def image(self) -> Image.Image:
        image = Image.fromarray(self.pixels)
        image.putpalette(palette_bytes())
        return image

    def png(self) -> bytes:
        """Encode the canvas with ISA-L, in a tenth of Pillow's time, since every shot needs it."""
        height, width = self.pixels.shape
        rows = np.zeros((height, 1 + width), np.uint8)  # A row's first byte says "no filter".
        rows[:, 1:] = self.pixels
        chunks = (
            b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),  # 8 bits, in a palette
            b"PLTE" + palette_bytes(),
            b"IDAT" + isal_zlib.compress(rows.data, 2),
            b"IEND",
        )
        data = b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
            for chunk in chunks
        )
        return data if len(data) <= MAX_TURN_BYTES else png(self.image())  # Pillow packs tighter.
