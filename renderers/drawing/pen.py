"""Shapes with smooth edges, which Pillow gives only by drawing large and shrinking."""

from collections.abc import Iterable, Sequence
from math import cos, radians, sin

from PIL import Image, ImageDraw

from renderers.drawing.palette import Colour

Point = tuple[float, float]


class Pen:
    """Draws on a transparent image of `size` pixels.

    Coordinates count in `unit` pixels from the pixel `origin`, so one drawing serves every size.
    """

    def __init__(
        self, size: tuple[int, int], unit: float = 1, origin: Point = (0, 0), supersampling: int = 4
    ) -> None:
        # Pixels are opaque or clear, so they are already multiplied by their alpha. Saying so
        # ("RGBa") spares Pillow a pass over the large image before it shrinks it.
        self._image = Image.new("RGBa", (size[0] * supersampling, size[1] * supersampling))
        self._draw = ImageDraw.Draw(self._image)
        self._supersampling = supersampling
        self._scale = unit * supersampling
        self._origin = (origin[0] * supersampling, origin[1] * supersampling)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._supersampling).convert("RGBA")

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        self._draw.polygon(self._placed(points), colour)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """A line with round ends and corners."""
        self._draw.line(self._placed(points), colour, self._pixels(width))
        for x, y in points:
            self.disc(x, y, width / 2, colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._draw.ellipse(self._bounds(x - radius, y - radius, x + radius, y + radius), colour)

    def ring(self, x: float, y: float, radius: float, colour: Colour, width: float) -> None:
        """Draw a ring. `radius` is to its outer edge."""
        bounds = self._bounds(x - radius, y - radius, x + radius, y + radius)
        self._draw.ellipse(bounds, None, colour, self._pixels(width))

    def box(self, corner: Point, opposite: Point, colour: Colour, radius: float = 0) -> None:
        bounds = self._bounds(*corner, *opposite)
        self._draw.rounded_rectangle(bounds, int(radius * self._scale), colour)

    def frame(
        self, corner: Point, opposite: Point, colour: Colour, width: float, radius: float = 0
    ) -> None:
        bounds = self._bounds(*corner, *opposite)
        rounding = int(radius * self._scale)
        self._draw.rounded_rectangle(bounds, rounding, None, colour, self._pixels(width))

    def _pixels(self, length: float) -> int:
        return max(1, round(length * self._scale))

    def _placed(self, points: Iterable[Point]) -> list[Point]:
        left, top = self._origin
        return [(left + x * self._scale, top + y * self._scale) for x, y in points]

    def _bounds(self, x0: float, y0: float, x1: float, y1: float) -> tuple[int, int, int, int]:
        xs, ys = zip(*self._placed([(x0, y0), (x1, y1)]), strict=True)
        left, top = round(min(xs)), round(min(ys))
        # Pillow includes a shape's last row and column.
        return left, top, max(left, round(max(xs)) - 1), max(top, round(max(ys)) - 1)


def curve(start: Point, *bends: tuple[Point, Point]) -> list[Point]:
    """Points along a chain of quadratic Bézier curves, each given as (control, end)."""
    points = [start]
    for (cx, cy), (ex, ey) in bends:
        sx, sy = points[-1]
        for step in range(1, 13):
            t = step / 12
            a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
            points.append((a * sx + b * cx + c * ex, a * sy + b * cy + c * ey))
    return points


def mirrored(half: Sequence[Point]) -> list[Point]:
    """A whole outline from the half on one side of the line y = 0."""
    return [*half, *((x, -y) for x, y in reversed(half))]


def polar(radius: float, degrees: float) -> Point:
    return radius * cos(radians(degrees)), radius * sin(radians(degrees))
