"""A finished game as an animated GIF, a frame for each shot."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from io import BytesIO

from PIL import Image

from renderers.boards.battle import draw_battle
from renderers.pictures import Picture, Side
from renderers.words import describe_view
from seabattle.engine import Outcome, View
from seabattle.language import ngettext

_OPENING_MS, _ENDING_MS = 1000, 4000
_SHOT_MS = {Outcome.MISS: 180, Outcome.HIT: 320, Outcome.SUNK: 700}


def replay_picture(
    view: View, sides: tuple[Side, Side], focus: int, checkpoint: Callable[[], None] = lambda: None
) -> Picture:
    """The game from its first shot to its last, laid out as `battle_picture` is.

    Pillow holds every frame until it has the last, which is 75 MB for the longest game, so make a
    replay only when a member asks for it. `checkpoint` is called between frames.
    """

    def draw_frames() -> Iterator[Image.Image]:
        for position in _positions(view):
            checkpoint()
            yield draw_battle(position, sides, focus).image()

    durations = [_OPENING_MS, *(_SHOT_MS[move.shot.outcome] for move in view.moves)]
    durations[-1] = _ENDING_MS
    frames, file = draw_frames(), BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
    opening = ngettext(
        "A replay of {count} shot, which ends like this.",
        "A replay of {count} shots, which ends like this.",
        len(view.moves),
    )
    alt = describe_view(view, (sides[0].name, sides[1].name), focus, opening)
    return Picture(file.getvalue(), "replay.gif", alt)


def _positions(final: View) -> Iterator[View]:
    """Yield the view before the first shot, and after each one."""
    charts = [replace(chart, shots=()) for chart in final.charts]
    yield replace(final, charts=(charts[0], charts[1]), moves=())
    for played, move in enumerate(final.moves, 1):
        charts[1 - move.side] = charts[1 - move.side].after(move.shot)
        yield replace(final, charts=(charts[0], charts[1]), moves=final.moves[:played])
