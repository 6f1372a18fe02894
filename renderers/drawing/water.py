"""The light on the sea's surface, as a tile that the touch board repeats and moves."""

import numpy as np
from PIL import Image

from renderers.drawing.palette import FOAM

_SHADES = 12


def glints(size: int) -> Image.Image:
    """A transparent tile of wavy lines. Each wave fits a whole number of times, so it repeats."""
    y, x = np.mgrid[:size, :size] * 2 * np.pi / size
    swell = 2 * y + 0.55 * np.sin(2 * x + y) + 0.3 * np.sin(3 * x - 2 * y + 1)
    crests = (1 - np.abs(np.sin(swell))) ** 3
    patches = np.clip(0.35 + 0.65 * np.sin(2 * x - y + 2) * np.sin(x + 3 * y), 0, 1)
    image = Image.fromarray(np.rint(crests * patches * (_SHADES - 1)).astype(np.uint8))
    alphas = np.linspace(0, 255, _SHADES).astype(int)
    image.putpalette(bytes(part for alpha in alphas for part in (*FOAM, alpha)), "RGBA")
    return image
