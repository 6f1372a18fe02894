"""A finished game as an animated GIF, a frame for each shot."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL import GifImagePlugin, Image

from renderers.battle import draw_battle
from renderers.palette import Sprite, palette_bytes
from renderers.pictures import Picture, Side
from renderers.words import describe_view
from seabattle.engine import Chart, Outcome, View
from seabattle.language import ngettext

_OPENING_MS, _ENDING_MS = 1000, 4000
_SHOT_MS = {Outcome.MISS: 180, Outcome.HIT: 320, Outcome.SUNK: 700}
_UNCHANGED = 255  # An index that the shared palette leaves free.
_KEEP_FRAME = 1
_TRAILER = b";"


def replay_picture(view: View, sides: tuple[Side, Side], focus: int) -> Picture:
    """The game from its first shot to its last, laid out as `battle_picture` is.

    Frames are written one by one, each holding only what changed, by two helpers of Pillow's
    GIF plugin that are outside its stable interface. Its `save_all` would keep every frame in
    memory, which is 75 MB for the longest game.
    """
    parts: list[bytes] = []
    shown: Sprite | None = None
    for position in _positions(view):
        canvas = draw_battle(position, sides, focus)
        duration = _duration(position, view)
        if shown is None:
            frame = canvas.image()
            # A full palette, so that the file has an entry for the transparent index.
            frame.putpalette(palette_bytes().ljust(768, b"\0"))
            parts += GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0]
            parts += GifImagePlugin.getdata(frame, duration=duration, disposal=_KEEP_FRAME)
        else:
            parts += _changes(shown, canvas.pixels, duration)
        shown = canvas.pixels
    opening = ngettext(
        "A replay of {count} shot, which ends like this.",
        "A replay of {count} shots, which ends like this.",
        len(view.moves),
    )
    alt = describe_view(view, (sides[0].name, sides[1].name), focus, opening)
    return Picture(b"".join([*parts, _TRAILER]), "replay.gif", alt)


def _positions(view: View) -> Iterator[View]:
    charts = [Chart(view.rules, (), chart.fleet) for chart in view.charts]
    yield replace(view, charts=(charts[0], charts[1]), moves=())
    for played, (side, shot) in enumerate(view.moves, 1):
        charts[1 - side] = charts[1 - side].after(shot)
        yield replace(view, charts=(charts[0], charts[1]), moves=view.moves[:played])


def _duration(position: View, final: View) -> int:
    if len(position.moves) == len(final.moves):
        return _ENDING_MS
    return _SHOT_MS[position.moves[-1].shot.outcome] if position.moves else _OPENING_MS


def _changes(before: Sprite, after: Sprite, duration: int) -> list[bytes]:
    """One frame: the box round all that changed, transparent wherever nothing did."""
    changed = before != after
    # Every shot marks its square, so there is always a changed row and column.
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return GifImagePlugin.getdata(
        Image.fromarray(np.where(changed[box], after[box], np.uint8(_UNCHANGED))),
        (int(columns[0]), int(rows[0])),
        duration=duration,
        disposal=_KEEP_FRAME,
        transparency=_UNCHANGED,
    )
