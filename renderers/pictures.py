"""A finished picture, and how it is encoded."""

from dataclasses import dataclass, field
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from seabattle.engine import Level


@dataclass(frozen=True)
class Picture:
    """A file to attach. `alt` says in at most 1,024 characters what it shows."""

    data: bytes = field(repr=False)
    filename: str
    alt: str


class Side(NamedTuple):
    """What to call one side's fleet.

    `caption` is drawn, so the font must have its letters: "YOUR FLEET". `name` appears only in
    text, so it may hold a player's name in any script: "Ann's fleet".
    """

    caption: str
    name: str
    face: Level | None = None
    """The level whose portrait goes beside the caption, if the computer plays this side."""


def png(image: Image.Image) -> bytes:
    """Encode a PNG at zlib's level 2: about half the default's time, for a file not much bigger."""
    file = BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()
