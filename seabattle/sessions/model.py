"""The stored types that sessions hand to their callers."""

from typing import NamedTuple

from seabattle.storage.due import Shards
from seabattle.storage.errors import StorageProblem, StorageUnavailable, UnreadableGame
from seabattle.storage.games import Listing
from seabattle.storage.match import (
    Ending,
    Match,
    Mode,
    Notice,
    Pace,
    Phase,
    Place,
    Preferences,
    Seat,
)
from seabattle.storage.rankings import Page, Standing
from seabattle.storage.servers import Post, Server
from seabattle.storage.tables import NO_SERVER
from seabattle.storage.totals import Duelist, Record

__all__ = [
    "NO_SERVER",
    "Duelist",
    "Ending",
    "Listing",
    "Match",
    "Member",
    "Mode",
    "Notice",
    "Pace",
    "Page",
    "Phase",
    "Place",
    "Post",
    "Preferences",
    "Record",
    "Seat",
    "Server",
    "Shards",
    "Standing",
    "StorageProblem",
    "StorageUnavailable",
    "UnreadableGame",
]


class Member(NamedTuple):
    id: int
    name: str
