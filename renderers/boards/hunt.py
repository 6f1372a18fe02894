"""The picture on an open hunt's post: an empty sea, and at its close, the fleet."""

from renderers.boards.rosters import paste_roster
from renderers.drawing.canvas import Canvas
from renderers.drawing.layout import (
    COLUMN_LEFT,
    COLUMN_MIDDLE,
    COLUMN_RIGHT,
    COLUMN_WIDTH,
    GRID_ROOM,
    GRID_TOP,
    big_grid,
    draw_card,
    draw_grid,
    titled_image,
)
from renderers.drawing.lettering import write
from renderers.drawing.palette import ACCENTS, GOLD, MUTED, NIGHT, PALE, indexed
from renderers.pictures import Picture
from renderers.words import alt_text, describe_fleet
from seabattle.engine import Chart, Fleet, Rules
from seabattle.language import _, cached_by_language, ngettext

_CARD_TOP = 206
_ROOM = COLUMN_WIDTH - 20


@cached_by_language(16)
def hunt_picture(rules: Rules, fleet: Fleet, fewest_shots: int | None) -> Picture:
    """Draw a hunt's picture. `fleet` is empty while it is open, so most come from the cache."""
    chart = Chart(rules, (), fleet)
    caption = _("THE FLEET REVEALED") if fleet else _("OPEN HUNT")
    image = titled_image(caption, ACCENTS[1], room=COLUMN_RIGHT - 24)
    draw_grid(image, big_grid(rules.size), chart)
    draw_card(image, (COLUMN_LEFT, _CARD_TOP, COLUMN_RIGHT, GRID_TOP + GRID_ROOM), NIGHT)
    heading = _("WINNING SCORE") if fleet else _("SCORE TO BEAT")
    write(image, (COLUMN_MIDDLE, _CARD_TOP + 56), heading, 28, PALE, "m", room=_ROOM)
    middle = (COLUMN_MIDDLE, _CARD_TOP + 152)
    if fewest_shots is None:
        write(image, middle, "–" if fleet else "?", 116, MUTED, "m", bold=True)
    else:
        write(image, middle, str(fewest_shots), 116, GOLD, "m", bold=True, room=_ROOM)
        unit = ngettext("SHOT", "SHOTS", fewest_shots)
        write(image, (COLUMN_MIDDLE, _CARD_TOP + 248), unit, 28, PALE, "m", room=_ROOM)

    canvas = Canvas(indexed(image))
    paste_roster(canvas, chart)
    return Picture(canvas.png(), "hunt.png", alt_text(_sentences(rules, fleet, fewest_shots)))


def _sentences(rules: Rules, fleet: Fleet, fewest_shots: int | None) -> list[str]:
    if fleet:
        sentences = [_("The hunt is over."), describe_fleet(fleet)]
    else:
        sentences = [
            ngettext(
                "{count} ship lies hidden in a sea of {size} by {size}.",
                "{count} ships lie hidden in a sea of {size} by {size}.",
                len(rules.ships),
                size=rules.size,
            )
        ]
    if fewest_shots is not None:
        sentences.append(
            ngettext(
                "The best score is {count} shot.", "The best score is {count} shots.", fewest_shots
            )
        )
    return sentences
