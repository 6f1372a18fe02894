"""Graphs: a game's accuracy and luck, a member's ratings, and their daily scores."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from statistics import fmean

from PIL import Image

from renderers.drawing.axes import LEFT, RIGHT, Axes, draw_key, draw_line, round_steps
from renderers.drawing.layout import WIDTH, draw_card, overlay, titled_image, write_note
from renderers.drawing.lettering import write
from renderers.drawing.palette import (
    BLUE,
    GOLD,
    MINT,
    MUTED,
    NIGHT,
    ORANGE,
    PALE,
    PANEL,
    PINK,
    RAISED,
    WHITE,
    Colour,
    PaletteSpec,
    blend,
    in_palette,
)
from renderers.drawing.pen import Pen
from renderers.pictures import Picture, png
from renderers.words import alt_text, days_text, shots_text
from seabattle.language import _, ngettext, number

_HEIGHT = 440
_GOOD, _FAIR = 80, 50
_GRADES = (MINT, GOLD, PINK)
_UNDER_LUCK = blend(PANEL, BLUE, 0.3)
_REVIEW_PALETTE: PaletteSpec = (
    (PANEL, (WHITE, PALE, MUTED, BLUE, *_GRADES), 14),
    (NIGHT, (MINT,), 14),
    (RAISED, (BLUE, *_GRADES), 6),
    (_UNDER_LUCK, (PANEL, BLUE, MUTED), 6),
)


def review_picture(accuracy: Sequence[float], luck: Sequence[float]) -> Picture:
    """Graph each shot's accuracy (0 to 100) as a bar, over a line of the luck so far, in hits."""
    shots = len(accuracy)
    image = titled_image(_("GAME REVIEW"), MINT)
    write_note(image, shots_text(shots).upper())
    across = (0.4, shots + 0.6)

    bars = Axes(LEFT, 92, RIGHT, 242, across, (0, 100))
    write(image, (12, 63), _("ACCURACY OF EACH SHOT"), 23, WHITE)
    grades = (f"{_GOOD}+", f"{_FAIR}–{_GOOD - 1}", _("under {score}", score=_FAIR))
    draw_key(image, 63, list(zip(_GRADES, grades, strict=True)))
    bars.draw_gridlines(image, (0, 50, 100))
    with _pen_for(image, bars, margin=1) as pen:
        for shot, score in enumerate(accuracy, 1):
            colour = _GRADES[(score < _GOOD) + (score < _FAIR)]
            _draw_bar(pen, bars, shot, score, colour)

    steps = round_steps(min(-1, *luck), max(1, *luck), 4)
    line = Axes(LEFT, 308, RIGHT, 458, across, (steps[0], steps[-1]))
    write(image, (12, 279), _("LUCK SO FAR"), 23, WHITE)
    total = _("{luck} hits against expected", luck=_signed(luck[-1], 1))
    write(image, (RIGHT, 279), total, 21, PALE, "r")
    line.draw_gridlines(image, steps, _signed)
    line.label_x_axis(image, round_steps(1, shots, 10), _("SHOT"))
    points = [line.at(across[0], 0), *(line.at(*point) for point in enumerate(luck, 1))]
    with _pen_for(image, line, margin=9) as pen:
        pen.polygon([*points, line.at(len(luck), 0)], _UNDER_LUCK)
        pen.line([line.at(across[0], 0), line.at(across[1], 0)], MUTED, 2)
        draw_line(pen, points, BLUE)

    weakest = min(range(shots), key=accuracy.__getitem__)
    sentences = [
        ngettext(
            "Accuracy and luck over {count} shot.", "Accuracy and luck over {count} shots.", shots
        ),
        ngettext(
            "{count} scored {good} or more out of 100, and the lowest was shot {number}, "
            "at {lowest}.",
            "{count} scored {good} or more out of 100, and the lowest was shot {number}, "
            "at {lowest}.",
            sum(score >= _GOOD for score in accuracy),
            good=_GOOD,
            number=weakest + 1,
            lowest=round(accuracy[weakest]),
        ),
        _(
            "Luck, as hits got minus hits expected, ran between {least} and {most}, "
            "and ended at {final}.",
            least=_signed(min(luck), 1),
            most=_signed(max(luck), 1),
            final=_signed(luck[-1], 1),
        ),
    ]
    return Picture(png(in_palette(image, _REVIEW_PALETTE)), "review.png", alt_text(sentences))


