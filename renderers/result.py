"""The end of a game: the fleets in the open, under a gold banner for the winner."""

from functools import cache

from PIL import Image

from renderers import marks
from renderers.battle import draw_battle
from renderers.canvas import Canvas
from renderers.duel import HEADLINE, draw_both, paste_headline
from renderers.palette import ACCENTS, GOLD, NIGHT, Sprite, indexed
from renderers.pictures import Picture, Side
from renderers.sheets import BAND_HEIGHT, WIDTH, short_caption
from renderers.words import describe_view
from seabattle.engine import View
from seabattle.language import _


def result_picture(view: View, sides: tuple[Side, Side], winner: int | None) -> Picture:
    """Draw both charts at one size, with the winner's name above; in a hunt, the one chart."""
    names = (sides[0].name, sides[1].name)
    if view.is_hunt:
        canvas, verdict = draw_battle(view, sides, 1), _("The hunt is over.")
        if not view.charts[1].afloat:
            _celebrate(canvas, _("ALL SUNK"), BAND_HEIGHT)
    elif winner is None:
        canvas, verdict = draw_both(view, sides), _("Nobody won.")
        paste_headline(canvas, _("NO RESULT"), ACCENTS[0])
    else:
        canvas, verdict = draw_both(view, sides), _("{fleet} won.", fleet=names[winner])
        _celebrate(canvas, _("{name} WINS!", name=short_caption(sides[winner])), HEADLINE)
    return Picture(canvas.png(), "result.png", describe_view(view, names, 0, verdict))


def _celebrate(canvas: Canvas, text: str, height: int) -> None:
    """A gold banner, with a crown on each side of its words."""
    width, crown = paste_headline(canvas, text, GOLD, height), _crown(height - 6)
    for left in ((WIDTH - width) // 2 - len(crown) - 12, (WIDTH + width) // 2 + 12):
        canvas.paste(crown, left, 2)


@cache
def _crown(size: int) -> Sprite:
    image = Image.new("RGB", (size, size), GOLD)
    image.paste(NIGHT, mask=marks.mark_sprite(marks.crown, size).getchannel("A"))
    return indexed(image)
