"""The banner on the daily post: five ships under way. It reveals nothing of the day's fleet."""

from datetime import date
from random import Random

from PIL import Image, ImageChops

from renderers.drawing import marks
from renderers.drawing.layout import WIDTH, draw_card, overlay, overlay_centred
from renderers.drawing.lettering import text_width, write
from renderers.drawing.marks import mark_sprite
from renderers.drawing.palette import (
    DEEP,
    FOAM,
    GOLD,
    MINT,
    NIGHT,
    ORANGE,
    PALE,
    PANEL,
    SEA,
    WHITE,
    blend,
)
from renderers.drawing.pen import Pen, curve, mirrored
from renderers.drawing.ships import ship_sprite
from renderers.pictures import Picture, png
from seabattle.engine import CLASSIC, RuleSet
from seabattle.language import _, cached_by_language, day_name, ngettext

_HEIGHT = 320
_SEA_WIDTH = 440
# The sea is drawn square and at double size, then turned, cropped and shrunk.
_CELL = 112
_SEA_SIZE = 12 * _CELL
_HEADING = 24
# Where each ship's middle lies in the formation, in squares, before the sea is turned.
_SHIP_CENTRES = ((6.9, 6.2), (5.9, 5.0), (7.7, 7.45), (4.2, 7.25), (5.7, 3.85))


@cached_by_language(12)
def daily_card(number: int, day: date, par: int, rule_set: RuleSet = RuleSet.CLASSIC) -> Picture:
    """Draw the daily post's banner. Every server posts the same, so the latest few are cached."""
    when = day_name(day, with_year=True)
    image = Image.new("RGB", (WIDTH, _HEIGHT), PANEL)
    image.paste(_squadron(Random(number)), (WIDTH - _SEA_WIDTH, 0))
    pen = Pen(image.size, supersampling=3)
    pen.polygon([(0, 0), (352, 0), (292, _HEIGHT), (0, _HEIGHT)], ORANGE)
    pen.polygon([(0, 0), (345, 0), (285, _HEIGHT), (0, _HEIGHT)], PANEL)
    overlay(image, pen.finish())

    write(image, (28, 44), _("SEA BATTLE DAILY"), 33, ORANGE, bold=True, room=290)
    write(image, (26, 126), f"#{number}", 112, WHITE, bold=True, room=276)
    write(image, (28, 204), when, 26, PALE, room=264)
    target = _("PAR {par}", par=par)
    is_sonar = rule_set is RuleSet.SONAR
    if is_sonar:
        target = rule_set.label.upper()
    right = 28 + text_width(target, 32, bold=True) + 36
    draw_card(image, (28, 242, right, 290), MINT if is_sonar else GOLD, radius=24)
    write(image, (46, 266), target, 32, NIGHT, bold=True)
    alt = ngettext(
        "Sea Battle daily number {number}, {date}. Par is {count} shot. Five warships under way.",
        "Sea Battle daily number {number}, {date}. Par is {count} shots. Five warships under way.",
        par,
        number=number,
        date=when,
    )
    return Picture(png(image), "daily.png", f"{rule_set.label}. {alt}" if is_sonar else alt)


def _squadron(rng: Random) -> Image.Image:
    """The five ships in formation, on ripples that change from day to day."""
    sea = Image.new("RGB", (_SEA_SIZE, _SEA_SIZE), SEA)
    for y in range(_SEA_SIZE):
        sea.paste(blend(SEA, DEEP, (y / _SEA_SIZE) ** 2), (0, y, _SEA_SIZE, y + 1))
    for row in range(0, _SEA_SIZE, 68):
        for column in range(0, _SEA_SIZE, 180):
            at = (column + rng.randrange(140), row + rng.randrange(32))
            overlay_centred(sea, mark_sprite(marks.ripple, _CELL), at)
    for kind, (along, abeam) in zip(CLASSIC.ships, _SHIP_CENTRES, strict=True):
        ship = ship_sprite(kind, _CELL, True, False)
        centre = (round(along * _CELL), round(abeam * _CELL))
        wake = _wake(kind.length)
        overlay(sea, wake, (centre[0] + ship.width // 2 - wake.width + 8, centre[1] - _CELL))
        overlay_centred(sea, ship, centre)
    turned = sea.rotate(_HEADING, Image.Resampling.BILINEAR).reduce(2)
    left, top = (turned.width - _SEA_WIDTH) // 2, (turned.height - _HEIGHT) // 2
    return turned.crop((left, top, left + _SEA_WIDTH, top + _HEIGHT))


def _wake(length: int) -> Image.Image:
    """Foam spreading from the bow at the right, and fading astern."""
    reach = length + 2
    size = (reach * _CELL, 2 * _CELL)
    pen = Pen(size, _CELL, (0, _CELL), supersampling=2)
    edge = curve((reach, 0), ((reach - 0.6, 0.45), (reach - 1.8, 0.48)), ((1, 0.6), (0, 0.7)))
    pen.polygon(mirrored(edge), blend(SEA, FOAM, 0.3))
    for side in (-1, 1):
        pen.line([(x, side * y) for x, y in edge], FOAM, 0.05)
        pen.line([(0, side * 0.2), (2.3, side * 0.1)], WHITE, 0.08)
    fade = Image.linear_gradient("L").rotate(90).resize(size)
    wake = pen.finish()
    wake.putalpha(ImageChops.multiply(wake.getchannel("A"), fade))
    return wake
