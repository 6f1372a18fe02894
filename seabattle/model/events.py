"""Raids and arenas: events that a crowd plays together under one post. They hold no secret."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from seabattle.engine import Rules
from seabattle.model.places import Place
from seabattle.model.posts import PostKey, PostKind
from seabattle.model.timers import Timer

_FIRST_EVENT_ID = 1 << 32


def is_event(subject: int) -> bool:
    """Whether an id is an event's or a tournament's. Theirs are far above any game's."""
    return subject >= _FIRST_EVENT_ID


class EventKind(StrEnum):
    RAID = "raid"
    ARENA = "arena"


class EventStage(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called-off"
    MISSED = "missed"
    """The bot was down when it should have begun."""


OPEN_STAGES = (EventStage.WAITING, EventStage.RUNNING)


@dataclass(frozen=True)
class Event:
    id: int
    kind: EventKind
    place: Place
    rules: Rules
    stage: EventStage
    starts_at: datetime
    timer: Timer
    """An arena's clock, whose deadline is its end. A raid keeps time by its waves."""
    version: int = 0
    """Rises with every change that a page or a panel should follow."""
    game_id: int | None = None
    """In a raid, the game of the current wave. The next two fields are its score."""
    waves: int = 0
    sinkings: int = 0
    minutes: int = 0
    """How long an arena was asked to run. An outage adds to that."""

    @property
    def is_open(self) -> bool:
        return self.stage in OPEN_STAGES

    def post_key(self, kind: PostKind | None = None) -> PostKey:
        return PostKey(kind or PostKind(self.kind), self.id, self.place.guild_id)


class RaidShot(NamedTuple):
    game_id: int
    user_id: int
    name: str
    fired_at: datetime
    sank: str | None
    """The English name of the kind of ship that it sank."""


class Gunner(NamedTuple):
    """What one member did in a raid."""

    name: str
    sinkings: int
    hits: int
    shots: int
