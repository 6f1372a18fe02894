"""The web app manifest and its icons, with which the page can be added to a home screen."""

from functools import cache

from PIL import Image

from renderers.drawing import marks
from renderers.drawing.palette import NIGHT, SEA, blend
from renderers.drawing.ships import ship_sprite
from renderers.pictures import png
from seabattle.engine import CLASSIC
from seabattle.language import _

from .scenes import Json

ICON_SIZES = (180, 192, 512)
"""An iPhone uses the first. Android asks for the other two."""


def manifest() -> Json:
    """Return the manifest, with relative addresses so that it works under any path."""
    night = "#{:02x}{:02x}{:02x}".format(*NIGHT)
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": one}
        for size in ICON_SIZES[1:]
        for one in ("any", "maskable")
    ]
    return {
        "name": _("Sea Battle"),
        "short_name": _("Sea Battle"),
        "start_url": ".",
        "display": "standalone",
        "background_color": night,
        "theme_color": night,
        "icons": icons,
    }


@cache
def icon(size: int) -> bytes:
    """A burning cruiser, kept to the middle, since a phone may cut the icon to a circle."""
    cell = size // 4
    shade = Image.radial_gradient("L").resize((size, size))
    image = Image.new("RGBA", (size, size), SEA)
    image.paste(blend(SEA, NIGHT, 0.8), mask=shade)
    ship = ship_sprite(CLASSIC.ships[2], cell).rotate(35, Image.Resampling.BICUBIC, expand=True)
    fire = marks.mark_sprite(marks.fire, cell * 3 // 2)
    for sprite, rise in ((ship, 0), (fire, cell // 3)):
        corner = (size - sprite.width) // 2, (size - sprite.height) // 2 - rise
        image.alpha_composite(sprite, corner)
    return png(image.convert("RGB").quantize())
