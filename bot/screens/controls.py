"""Component ids. All that a button needs is in its id, so it outlives any restart."""

import re
from typing import NamedTuple

from seabattle.language import phrase
from seabattle.model.refusals import GuidedRefusal, NextStep

PREFIX = "sb:"

_ID = re.compile(rf"{PREFIX}([a-z-]+):([0-9]{{1,19}}):([0-9]{{1,6}}):([A-Za-z0-9.-]{{0,40}})")
_LARGEST_ID = 2**63 - 1


class UnknownControl(GuidedRefusal):
    def __init__(self) -> None:
        super().__init__(phrase("That button doesn't work here."), next_step=NextStep.BOARD)


class Control(NamedTuple):
    """The id of a button, menu or form: what it does, and to what.

    >>> str(Control("fire", 7, 12, "B4"))
    'sb:fire:7:12:B4'
    """

    action: str
    """The name that its handler declares with `@action`."""
    subject: int = 0
    """The id of what it acts on, such as a game, an event or a member."""
    version: int = 0
    """A number that depends on the action: shots seen, a fleet's edits, a page or a switch."""
    detail: str = ""

    def __str__(self) -> str:
        return f"{PREFIX}{self.action}:{self.subject}:{self.version}:{self.detail}"

    @classmethod
    def parse(cls, custom_id: str) -> "Control":
        found = _ID.fullmatch(custom_id)
        if not found or int(found[2]) > _LARGEST_ID:
            raise UnknownControl
        return cls(found[1], int(found[2]), int(found[3]), found[4])
