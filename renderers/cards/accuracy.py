"""A member's accuracy over time, as a graph and in words."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from statistics import fmean

from renderers.drawing.axes import LEFT, RIGHT, Axes, draw_key, draw_line, round_steps
from renderers.drawing.layout import overlay, titled_image
from renderers.drawing.lettering import write
from renderers.drawing.palette import BLUE, GOLD, MINT, MUTED, PANEL, PINK, blend
from renderers.drawing.pen import Pen
from renderers.pictures import Picture, png
from renderers.words import alt_text
from seabattle.language import _, ngettext

RECENT = 5
"""How many games each point of the line averages."""

_HEIGHT = 440


def accuracy_picture(histories: Mapping[str, Sequence[float]]) -> Picture:
    """Graph each history: a dot for each game (0 to 100, oldest first) and a running average.

    The key gives the mean of all the games, which is the figure that the words give.
    """
    games = max(max(map(len, histories.values())) - 1, 1)
    lowest = min(min(history) for history in histories.values())
    steps = range(min(int(lowest) // 20 * 20, 60), 101, 20)
    axes = Axes(LEFT, 100, RIGHT, _HEIGHT - 64, (-games * 1.03, games * 0.02), (steps[0], 100))
    image = titled_image(_("ACCURACY"), MINT, _HEIGHT, room=690)
    axes.draw_gridlines(image, steps)
    ticks = round_steps(-games, 0, 8)
    axes.label_x_axis(image, ticks, _("GAMES AGO"), lambda game: str(-game))
    note = ngettext("LINE: AVERAGE OF {count} GAME", "LINE: AVERAGE OF {count} GAMES", RECENT)
    write(image, (12, 65), note, 21, MUTED, room=310)

    pen, key = Pen(image.size, supersampling=3), []
    for (name, history), colour in zip(histories.items(), cycle((BLUE, GOLD, PINK))):
        for point in enumerate(history, 1 - len(history)):
            pen.disc(*axes.at(*point), 5, blend(PANEL, colour, 0.55))
        means = [fmean(history[:end][-RECENT:]) for end in range(1, len(history) + 1)]
        draw_line(pen, [axes.at(*point) for point in enumerate(means, 1 - len(means))], colour)
        key.append((colour, f"{name} {fmean(history):.0f}%"))
    draw_key(image, 65, key, 25)
    overlay(image, pen.finish())
    told = (describe_accuracy(name, history) for name, history in histories.items())
    alt = alt_text([_("A graph of accuracy, game by game."), *told])
    return Picture(png(image), "accuracy.png", alt)


def describe_accuracy(name: str, history: Sequence[float]) -> str:
    if len(history) == 1:
        # Translators: here and in the next, the name is that of the rules, such as Classic.
        return _("{name}: {accuracy}% in one game.", name=name, accuracy=round(history[0]))
    told = ngettext(
        "{name}: {mean}% on average over {count} game, best {best}%, latest {latest}%.",
        "{name}: {mean}% on average over {count} games, best {best}%, latest {latest}%.",
        len(history),
        name=name,
        mean=round(fmean(history)),
        best=round(max(history)),
        latest=round(history[-1]),
    )
    if len(history) <= RECENT:
        return told
    trend = ngettext(
        "The last {count} game averaged {recent}%, against {earlier}% before.",
        "The last {count} games averaged {recent}%, against {earlier}% before.",
        RECENT,
        recent=round(fmean(history[-RECENT:])),
        earlier=round(fmean(history[:-RECENT])),
    )
    return f"{told} {trend}"
