"""A member's dailies, a week to a row: a month for the archive, and a few weeks for a profile."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from PIL import Image

from renderers.drawing.layout import BAND_HEIGHT, WIDTH, draw_card, titled_image, write_note
from renderers.drawing.lettering import write
from renderers.drawing.palette import (
    BLUE,
    GOLD,
    MINT,
    MUTED,
    NIGHT,
    ORANGE,
    PALE,
    PANEL,
    RAISED,
    blend,
)
from renderers.pictures import Picture, png
from renderers.words import alt_text
from seabattle.engine import RuleSet
from seabattle.language import _, month_name, ngettext, weekday_name

HEADER_HEIGHT = 32
_MARGIN, _GAP = 13, 6
_STEP = (WIDTH - 2 * _MARGIN + _GAP) // 7
_ROW_HEIGHT, _KEY_HEIGHT = 74, 46
_COLOURS = {RuleSet.CLASSIC: BLUE, RuleSet.SONAR: MINT}


class DayCell(NamedTuple):
    date: date
    rule_set: RuleSet
    shots: int | None
    is_ranked: bool
    """Whether it was played on the day. A result from the archive is drawn hollow."""
    made_par: bool


def calendar_picture(days: Sequence[DayCell]) -> Picture:
    """Draw one month, from its first day."""
    month, top = month_name(days[0].date), BAND_HEIGHT + 6
    weeks = (days[0].date.weekday() + len(days) + 6) // 7
    bottom = top + HEADER_HEIGHT + weeks * _ROW_HEIGHT
    image = titled_image(month.upper(), ORANGE, bottom + _KEY_HEIGHT, room=440)
    write_note(image, _("Archive").upper())
    draw_weeks(image, days, top, _ROW_HEIGHT)
    draw_key(image, bottom + _KEY_HEIGHT // 2 - _GAP // 2)
    return Picture(png(image), "calendar.png", alt_text([f"{month}.", describe_days(days)]))


def describe_days(days: Sequence[DayCell]) -> str:
    played = sum(day.shots is not None for day in days)
    return ngettext(
        "{played} of {count} daily finished.",
        "{played} of {count} dailies finished.",
        len(days),
        played=played,
    )


def draw_weeks(image: Image.Image, days: Sequence[DayCell], top: int, row_height: int) -> None:
    """Draw consecutive days under the names of the weekdays, each with its shots."""
    for weekday in range(7):
        middle = _MARGIN + weekday * _STEP + (_STEP - _GAP) // 2
        name = weekday_name(weekday, short=True)
        write(image, (middle, top + HEADER_HEIGHT // 2), name, 21, MUTED, "m", room=_STEP)
    for place, day in enumerate(days, days[0].date.weekday()):
        left, upper = _MARGIN + place % 7 * _STEP, top + HEADER_HEIGHT + place // 7 * row_height
        _draw_day(image, (left, upper, left + _STEP - _GAP, upper + row_height - _GAP), day)


def draw_key(image: Image.Image, middle: int) -> None:
    """Say what the colours mean, in one line."""
    key = [*((one.label, colour) for one, colour in _COLOURS.items()), (_("Par or better"), GOLD)]
    for place, (meaning, colour) in enumerate(key):
        left = _MARGIN + place * 2 * _STEP
        draw_card(image, (left, middle - 10, left + 20, middle + 10), colour, radius=5)
        write(image, (left + 28, middle), meaning, 22, PALE, room=250 if colour == GOLD else 165)


def _draw_day(image: Image.Image, box: tuple[int, int, int, int], day: DayCell) -> None:
    left, top, right, bottom = box
    colour = _COLOURS[day.rule_set]
    if day.shots is None:
        draw_card(image, box, blend(PANEL, colour, 0.16) if colour == MINT else RAISED)
    else:
        draw_card(image, box, colour if day.is_ranked else PANEL, colour)
        ink = NIGHT if day.is_ranked else colour
        at = (left + right) / 2 + 10, (top + bottom) / 2 + 2
        write(image, at, str(day.shots), 34, ink, "m", bold=True)
    if day.made_par:
        draw_card(image, (right - 17, top - 3, right + 3, top + 17), GOLD, PANEL, radius=10)
    is_filled = day.shots is not None and day.is_ranked
    write(image, (left + 7, top + 14), str(day.date.day), 18, NIGHT if is_filled else PALE)
