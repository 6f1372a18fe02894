"""What lets a member into the touch board."""

from datetime import datetime
from typing import NamedTuple

from seabattle.model.places import Place
from seabattle.model.seats import Member


class Pass(NamedTuple):
    """Whom a link signs in, and where they came from. A stored session has only who."""

    member: Member
    place: Place
    """The channel where they asked for the link. Games that they start on the page belong to it."""
    language: str
    opens: str
    """What the page shows first, such as `g12` for game 12. Empty for the menu."""
    issued_at: datetime
