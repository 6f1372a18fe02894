"""One line of what `seabattle doctor` reports."""

from typing import NamedTuple


class Finding(NamedTuple):
    subject: str
    text: str
    is_ok: bool = True
    is_warning: bool = False
    """Worth a look, but possibly deliberate, so `doctor` still succeeds."""
    needs_start: bool = False
    """Whether it is to be expected until the bot has been started with these settings."""