def rating_picture(histories: Mapping[str, Sequence[float]]) -> Picture:
    """Graph each history of ratings, given oldest first. The lines end together, at the present."""
    ratings = [rating for history in histories.values() for rating in history]
    games = max(max(map(len, histories.values())) - 1, 1)
    steps = round_steps(min(ratings) - 5, max(ratings) + 5, 5)
    axes = Axes(LEFT, 96, RIGHT, _HEIGHT - 64, (-games, 0), (steps[0], steps[-1]))
    image = titled_image(_("RATING"), MINT, _HEIGHT)
    axes.draw_gridlines(image, steps)
    ticks = round_steps(-games, 0, 8)
    axes.label_x_axis(image, ticks, _("GAMES AGO"), lambda game: str(-game))

    pen = Pen(image.size, supersampling=3)
    key, sentences = [], [_("A graph of rating, game by game.")]
    for (name, history), colour in zip(histories.items(), cycle((BLUE, GOLD, PINK))):
        points = [axes.at(*point) for point in enumerate(history, 1 - len(history))]
        draw_line(pen, points, colour)
        key.append((colour, f"{name} {history[-1]:.0f}"))
        sentences.append(
            ngettext(
                "{name}: from {first} to {last} over {count} game, "
                "lowest {lowest}, highest {highest}.",
                "{name}: from {first} to {last} over {count} games, "
                "lowest {lowest}, highest {highest}.",
                len(history) - 1,
                name=name,
                first=round(history[0]),
                last=round(history[-1]),
                lowest=round(min(history)),
                highest=round(max(history)),
            )
        )
    draw_key(image, 65, key, 25)
    overlay(image, pen.finish())
    return Picture(png(image), "rating.png", alt_text(sentences))


def spread_picture(scores: Mapping[int, int], latest: int | None) -> Picture:
    """Graph how many days took each number of shots, with the `latest` score picked out."""
    scores = {shots: days for shots, days in sorted(scores.items()) if days}
    fewest, most = min(scores, default=40), max(scores, default=40)
    across = (min(fewest - 2, most - 12) - 0.5, min(max(most + 2, fewest + 12), 100) + 0.5)
    steps = round_steps(0, max(scores.values(), default=1), 4)
    axes = Axes(LEFT, 100, RIGHT, _HEIGHT - 64, across, (0, steps[-1]))
    image = titled_image(_("DAILY SCORES"), ORANGE, _HEIGHT)
    write(image, (12, 66), _("DAYS"), 21, MUTED)
    axes.draw_gridlines(image, steps)
    axes.label_x_axis(image, round_steps(*across, 12), _("SHOTS"))

    pen = Pen(image.size, supersampling=3)
    for shots, days in scores.items():
        _draw_bar(pen, axes, shots, days, GOLD if shots == latest else blend(PANEL, BLUE, 0.75))
    sentences = [_("A histogram of daily scores.")]
    if scores:
        played, mean = sum(scores.values()), number(fmean(scores, scores.values()), 1)
        note = _("best {fewest} · average {mean}", fewest=fewest, mean=mean)
        write_note(image, f"{days_text(played)} · {note}".upper())
        sentences += [
            ngettext("{count} day played.", "{count} days played.", played),
            ngettext(
                "Best {count} shot, worst {most}, average {mean}, most often {commonest}.",
                "Best {count} shots, worst {most}, average {mean}, most often {commonest}.",
                fewest,
                most=most,
                mean=mean,
                commonest=max(scores, key=scores.__getitem__),
            ),
        ]
    else:
        sentences.append(_("No days played yet."))
    if latest is not None and latest in scores:
        x, y = axes.at(latest, scores[latest])
        pen.line([(x, 78), (x, y - 6)], GOLD, 2)
        middle = round(min(max(x, LEFT + 62), WIDTH - 70))
        draw_card(image, (middle - 62, 50, middle + 62, 81), GOLD)
        write(
            image,
            (middle, 65),
            _("LATEST {shots}", shots=latest),
            22,
            NIGHT,
            "m",
            bold=True,
            room=116,
        )
        sentences.append(ngettext("Latest: {count} shot.", "Latest: {count} shots.", latest))
    overlay(image, pen.finish())
    return Picture(png(image), "spread.png", alt_text(sentences))


def _signed(value: float, places: int = 0) -> str:
    if not round(value, places):
        return "0"
    return ("+" if value > 0 else "−") + number(abs(value), places)


@contextmanager
def _pen_for(image: Image.Image, axes: Axes, margin: int) -> Iterator[Pen]:
    """A pen that covers only the axes and a margin, since a larger pen is slower."""
    left, top = axes.left - margin, axes.top - margin
    size = axes.right + margin - left, axes.bottom + margin - top
    pen = Pen(size, origin=(-left, -top), supersampling=2)
    yield pen
    overlay(image, pen.finish(), (left, top))


def _draw_bar(pen: Pen, axes: Axes, x: float, height: float, colour: Colour) -> None:
    """Draw a bar, at least 4 pixels high so that a zero still shows."""
    half = min((axes.x(1) - axes.x(0)) * 0.4, 24)
    top = min(axes.y(height), axes.bottom - 4)
    pen.box((axes.x(x) - half, top), (axes.x(x) + half, axes.bottom), colour, min(half / 2, 3))
