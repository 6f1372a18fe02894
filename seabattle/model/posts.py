"""A post: a public message that is sent exactly once, and then kept up to date."""

from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from seabattle.model.places import Place

LOST = 0
"""The `message_id` of a post that was deleted, or that may have gone out and cannot be found."""


class PostKind(StrEnum):
    DAILY = "daily"
    HUNT = "hunt"
    TOURNAMENT = "tournament"
    TOURNAMENT_NEWS = "tournament-news"
    ROUND = "round"
    RAID = "raid"
    ARENA = "arena"
    ARENA_NEWS = "arena-news"
    WELCOME = "welcome"
    STREAK_REMINDER = "streak-reminder"
    ERASED = "erased"
    """A message about a member who has deleted their data. Its subject is its own id."""


class PostKey(NamedTuple):
    kind: str
    subject: int
    """The id of its hunt, tournament or event, or for a daily post, its date's ordinal."""
    guild_id: int

    @classmethod
    def daily(cls, guild_id: int, day: date) -> "PostKey":
        return cls(PostKind.DAILY, day.toordinal(), guild_id)

    @property
    def day(self) -> date | None:
        return date.fromordinal(self.subject) if self.kind == PostKind.DAILY else None


class KeptPost(NamedTuple):
    key: PostKey
    place: Place
    message_id: int | None = None
    """Its message, or None until it is known to have gone out."""
    tried_at: datetime | None = None
    """When sending began. With no `message_id`, the post may have gone out unrecorded."""
    changes: int = 0
    """Counts requests for an edit, so that one made during an edit is not missed."""
    failing_since: datetime | None = None
    can_wait: bool = False
    """Whether the edit that is due is only a correction, which goes behind other requests."""
    role_id: int | None = None
    """A role to ping when it first goes out."""
