"""Plain data that several features share. Nothing here reads a database or a clock.

`Match` is left out of these names, because it holds the secrets that a `MatchView` does not.
"""

from seabattle.model.failures import HeldUp, StorageProblem, StorageUnavailable, UnreadableGame
from seabattle.model.listings import Listing
from seabattle.model.places import NO_GUILD, Place, PlaceKind, Shards
from seabattle.model.posts import PostKey
from seabattle.model.seats import (
    ANONYMOUS,
    CareerGain,
    Member,
    Preferences,
    RatingChange,
    Remark,
    Seat,
)
from seabattle.model.stages import Ending, Notice, Phase, PlayerAction
from seabattle.model.subjects import Subject
from seabattle.model.terms import NewGame, Pace, Terms
from seabattle.model.timers import Outage, Timer
from seabattle.model.views import FairPlay, MatchView

__all__ = [
    "ANONYMOUS",
    "NO_GUILD",
    "CareerGain",
    "Ending",
    "FairPlay",
    "HeldUp",
    "Listing",
    "MatchView",
    "Member",
    "NewGame",
    "Notice",
    "Outage",
    "Pace",
    "Phase",
    "Place",
    "PlaceKind",
    "PlayerAction",
    "PostKey",
    "Preferences",
    "RatingChange",
    "Remark",
    "Seat",
    "Shards",
    "StorageProblem",
    "StorageUnavailable",
    "Subject",
    "Terms",
    "Timer",
    "UnreadableGame",
]
