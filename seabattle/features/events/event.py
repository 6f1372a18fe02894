"""An event and its members, as plain data. They hold no secret."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from seabattle.engine import Rules
from seabattle.model import Member, Pace, Place, PostKey, Subject, Timer


class Stage(StrEnum):
    """Where an event is in its life. It waits, runs, and then ends in one of the other stages."""

    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called-off"
    MISSED = "missed"
    """The bot was down when it should have begun."""
    TOO_FEW = "too-few"
    LAPSED = "lapsed"
    """It had to be started by hand, and nobody did."""
    UNPLAYED = "unplayed"
    """It ran to its end without a game being won, so there is no title."""
    STRANDED = "stranded"
    """The bot can no longer post in its channel."""


OPEN_STAGES = (Stage.WAITING, Stage.RUNNING)


@dataclass(frozen=True, kw_only=True)
class Event:
    id: int
    kind: str
    """The name of its `EventKind`."""
    place: Place
    rules: Rules
    starts_at: datetime
    """When it stops waiting. It then starts if it `starts_itself`, and otherwise lapses."""
    starts_itself: bool = True
    minutes: int = 0
    """How long it was asked to run, or 0 if its kind decides when it ends."""
    pace: Pace = Pace.LIVE
    language: str | None = None
    """Its organiser's language, which its post uses outside servers."""
    is_night: bool = False
    """Whether it is a weekly night's, which has no organiser."""
    stage: Stage = Stage.WAITING
    timer: Timer | None = None
    """Counts its `minutes` down, once it has started. An outage puts the deadline off."""
    closed_at: datetime | None = None
    version: int = 0
    """Rises with every change that a page or a panel should follow."""
    wakes: int = 0
    """Counts unanswered requests for its timed work, so that none made during it is missed."""
    message_id: int | None = None
    """Its post's message, or None if that is not known to be up."""
    is_post_lost: bool = False
    """Whether its post was deleted, or is known never to have gone out."""

    @property
    def is_open(self) -> bool:
        return self.stage in OPEN_STAGES

    @property
    def ends_at(self) -> datetime:
        """When its `minutes` are up."""
        return (
            self.timer.deadline if self.timer else self.starts_at + timedelta(minutes=self.minutes)
        )

    @property
    def subject(self) -> Subject:
        return Subject.event(self.id)

    @property
    def post_key(self) -> PostKey:
        return PostKey(self.kind, self.id, self.place.guild_id)

    @property
    def news_key(self) -> PostKey:
        """The post that announces how it ended, if its kind sends one."""
        return self.post_key._replace(kind=news_of(self.kind))


class EventMember(NamedTuple):
    """A member's part in an event."""

    member: Member
    is_organiser: bool
    number: int | None
    """Their place in the order of joining, or None for an organiser who has not joined."""
    joined_at: datetime | None
    has_left: bool
    """Whether they have paused or withdrawn. They stay on the list, but get no more games."""
    game_id: int | None
    """Their latest game in it, which may be over."""
    seed: int | None
    is_shown: bool
    """False for a member who has left the leaderboards, or is excluded from them."""
    takes_place: bool
    """Whether they are in its standings. Once it is over that stays so, even if they are hidden."""
    takes_pings: bool


class Placing(NamedTuple):
    """A row of an event's standings."""

    place: int
    """Equal scores share a place."""
    member: Member
    score: int


def news_of(kind: str) -> str:
    """The kind of post that announces how this kind of event ended."""
    return f"{kind}-news"
