"""What the panels of a server's settings have in common."""

from seabattle.language import _
from seabattle.times.typed_times import MAX_TIME_TEXT

from .controls import Control
from .screen import Button, Form


def checklist_button() -> Button:
    return Button(_("All settings"), Control("server-choice", detail="show"))


def clock_time(minute: int) -> str:
    """Write minutes after midnight as a time of day.

    >>> clock_time(545)
    '09:05'
    """
    return f"{minute // 60:02}:{minute % 60:02}"


def time_form(control: Control, minute: int) -> Form:
    advice = _("Such as 9:00 or 9:30 PM, in this server's time zone")
    return Form(
        _("Change the time"), control, _("Time of day"), advice, MAX_TIME_TEXT, clock_time(minute)
    )
