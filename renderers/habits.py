"""Where Nemesis expects a member's ships, as a heat map and in words."""

from collections.abc import Mapping

from renderers.heat import draw_chance, draw_legend, heat_png
from renderers.palette import MINT
from renderers.pictures import Picture
from renderers.sheets import GRID_TOP, big_grid, draw_grid, sheet
from renderers.words import alt_text, percent
from seabattle.engine import Square
from seabattle.language import _

_NAMED_SQUARES = 8


def habits_picture(chances: Mapping[Square, float], size: int) -> Picture:
    """Draw the heat map, scaled from 0 to the highest chance. `chances` must have every square."""
    highest = max(chances.values())
    # Translators: the heading of a heat map. Nemesis is the computer's level that learns.
    image = sheet(_("WHERE NEMESIS EXPECTS YOUR SHIPS"), MINT, room=690)
    grid = big_grid(size)
    draw_grid(image, grid)
    for square, chance in chances.items():
        draw_chance(image, grid, square, chance, highest)
    draw_legend(image, GRID_TOP, highest)
    opening = _("A heat map of where Nemesis expects your ships in your next game.")
    return Picture(heat_png(image), "habits.png", alt_text([opening, describe_habits(chances)]))


def describe_habits(chances: Mapping[Square, float]) -> str:
    ranked = sorted(chances, key=lambda square: (-round(chances[square], 3), square))

    def listed(squares: list[Square]) -> str:
        return ", ".join(
            f"{at.translated()} {percent(chances[at])}" for at in squares[:_NAMED_SQUARES]
        )

    return _(
        "Likeliest squares: {likeliest}. Least likely: {unlikeliest}.",
        likeliest=listed(ranked),
        unlikeliest=listed(ranked[::-1]),
    )
