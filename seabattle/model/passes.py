"""What lets a member into the touch board."""

from datetime import datetime
from typing import NamedTuple

from seabattle.model.places import Place
from seabattle.model.seats import Member


class TouchBoard(NamedTuple):
    """Where the touch board is served."""

    url: str
    """Its public address, which ends with a slash."""
    is_activity: bool = False
    """Whether it can also be opened inside Discord."""

    def link(self, code: str, subject: str) -> str:
        """The address that signs a member in. A browser sends nothing after the # to any log."""
        return f"{self.url}#{code}/{subject}"


class Pass(NamedTuple):
    """Whom a link signs in, and where they came from. A stored session has only who."""

    member: Member
    place: Place
    """The channel where they asked for the link. Games that they start on the page belong to it."""
    language: str
    opens: str
    """What the page shows first, such as `g12` for game 12. Empty for the menu."""
    issued_at: datetime
