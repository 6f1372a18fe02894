"""Members, and their seats in a game."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

ANONYMOUS = 0
"""The player id left in a duel by a member who deleted their data."""
DELETED_NAME = "A former player"
"""The name stored, or given out, for someone who may not be named. It is shown translated."""


def is_guest(user_id: int | None) -> bool:
    """Whether a player came by an invitation. A guest's id is below 0, as no Discord id is."""
    return user_id is not None and user_id < 0


class Member(NamedTuple):
    id: int
    name: str


class Preferences(NamedTuple):
    text_mode: bool = False
    pings: bool = True
    listed: bool = True
    remarks: bool = True
    """Whether to show the set phrases that opponents send."""


class Remark(NamedTuple):
    """A set phrase that a player has sent to their opponent."""

    name: str
    after_shots: int
    said_at: datetime


class RatingChange(NamedTuple):
    rating: float
    change: float
    provisional: bool


class CareerGain(NamedTuple):
    """What a finished game added to a member's career."""

    points: int
    total: int
    medals: tuple[str, ...] = ()
    """The names of the medals that it earned."""


@dataclass(frozen=True)
class Seat:
    """One side's player. `user_id` is None for the computer and for an open challenge."""

    user_id: int | None = None
    name: str = ""
    ready: bool = False
    draft: int = 0
    """Counts edits of the fleet, so that an outdated setup panel can be recognised."""
    rating: RatingChange | None = None
    career: CareerGain | None = None
    preferences: Preferences = field(default=Preferences())
    """The player's settings. They are loaded with the game, but never saved with it."""
    on_page: bool = False
    """Whether the player's latest action was on the touch board, and not in Discord."""
    remark: Remark | None = None
    """The latest that they have sent."""
    is_shut_out: bool = False
    """Whether they have lost the game's channel. Set as the game ends, and never stored."""
