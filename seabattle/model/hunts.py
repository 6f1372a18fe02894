"""An open hunt: one fleet, which anyone in a channel may hunt once before it closes."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from seabattle.engine import Rules
from seabattle.model.places import Place
from seabattle.model.posts import LOST, PostKey, PostKind
from seabattle.model.timers import Timer

FEWEST_MINUTES = 10
MOST_MINUTES = 7 * 24 * 60

NO_POST = LOST
"""The `message_id` of a hunt whose post was deleted, or could not be found."""


@dataclass(frozen=True)
class Hunt:
    """An open hunt's public facts, which leave out the fleet."""

    id: int
    place: Place
    rules: Rules
    is_hand_placed: bool
    """Whether its starter hid the ships."""
    minutes: int
    """How long its starter asked for it to stay open. An outage adds to that."""
    opened_at: datetime
    timer: Timer
    language: str
    """Its starter's language, which its post uses outside servers."""
    closed_at: datetime | None = None
    message_id: int | None = None
    """Its post's message, or None until the post is known to have gone out."""
    changes: int = 0
    """Counts requests to edit its post, so that one made during an edit is not missed."""

    @property
    def post_key(self) -> PostKey:
        return PostKey(PostKind.HUNT, self.id, self.place.guild_id)

    @property
    def is_closed(self) -> bool:
        return self.closed_at is not None


class Starter(NamedTuple):
    """The member who asked for a hunt."""

    hunt_id: int
    user_id: int
    guild_id: int
    name: str
    minutes: int
    game_id: int | None = None
    """The game in which they place the hunt's fleet, or None if the fleet is random."""


class HuntScore(NamedTuple):
    place: int
    """Equal scores share a place."""
    name: str
    shots: int


class Tally(NamedTuple):
    """How many joined, finished and won a hunt. Opted-out and excluded members are not counted."""

    joined: int
    finished: int
    winners: int
