"""What the daily's private and public messages have in common."""

from datetime import date

from discord import ButtonStyle

from seabattle.language import _, day_name
from seabattle.times.days import Puzzle

from ...screens.controls import Control
from ...screens.screen import Button
from ...words.terms import daily_title, dotted


def play_today(day: date, under: str = "") -> Button:
    """The Play today button, which always opens today's daily.

    `day` only identifies the daily post. Any other public message says what it is `under`, so that
    it is not taken for that post.
    """
    detail = f"{day}.{under}" if under else str(day)
    return Button(_("Play today"), Control("today", detail=detail), ButtonStyle.success)


def heading(puzzle: Puzzle, *, with_date: bool = True) -> str:
    when = day_name(puzzle.day) if with_date else None
    return dotted(daily_title(puzzle.day), when, _("par {par}", par=puzzle.par))
