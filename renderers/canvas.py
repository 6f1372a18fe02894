"""A picture held as indices into the shared palette: quick to paste on, and quick to encode."""

import struct
import zlib

import numpy as np
from PIL import Image

from renderers.palette import Sprite, palette_bytes

MAX_TURN_BYTES = 30_000

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3
_QUICK, _THOROUGH = 3, 7


class Canvas:
    """Pixels laid out as PNG's scanlines, so that encoding is a single call to zlib.

    Pillow's own `paste` and `save` make a turn's picture about a fifth dearer.
    """

    def __init__(self, backdrop: Sprite) -> None:
        height, width = backdrop.shape
        # Each scanline starts with a zero, which means "not filtered".
        self._scanlines = np.zeros((height, width + 1), np.uint8)
        self.pixels = self._scanlines[:, 1:]
        self.pixels[:] = backdrop

    def paste(self, sprite: Sprite, left: int, top: int) -> None:
        height, width = sprite.shape
        self.pixels[top : top + height, left : left + width] = sprite

    def image(self) -> Image.Image:
        image = Image.fromarray(self.pixels)
        image.putpalette(palette_bytes())
        return image

    def png(self) -> bytes:
        """Encoded quickly, or thoroughly if the picture is so crowded that it would be too big."""
        data = self._encoded(_QUICK)
        return data if len(data) <= MAX_TURN_BYTES else self._encoded(_THOROUGH)

    def _encoded(self, effort: int) -> bytes:
        height, width = self.pixels.shape
        header = struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, _INDEXED_COLOUR)
        return (
            _SIGNATURE
            + _chunk(b"IHDR", header)
            + _chunk(b"PLTE", palette_bytes())
            + _chunk(b"IDAT", zlib.compress(self._scanlines.data, effort))
            + _chunk(b"IEND", b"")
        )


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
