"""Graphs: a game's accuracy and luck, a member's ratings, and their daily scores."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from statistics import fmean

from PIL import Image

from renderers.lettering import text_width, write
from renderers.palette import (
    BLUE,
    GOLD,
    MINT,
    MUTED,
    NIGHT,
    ORANGE,
    PALE,
    PANEL,
    PINK,
    WHITE,
    Colour,
    blend,
)
from renderers.pen import Pen, Point
from renderers.pictures import Picture, png
from renderers.plots import Axes, round_steps
from renderers.sheets import WIDTH, draw_card, sheet, stamp, write_note
from renderers.words import alt_text, plural

_LEFT, _RIGHT = 64, WIDTH - 24
_HEIGHT = 440
_GOOD, _FAIR = 80, 50
_GRADES = ((MINT, f"{_GOOD}+"), (GOLD, f"{_FAIR}–{_GOOD - 1}"), (PINK, f"under {_FAIR}"))


def review_picture(accuracy: Sequence[float], luck: Sequence[float]) -> Picture:
    """A bar for each shot's accuracy (0 to 100), over a line of the luck so far, in hits."""
    shots = len(accuracy)
    image = sheet("GAME REVIEW", MINT)
    write_note(image, plural(shots, "shot").upper())
    pen = Pen(image.size, fineness=3)
    across = (0.4, shots + 0.6)

    bars = Axes(_LEFT, 92, _RIGHT, 242, across, (0, 100))
    write(image, (12, 63), "ACCURACY OF EACH SHOT", 23, WHITE)
    _draw_key(image, 63, _GRADES)
    bars.draw_rules(image, (0, 50, 100))
    for shot, score in enumerate(accuracy, 1):
        colour, _ = _GRADES[(score < _GOOD) + (score < _FAIR)]
        _draw_bar(pen, bars, shot, score, colour)

    steps = round_steps(min(-1, *luck), max(1, *luck), 4)
    line = Axes(_LEFT, 308, _RIGHT, 458, across, (steps[0], steps[-1]))
    write(image, (12, 279), "LUCK SO FAR", 23, WHITE)
    write(image, (_RIGHT, 279), f"{_signed(luck[-1], 1)} hits against expected", 21, PALE, "r")
    line.draw_rules(image, steps, _signed)
    line.draw_figures(image, round_steps(1, shots, 10), "SHOT")
    points = [line.at(across[0], 0), *(line.at(*point) for point in enumerate(luck, 1))]
    pen.polygon([*points, line.at(len(luck), 0)], blend(PANEL, BLUE, 0.3))
    pen.line([line.at(across[0], 0), line.at(across[1], 0)], MUTED, 2)
    _draw_line(pen, points, BLUE)
    stamp(image, pen.finish())

    weakest = min(range(shots), key=accuracy.__getitem__)
    alt = (
        f"Accuracy and luck over {plural(shots, 'shot')}. "
        f"{sum(score >= _GOOD for score in accuracy)} scored {_GOOD} or more out of 100, and the "
        f"lowest was shot {weakest + 1}, at {accuracy[weakest]:.0f}. Luck, as hits got minus hits "
        f"expected, ran between {_signed(min(luck), 1)} and {_signed(max(luck), 1)}, "
        f"and ended at {_signed(luck[-1], 1)}."
    )
    return Picture(png(image), "review.png", alt)


def rating_picture(histories: Mapping[str, Sequence[float]]) -> Picture:
    """A line for each label, oldest rating first. The lines end together, at the present."""
    ratings = [rating for history in histories.values() for rating in history]
    games = max(max(map(len, histories.values())) - 1, 1)
    steps = round_steps(min(ratings) - 5, max(ratings) + 5, 5)
    axes = Axes(_LEFT, 96, _RIGHT, _HEIGHT - 64, (-games, 0), (steps[0], steps[-1]))
    image = sheet("RATING", MINT, _HEIGHT)
    axes.draw_rules(image, steps)
    ticks = round_steps(-games, 0, 8)
    axes.draw_figures(image, ticks, "GAMES AGO", lambda game: str(-game) if game else "now")

    pen = Pen(image.size, fineness=3)
    key, sentences = [], ["A graph of rating, game by game."]
    for (name, history), colour in zip(histories.items(), cycle((BLUE, GOLD, PINK))):
        points = [axes.at(*point) for point in enumerate(history, 1 - len(history))]
        _draw_line(pen, points, colour)
        key.append((colour, f"{name} {history[-1]:.0f}"))
        sentences.append(
            f"{name}: from {history[0]:.0f} to {history[-1]:.0f} over "
            f"{plural(len(history) - 1, 'game')}, lowest {min(history):.0f}, "
            f"highest {max(history):.0f}."
        )
    _draw_key(image, 65, key, 25)
    stamp(image, pen.finish())
    return Picture(png(image), "rating.png", alt_text(sentences))


