"""The page's files, ready to send: those in `static`, and sprites drawn by `renderers`."""

import gzip
import hashlib
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from renderers.drawing import marks
from renderers.drawing.faces import face_sprite
from renderers.drawing.ships import ship_sprite
from renderers.drawing.water import glints
from renderers.pictures import png
from seabattle.engine import Level, RuleSet, rules_for

from .scenes import sprite_name

STATIC = Path(__file__).with_name("static")

_CELL = 96
"""A sprite's pixels for each square: enough for a phone that has three to a point."""
_MARKS = (
    *(marks.miss, marks.splash, marks.cross, marks.glow, marks.fire, marks.ripple),
    *(marks.aim, marks.warning, marks.sight, marks.frame),
)
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".png": "image/png",
    ".woff2": "font/woff2",
}


class Asset(NamedTuple):
    content_type: str
    body: bytes
    gzipped: bytes | None


class Assets(NamedTuple):
    build: str
    """A hash of every file. It is in their addresses, so a browser may keep them for good."""
    files: dict[str, Asset]
    html: str
    """A `string.Template`."""


@cache
def load_assets() -> Assets:
    paths = (path for path in STATIC.rglob("*") if path.suffix in _TYPES)
    bodies = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
    del bodies["types.js"]  # Only the type checker reads it.
    bodies |= dict(_sprites())
    index = (STATIC / "index.html").read_text(encoding="utf-8")
    build = hashlib.sha256(repr((index, sorted(bodies.items()))).encode()).hexdigest()[:12]
    files = {}
    for name, body in bodies.items():
        kind = _TYPES[Path(name).suffix]
        files[name] = Asset(kind, body, gzip.compress(body) if kind.startswith("text") else None)
    # Named up front, the scripts come in one round trip, and not one for each level of imports.
    scripts = (name for name in sorted(files) if name.endswith(".js"))
    preloads = "".join(f'<link rel="modulepreload" href="static/{name}">' for name in scripts)
    index = index.replace("</head>", f"{preloads}</head>")
    index = index.replace('"static/', f'"${{base}}static/{build}/')
    return Assets(build, files, index)


def _sprites() -> Iterator[tuple[str, bytes]]:
    for kind in {kind for rule_set in RuleSet for kind in rules_for(rule_set).ships}:
        yield f"{sprite_name(kind)}.png", _png(ship_sprite(kind, _CELL))
        yield f"{sprite_name(kind)}-sunk.png", _png(ship_sprite(kind, _CELL, sunk=True))
    for level in Level:
        yield f"face-{level}.png", _png(face_sprite(level, 2 * _CELL))
    for mark in _MARKS:
        yield f"{mark.__name__}.png", _png(marks.mark_sprite(mark, _CELL))
    yield "crown.png", _png(marks.mark_sprite(marks.crown, 3 * _CELL))
    yield "glints.png", png(glints(3 * _CELL))


def _png(sprite: Image.Image) -> bytes:
    sprite.quantize(96).save(file := BytesIO(), "PNG", optimize=True)
    return file.getvalue()
