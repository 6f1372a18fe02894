"""A finished game as an animated GIF, a frame for each shot."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import zip_longest

import numpy as np
from PIL import GifImagePlugin, Image

from renderers.battle import draw_battle
from renderers.palette import Sprite, palette_bytes
from renderers.pictures import Picture, Side
from renderers.words import describe_view
from seabattle.engine import Chart, Move, Outcome, View
from seabattle.language import ngettext

_OPENING_MS, _ENDING_MS = 1000, 4000
_SHOT_MS = {Outcome.MISS: 180, Outcome.HIT: 320, Outcome.SUNK: 700}
_UNCHANGED = 255  # An index that the shared palette leaves free, with every bit set.
_KEEP_FRAME = 1
_TRAILER = b";"

# Below and to the right of this pixel lies the small grid's card, and nothing else.
_SMALL_GRID_CORNER = (496, 200)


def replay_picture(
    view: View, sides: tuple[Side, Side], focus: int, checkpoint: Callable[[], None] = lambda: None
) -> Picture:
    """The game from its first shot to its last, laid out as `battle_picture` is.

    Frames are written one by one, each holding only what changed, by two helpers of Pillow's
    GIF plugin that are outside its stable interface. Its `save_all` would keep every frame in
    memory, which is 75 MB for the longest game. `checkpoint` is called between frames.
    """
    blank = tuple(Chart(view.rules, (), chart.fleet) for chart in view.charts)
    start = replace(view, charts=(blank[0], blank[1]), moves=())
    canvas = draw_battle(start, sides, focus)
    frame = canvas.image()
    # A full palette, so that the file has an entry for the transparent index.
    frame.putpalette(palette_bytes().ljust(768, b"\0"))
    parts: list[bytes] = GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0]
    duration = _OPENING_MS if view.moves else _ENDING_MS
    parts += GifImagePlugin.getdata(frame, duration=duration, disposal=_KEEP_FRAME)

    # A shot changes only the waters that it falls in, so one drawing serves a shot by each side.
    frames: dict[int, list[bytes]] = {}
    before, small_side = canvas.pixels, 1 if view.is_hunt else focus
    for numbers, position in _rounds(start, view):
        checkpoint()
        canvas = draw_battle(position, sides, focus, earlier=canvas)
        after = canvas.pixels
        if (number := numbers[small_side]) is not None:
            frames[number] = _changes(before, after, _duration(view, number), _SMALL_GRID_CORNER)
            small = np.s_[_SMALL_GRID_CORNER[1] :, _SMALL_GRID_CORNER[0] :]
            before[small] = after[small]
        if (number := numbers[1 - small_side]) is not None:
            frames[number] = _changes(before, after, _duration(view, number), (0, 0))
        before = after
    parts += (part for number in sorted(frames) for part in frames[number])
    opening = ngettext(
        "A replay of {count} shot, which ends like this.",
        "A replay of {count} shots, which ends like this.",
        len(view.moves),
    )
    alt = describe_view(view, (sides[0].name, sides[1].name), focus, opening)
    return Picture(b"".join([*parts, _TRAILER]), "replay.gif", alt)


def _rounds(start: View, final: View) -> Iterator[tuple[tuple[int | None, ...], View]]:
    """Each side's first shot, then each side's second, and so on, until both have run out.

    Gives the two shots' numbers in the game, and a view with each grid as its shot left it.
    """
    by_side = [[at for at, move in enumerate(final.moves) if move.side == side] for side in (0, 1)]
    charts, volleys = list(start.charts), [tuple[Move, ...](), tuple[Move, ...]()]
    for numbers in zip_longest(*by_side):
        for side, number in enumerate(numbers):
            if number is not None:
                charts[1 - side] = charts[1 - side].after(final.moves[number].shot)
                so_far = replace(final, moves=final.moves[: number + 1])
                volleys[side] = tuple(Move(side, shot) for shot in so_far.latest_volley(side))
        yield numbers, replace(start, charts=(charts[0], charts[1]), moves=volleys[0] + volleys[1])


def _duration(view: View, number: int) -> int:
    is_last = number == len(view.moves) - 1
    return _ENDING_MS if is_last else _SHOT_MS[view.moves[number].shot.outcome]


def _changes(before: Sprite, after: Sprite, duration: int, corner: tuple[int, int]) -> list[bytes]:
    """Encode one frame: the box round all that changed, transparent wherever nothing did.

    Only what lies below and to the right of `corner` is looked at.
    """
    before, after = (pixels[corner[1] :, corner[0] :] for pixels in (before, after))
    # Comparing eight pixels at a time is quicker, and makes the box hardly any wider.
    changed = before.view(np.uint64) != after.view(np.uint64)
    # Every shot marks its square, so there is always a changed row and column.
    rows, columns = np.divmod(np.flatnonzero(changed), changed.shape[1])
    left, top = 8 * int(columns.min()), int(rows[0])
    box = np.s_[top : rows[-1] + 1, left : 8 * (columns.max() + 1)]
    pixels = (before[box] == after[box]).view(np.uint8)
    pixels *= _UNCHANGED
    pixels |= after[box]
    return GifImagePlugin.getdata(
        Image.fromarray(pixels),
        (corner[0] + left, corner[1] + top),
        duration=duration,
        disposal=_KEEP_FRAME,
        transparency=_UNCHANGED,
    )
