"""What a game is made of, beyond its rules. Pure: nothing here reads a database or a clock.

`Match` is left out of these names, because it holds the secrets that a `MatchView` does not.
"""

from seabattle.model.failures import HeldUp, StorageProblem, StorageUnavailable, UnreadableGame
from seabattle.model.listings import Listing
from seabattle.model.places import NO_GUILD, Place, PlaceKind, Shards
from seabattle.model.records import Duelist, Record
from seabattle.model.seats import ANONYMOUS, Member, Preferences, RatingChange, Seat
from seabattle.model.servers import Post, RoleHolder, Server, ServerChoices
from seabattle.model.stages import Ending, Notice, Phase, PlayerAction
from seabattle.model.standings import Page, Score, Standing
from seabattle.model.terms import Mode, NewGame, Pace, Terms
from seabattle.model.timers import Outage, Timer
from seabattle.model.views import FairPlay, MatchView

__all__ = [
    "ANONYMOUS",
    "NO_GUILD",
    "Duelist",
    "Ending",
    "FairPlay",
    "HeldUp",
    "Listing",
    "MatchView",
    "Member",
    "Mode",
    "NewGame",
    "Notice",
    "Outage",
    "Pace",
    "Page",
    "Phase",
    "Place",
    "PlaceKind",
    "PlayerAction",
    "Post",
    "Preferences",
    "RatingChange",
    "Record",
    "RoleHolder",
    "Score",
    "Seat",
    "Server",
    "ServerChoices",
    "Shards",
    "Standing",
    "StorageProblem",
    "StorageUnavailable",
    "Terms",
    "Timer",
    "UnreadableGame",
]
