"""A member's profile card: their rank, their medals and their latest dailies."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from renderers.cards.calendar import HEADER_HEIGHT, DayCell, describe_days, draw_key, draw_weeks
from renderers.drawing.layout import WIDTH, draw_card, overlay, overlay_centred
from renderers.drawing.lettering import can_draw, cut_short, write
from renderers.drawing.medals import medal_sprite, rank_sprite
from renderers.drawing.palette import DEEP, GOLD, NIGHT, PALE, PANEL, SEA, WHITE, blend
from renderers.pictures import Picture, png
from renderers.words import alt_text
from seabattle.language import _

_BANNER_HEIGHT, _TEXT_LEFT, _TEXT_RIGHT = 156, 190, WIDTH - 22
_MEDALS_IN_A_ROW, _MEDAL_SIZE, _MEDAL_ROW_HEIGHT = 7, 72, 78
_DAY_HEIGHT, _KEY_HEIGHT = 54, 38


class MedalShown(NamedTuple):
    emblem: str
    title: str
    is_earned: bool


class ProfileCard(NamedTuple):
    name: str
    rank_number: int
    rank: str
    progress: float
    """How far the member is towards the next rank, from 0 to 1."""
    progress_text: str
    medals: Sequence[MedalShown]
    days: Sequence[DayCell]


def profile_picture(card: ProfileCard) -> Picture:
    medal_rows, weeks = -(-len(card.medals) // _MEDALS_IN_A_ROW), -(-len(card.days) // 7)
    days_top = _BANNER_HEIGHT + 12 + medal_rows * _MEDAL_ROW_HEIGHT
    key_top = days_top + HEADER_HEIGHT + weeks * _DAY_HEIGHT
    image = Image.new("RGB", (WIDTH, key_top + _KEY_HEIGHT), PANEL)
    _draw_banner(image, card)
    for place, medal in enumerate(card.medals):
        row, column = divmod(place, _MEDALS_IN_A_ROW)
        middle = 60 + 100 * column, _BANNER_HEIGHT + 50 + row * _MEDAL_ROW_HEIGHT
        overlay_centred(image, medal_sprite(medal.emblem, _MEDAL_SIZE, medal.is_earned), middle)
    draw_weeks(image, card.days, days_top, _DAY_HEIGHT)
    draw_key(image, key_top + 15)
    earned = ", ".join(medal.title for medal in card.medals if medal.is_earned)
    told = [
        f"{card.name}: {card.rank}. {card.progress_text}.",
        describe_days(card.days),
        _("Medals: {medals}.", medals=earned) if earned else _("No medals yet."),
    ]
    return Picture(png(image), "profile.png", alt_text(told))


def _draw_banner(image: Image.Image, card: ProfileCard) -> None:
    for y in range(_BANNER_HEIGHT):
        image.paste(blend(SEA, DEEP, y / _BANNER_HEIGHT), (0, y, WIDTH, y + 1))
    overlay(image, rank_sprite(card.rank_number, 102), (20, 27))
    room = _TEXT_RIGHT - _TEXT_LEFT
    name = cut_short(card.name, 30, room, bold=True) if can_draw(card.name) else _("Player")
    write(image, (_TEXT_LEFT, 30), name, 30, WHITE, bold=True)
    write(image, (_TEXT_LEFT, 71), card.rank.upper(), 46, GOLD, bold=True, room=room)
    draw_card(image, (_TEXT_LEFT, 100, _TEXT_RIGHT, 114), NIGHT, radius=7)
    if filled := round(room * card.progress):
        draw_card(image, (_TEXT_LEFT, 100, _TEXT_LEFT + max(filled, 14), 114), GOLD, radius=7)
    write(image, (_TEXT_LEFT, 134), card.progress_text, 23, PALE, room=room)