def spread_picture(scores: Mapping[int, int], latest: int | None) -> Picture:
    """How many days took each number of shots, with the `latest` score picked out."""
    scores = {shots: days for shots, days in sorted(scores.items()) if days}
    fewest, most = min(scores, default=40), max(scores, default=40)
    across = (min(fewest - 2, most - 12) - 0.5, min(max(most + 2, fewest + 12), 100) + 0.5)
    steps = round_steps(0, max(scores.values(), default=1), 4)
    axes = Axes(_LEFT, 100, _RIGHT, _HEIGHT - 64, across, (0, steps[-1]))
    image = sheet("DAILY SCORES", ORANGE, _HEIGHT)
    write(image, (_LEFT - 10, 66), "DAYS", 21, MUTED, "r")
    axes.draw_rules(image, steps)
    axes.draw_figures(image, round_steps(*across, 12), "SHOTS")

    pen = Pen(image.size, fineness=3)
    for shots, days in scores.items():
        _draw_bar(pen, axes, shots, days, GOLD if shots == latest else blend(PANEL, BLUE, 0.75))
    sentences = ["A histogram of daily scores."]
    if scores:
        mean = fmean(scores, scores.values())
        played = plural(sum(scores.values()), "day")
        write_note(image, f"{played} · best {fewest} · average {mean:.1f}".upper())
        commonest = max(scores, key=scores.__getitem__)
        sentences.append(
            f"{played} played. Best {fewest} shots, worst {most}, average {mean:.1f}, "
            f"most often {commonest}."
        )
    else:
        sentences.append("No days played yet.")
    if latest is not None and latest in scores:
        x, y = axes.at(latest, scores[latest])
        pen.line([(x, 78), (x, y - 6)], GOLD, 2)
        middle = round(min(max(x, _LEFT + 62), WIDTH - 70))
        draw_card(image, (middle - 62, 50, middle + 62, 81), GOLD)
        write(image, (middle, 65), f"LATEST {latest}", 22, NIGHT, "m", bold=True)
        sentences.append(f"Latest: {latest} shots.")
    stamp(image, pen.finish())
    return Picture(png(image), "spread.png", alt_text(sentences))


def _signed(value: float, places: int = 0) -> str:
    return f"{value:+.{places}f}".replace("-", "−") if round(value, places) else "0"


def _draw_bar(pen: Pen, axes: Axes, x: float, height: float, colour: Colour) -> None:
    """A bar that stays in sight even with no height."""
    half = min((axes.x(1) - axes.x(0)) * 0.4, 24)
    top = min(axes.y(height), axes.bottom - 4)
    pen.box((axes.x(x) - half, top), (axes.x(x) + half, axes.bottom), colour, min(half / 2, 3))


def _draw_line(pen: Pen, points: Sequence[Point], colour: Colour) -> None:
    pen.line(points, colour, 4)
    pen.disc(*points[-1], 8, colour)
    pen.disc(*points[-1], 4, PANEL)


def _draw_key(
    image: Image.Image, y: int, entries: Sequence[tuple[Colour, str]], size: int = 21
) -> None:
    """Swatches and their meanings, ending at the graph's right edge."""
    right = _RIGHT
    for colour, meaning in reversed(entries):
        write(image, (right, y), meaning, size, PALE, "r")
        right -= text_width(meaning, size) + 7
        draw_card(image, (right - 16, y - 8, right, y + 8), colour, radius=4)
        right -= 36
