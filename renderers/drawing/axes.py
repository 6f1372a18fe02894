"""Axes to plot on: the scales, grid lines and labels that every graph needs."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from PIL import Image

from renderers.drawing.layout import WIDTH, draw_card
from renderers.drawing.lettering import text_width, write
from renderers.drawing.palette import MUTED, PALE, PANEL, RAISED, Colour
from renderers.drawing.pen import Pen, Point

LABEL_SIZE = 21
LEFT, RIGHT = 64, WIDTH - 24


class Axes(NamedTuple):
    """A box of pixels, and the values at its edges."""

    left: int
    top: int
    right: int
    bottom: int
    across: tuple[float, float]
    up: tuple[float, float]

    def x(self, value: float) -> float:
        low, high = self.across
        return self.left + (self.right - self.left) * (value - low) / (high - low)

    def y(self, value: float) -> float:
        low, high = self.up
        return self.bottom - (self.bottom - self.top) * (value - low) / (high - low)

    def at(self, x: float, y: float) -> Point:
        return self.x(x), self.y(y)

    def draw_gridlines(
        self, image: Image.Image, values: Iterable[int], label: Callable[[int], str] = str
    ) -> None:
        """Draw a horizontal grid line for each value, labelled on the left."""
        for value in values:
            y = round(self.y(value))
            image.paste(RAISED, (self.left, y - 1, self.right, y + 1))
            write(image, (self.left - 10, y), label(value), LABEL_SIZE, MUTED, "r")

    def label_x_axis(
        self,
        image: Image.Image,
        values: Iterable[int],
        title: str,
        label: Callable[[int], str] = str,
    ) -> None:
        """Label these values along the bottom, with the axis's title under them."""
        for value in values:
            if self.across[0] <= value <= self.across[1]:
                at = (self.x(value), self.bottom + 19)
                write(image, at, label(value), LABEL_SIZE, MUTED, "m")
        middle = (self.left + self.right) / 2
        write(image, (middle, self.bottom + 45), title, LABEL_SIZE, MUTED, "m")


def round_steps(low: float, high: float, most: int) -> range:
    """Round whole numbers that span `low` to `high` in about `most` steps or fewer.

    >>> list(round_steps(1480, 1655, 5))
    [1450, 1500, 1550, 1600, 1650, 1700]
    """
    least = max((high - low) / most, 1)
    power: int = 10 ** floor(log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    first = floor(low / step) * step
    return range(first, max(ceil(high / step) * step, first + step) + 1, step)


def draw_line(pen: Pen, points: Sequence[Point], colour: Colour) -> None:
    pen.line(points, colour, 4)
    pen.disc(*points[-1], 8, colour)
    pen.disc(*points[-1], 4, PANEL)


def draw_key(
    image: Image.Image, y: int, entries: Sequence[tuple[Colour, str]], size: int = 21
) -> None:
    """Draw a key of colours and their meanings, ending at the graph's right edge."""
    right = RIGHT
    for colour, meaning in reversed(entries):
        write(image, (right, y), meaning, size, PALE, "r")
        right -= text_width(meaning, size) + 7
        draw_card(image, (right - 16, y - 8, right, y + 8), colour, radius=4)
        right -= 36
