"""A picture held as indices into the shared palette: quick to paste on, and quick to encode."""

from PIL import Image

from renderers.palette import Sprite, palette_bytes
from renderers.pictures import png

MAX_TURN_BYTES = 36_000
"""The most bytes that a turn's picture takes, even with the most crowded board."""


class Canvas:
    def __init__(self, backdrop: Sprite) -> None:
        self.pixels = backdrop.copy()
        self.tiles: dict[tuple[int, int], object] = {}
        """What each square shows, by its corner, so that it is not pasted twice."""

    def paste(self, sprite: Sprite, left: int, top: int) -> None:
        height, width = sprite.shape
        self.pixels[top : top + height, left : left + width] = sprite

    def image(self) -> Image.Image:
        image = Image.fromarray(self.pixels)
        image.putpalette(palette_bytes())
        return image

    def png(self) -> bytes:
        return png(self.image())
