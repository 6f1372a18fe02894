"""The podium for a month of dailies, or for an arena."""

from collections.abc import Sequence
from datetime import date
from random import Random
from typing import NamedTuple

from PIL import Image

from renderers.drawing import marks
from renderers.drawing.layout import BAND_HEIGHT, WIDTH, draw_card, overlay_centred, titled_image
from renderers.drawing.lettering import can_draw, cut_short, write
from renderers.drawing.marks import mark_sprite
from renderers.drawing.palette import DEEP, GOLD, HULL, NIGHT, PALE, SEA, WHITE, blend
from renderers.drawing.ships import ship_sprite
from renderers.pictures import Picture, png
from renderers.words import alt_text
from seabattle.engine import CLASSIC
from seabattle.language import _, month_name, ngettext

STEPS = 3

_HEIGHT, _SEA_TOP = 470, 396
_STEP_WIDTH, _NAME_ROOM, _SMALLEST_NAME = 216, 212, 24
_MIDDLES = (WIDTH // 2, WIDTH // 2 - 228, WIDTH // 2 + 228)
_BRONZE = (216, 140, 84)
_METALS = {1: GOLD, 2: HULL, 3: _BRONZE}
_TOPS = {1: 196, 2: 244, 3: 280}
_SHIP_CELL = 40


class Step(NamedTuple):
    place: int
    """1, 2 or 3, which sets the step's height. Members who are level share a place."""
    name: str
    points: int


def podium_picture(month: date, steps: Sequence[Step]) -> Picture:
    """Draw a month's podium for one to three members, given best first."""
    return titled_podium(month_name(month), steps, month.toordinal())


def titled_podium(title: str, steps: Sequence[Step], seed: int) -> Picture:
    """Draw a podium under any title. `seed` shapes its waves."""
    image = titled_image(_("SEA BATTLE CHAMPIONS"), GOLD, _HEIGHT, room=400)
    write(image, (WIDTH - 12, BAND_HEIGHT / 2), title.upper(), 28, NIGHT, "r", bold=True, room=270)
    for number, (middle, step) in enumerate(zip(_MIDDLES, steps, strict=False), 1):
        name = step.name if can_draw(step.name) else _("Player {number}", number=number)
        _draw_step(image, middle, step, name)
    _draw_sea(image, Random(seed))
    for middle, kind, _step in zip(_MIDDLES, CLASSIC.ships, steps, strict=False):
        overlay_centred(image, ship_sprite(kind, _SHIP_CELL), (middle, (_SEA_TOP + _HEIGHT) // 2))
    places = (
        ngettext(
            "Place {place}: {name}, with {count} point.",
            "Place {place}: {name}, with {count} points.",
            step.points,
            place=step.place,
            name=step.name,
        )
        for step in steps
    )
    opening = _("{month}: the winners' podium.", month=title)
    return Picture(png(image), "podium.png", alt_text([opening, *places]))


def _draw_step(image: Image.Image, middle: int, step: Step, name: str) -> None:
    top, metal, half = _TOPS[step.place], _METALS[step.place], _STEP_WIDTH // 2
    draw_card(image, (middle - half, top, middle + half, _HEIGHT), metal, radius=12)
    write(image, (middle, top + 42), str(step.place), 64, NIGHT, "m", bold=True)
    points = ngettext("{count} point", "{count} points", step.points)
    write(image, (middle, top + 92), points, 30, NIGHT, "m", room=_STEP_WIDTH - 16)
    shown = cut_short(name, _SMALLEST_NAME, _NAME_ROOM, bold=True)
    colour = WHITE if step.place == 1 else PALE
    write(image, (middle, top - 30), shown, 40, colour, "m", bold=True, room=_NAME_ROOM)
    if step.place == 1:
        overlay_centred(image, mark_sprite(marks.crown, 96), (middle, top - 100))


def _draw_sea(image: Image.Image, rng: Random) -> None:
    for y in range(_SEA_TOP, _HEIGHT):
        image.paste(blend(SEA, DEEP, (y - _SEA_TOP) / (_HEIGHT - _SEA_TOP)), (0, y, WIDTH, y + 1))
    for x in range(0, WIDTH, 48):
        at = x + rng.randrange(30), rng.randrange(_SEA_TOP + 10, _HEIGHT - 6)
        overlay_centred(image, mark_sprite(marks.ripple, 56), at)
