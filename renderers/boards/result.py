"""The end of a game: both fleets revealed, under a gold banner for the winner."""

from functools import cache

from PIL import Image

from renderers.boards.battle import draw_battle
from renderers.boards.duel import HEADLINE, draw_both, paste_headline
from renderers.drawing import marks
from renderers.drawing.canvas import Canvas
from renderers.drawing.layout import BAND_HEIGHT, WIDTH, short_caption
from renderers.drawing.palette import ACCENTS, GOLD, NIGHT, Sprite, indexed
from renderers.pictures import Picture, Side
from renderers.words import describe_view
from seabattle.engine import View
from seabattle.language import _


def result_picture(view: View, sides: tuple[Side, Side], winner: int | None) -> Picture:
    """Draw both charts at one size, with the winner's name above; in a hunt, the one chart."""
    names = (sides[0].name, sides[1].name)
    if view.is_hunt:
        canvas, verdict = draw_battle(view, sides, 1), _("The hunt is over.")
        if not view.charts[1].afloat:
            _paste_winner_banner(canvas, _("ALL SUNK"), BAND_HEIGHT)
    elif winner is None:
        canvas, verdict = draw_both(view, sides), _("Nobody won.")
        paste_headline(canvas, _("NO RESULT"), ACCENTS[0])
    else:
        canvas, verdict = draw_both(view, sides), _("{fleet} won.", fleet=names[winner])
        _paste_winner_banner(canvas, _("{name} WINS!", name=short_caption(sides[winner])), HEADLINE)
    return Picture(canvas.png(), "result.png", describe_view(view, names, 0, verdict))


def _paste_winner_banner(canvas: Canvas, text: str, height: int) -> None:
    """A gold banner, with a crown on each side of its words."""
    width, crown = paste_headline(canvas, text, GOLD, height), _crown(height - 6)
    for left in ((WIDTH - width) // 2 - len(crown) - 12, (WIDTH + width) // 2 + 12):
        canvas.paste(crown, left, 2)


@cache
def _crown(size: int) -> Sprite:
    image = Image.new("RGB", (size, size), GOLD)
    image.paste(NIGHT, mask=marks.mark_sprite(marks.crown, size).getchannel("A"))
    return indexed(image)
