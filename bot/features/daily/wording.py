"""What the daily's private and public messages have in common."""

from datetime import date

from discord import ButtonStyle

from seabattle.language import _, day_name, ngettext
from seabattle.times.days import Puzzle, number_of

from ...screens.controls import Action, Control
from ...screens.screen import Button
from ...screens.wording import dotted


def play_today(day: date) -> Button:
    """The Play today button. It always opens today's daily: `day` only identifies its post."""
    return Button(_("Play today"), Control(Action.TODAY, detail=str(day)), ButtonStyle.success)


def title(day: date) -> str:
    return _("**Sea Battle daily #{number}**", number=number_of(day))


def heading(puzzle: Puzzle) -> str:
    return dotted(title(puzzle.day), day_name(puzzle.day), _("par {par}", par=puzzle.par))


def against_par(shots: int, par: int) -> str:
    if shots == par:
        return ngettext("{count} shot, level par", "{count} shots, level par", shots)
    if shots > par:
        return ngettext(
            "{count} shot, {gap} over par", "{count} shots, {gap} over par", shots, gap=shots - par
        )
    return ngettext(
        "{count} shot, {gap} under par", "{count} shots, {gap} under par", shots, gap=par - shots
    )
