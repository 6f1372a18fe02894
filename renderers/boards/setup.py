"""A draft fleet, while its owner places it."""

from PIL import Image

from renderers.drawing import marks
from renderers.drawing.canvas import Canvas
from renderers.drawing.grids import Grid
from renderers.drawing.layout import (
    COLUMN_LEFT,
    COLUMN_RIGHT,
    GRID_ROOM,
    GRID_TOP,
    big_grid,
    draw_card,
    draw_grid,
    overlay,
    overlay_centred,
    titled_image,
    write_note,
)
from renderers.drawing.lettering import write
from renderers.drawing.marks import mark_sprite
from renderers.drawing.palette import ACCENTS, GOLD, NIGHT, PALE, RAISED, RED, WHITE, indexed
from renderers.drawing.pen import Pen
from renderers.drawing.ships import ship_sprite
from renderers.pictures import Picture
from renderers.words import alt_text, describe_fleet
from seabattle.engine import Fleet, Rules, Ship, clashes
from seabattle.language import _, ngettext

_CARD_GAP = 10


def setup_picture(rules: Rules, fleet: Fleet, selected: int | None, side: int = 0) -> Picture:
    """Draw a fleet with `fleet[selected]` framed, and a warning wherever ships clash."""
    found = clashes(rules, fleet)
    clashing = {ship for clash in found for ship in (clash.first, clash.second)}
    clash_squares = {square for clash in found for square in clash.squares}
    chosen = [] if selected is None else [fleet[selected]]

    image = titled_image(_("PLACE YOUR FLEET"), ACCENTS[side])
    clashes_text = ngettext("{count} CLASH", "{count} CLASHES", len(found))
    write_note(image, clashes_text if found else _("READY FOR BATTLE"))
    grid = big_grid(rules.size)
    draw_grid(image, grid)
    for square in clash_squares:
        image.paste(RED, (*grid.corner(square), *grid.corner(square.step(1, 1))))
    # The chosen ship goes on last, to lie on top of any that it overlaps.
    for ship in [*(ship for ship in fleet if ship not in chosen), *chosen]:
        overlay(
            image, ship_sprite(ship.kind, grid.cell, ship.across, False), grid.corner(ship.start)
        )
    for ship in chosen:
        _draw_selection(image, grid, ship)
    for square in clash_squares:
        overlay_centred(image, mark_sprite(marks.clash, grid.cell), grid.centre(square))
    kinds = list(dict.fromkeys(rules.ships))
    pitch = (GRID_ROOM + _CARD_GAP) // max(len(kinds), 4)
    for place, kind in enumerate(kinds):
        top, ships = GRID_TOP + place * pitch, [ship for ship in fleet if ship.kind == kind]
        _draw_entry(image, (top, top + pitch - _CARD_GAP), ships, chosen, clashing)

    sentences = [_("Your draft fleet."), describe_fleet(fleet)]
    sentences += [_("The {ship} is selected.", ship=ship.kind.title) for ship in chosen]
    sentences += [clash.description.translated() for clash in found] or [_("No ships clash.")]
    return Picture(Canvas(indexed(image)).png(), "setup.png", alt_text(sentences))


def _draw_selection(image: Image.Image, grid: Grid, ship: Ship) -> None:
    margin = 4
    left, top = grid.corner(ship.start)
    right, bottom = grid.corner(ship.squares[-1].step(1, 1))
    width, height = right - left + 2 * margin, bottom - top + 2 * margin
    pen = Pen((width, height))
    pen.frame((0, 0), (width, height), NIGHT, 7, 11)
    pen.frame((1, 1), (width - 1, height - 1), GOLD, 5, 10)
    overlay(image, pen.finish(), (left - margin, top - margin))


def _draw_entry(
    image: Image.Image,
    span: tuple[int, int],
    ships: list[Ship],
    chosen: list[Ship],
    clashing: set[Ship],
) -> None:
    """The card for one class of ship: its name, its icon, and where each of them lies."""
    (top, bottom), kind = span, ships[0].kind
    is_selected, left, right = (
        any(one in chosen for one in ships),
        COLUMN_LEFT + 12,
        COLUMN_RIGHT - 10,
    )
    draw_card(
        image, (COLUMN_LEFT, top, COLUMN_RIGHT, bottom), RAISED, GOLD if is_selected else None
    )
    write(
        image,
        (left, top + 21),
        kind.title.translated(),
        22,
        GOLD if is_selected else WHITE,
        room=112,
    )
    where = {one: one.translated().replace("-", "–") for one in ships}
    if len(ships) == 1:
        write(image, (right, top + 21), where[ships[0]], 19, PALE, "r", room=76)
    else:
        write(image, (right, top + 21), f"×{len(ships)}", 24, GOLD, "r", bold=True)
        width = (right - left) // len(ships)
        for at, one in enumerate(ships):
            colour = GOLD if one in chosen else PALE
            write(image, (left + at * width, bottom - 16), where[one], 19, colour, room=width - 3)
    cell = min(32, (right - left - 30) // kind.length)
    overlay(image, ship_sprite(kind, cell, True, False), (COLUMN_LEFT + 10, top + 38))
    if clashing.intersection(ships):
        overlay_centred(image, mark_sprite(marks.warning, 45), (COLUMN_RIGHT - 24, top + 54))
