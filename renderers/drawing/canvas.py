"""A picture held as indices into the shared palette: quick to paste on, and quick to encode."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from renderers.drawing.palette import Colour, Sprite, index_of, palette_bytes
from renderers.pictures import png


class Canvas:
    def __init__(self, backdrop: Sprite) -> None:
        self.pixels = backdrop.copy()

    def paste(
        self, sprite: Sprite, left: int, top: int, shape: NDArray[np.bool_] | None = None
    ) -> None:
        """Paste a sprite.

        With the mask `shape`, only those pixels are pasted, and it may overhang the right edge.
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
        return png(self.image())
