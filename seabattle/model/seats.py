"""Members, and their seats in a game."""

from dataclasses import dataclass, field
from typing import NamedTuple

ANONYMOUS = 0
"""The player id left in a duel by a member who deleted their data."""
DELETED_NAME = "A former player"
"""The name stored, or given out, for someone who may not be named. It is shown translated."""


class Member(NamedTuple):
    id: int
    name: str


class Preferences(NamedTuple):
    text_mode: bool = False
    pings: bool = True
    listed: bool = True


class RatingChange(NamedTuple):
    rating: float
    change: float
    provisional: bool


@dataclass(frozen=True)
class Seat:
    """One side's player. `user_id` is None for the computer and for an open challenge."""

    user_id: int | None = None
    name: str = ""
    ready: bool = False
    draft: int = 0
    """Counts edits of the fleet, so that an outdated setup panel can be recognised."""
    rating: RatingChange | None = None
    preferences: Preferences = field(default=Preferences())
    """The player's settings. They are loaded with the game, but never saved with it."""
    on_page: bool = False
    """Whether the player's latest action was on the touch board, and not in Discord."""
    is_shut_out: bool = False
    """Whether they have lost the game's channel. Set as the game ends, and never stored."""
