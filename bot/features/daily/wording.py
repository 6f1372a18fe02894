"""What the daily's private and public messages have in common."""

from datetime import date

from discord import ButtonStyle

from seabattle.language import _, day_name
from seabattle.times.days import Puzzle

from ...screens.controls import Action, Control
from ...screens.screen import Button
from ...words.terms import daily_title, dotted


def play_today(day: date) -> Button:
    """The Play today button. It always opens today's daily: `day` only identifies its post."""
    return Button(_("Play today"), Control(Action.TODAY, detail=str(day)), ButtonStyle.success)


def heading(puzzle: Puzzle) -> str:
    return dotted(daily_title(puzzle.day), day_name(puzzle.day), _("par {par}", par=puzzle.par))
