"""Where a game is played, and which process looks after it."""

from enum import StrEnum
from typing import NamedTuple

NO_GUILD = 0
"""The `guild_id` of a place that is in no server."""

SNOWFLAKE_TIME = 1 << 22
"""A Discord id divided by this is the time that it was made, which decides its shard."""


class PlaceKind(StrEnum):
    SERVER = "server"
    BOT_DM = "bot-dm"


class Place(NamedTuple):
    guild_id: int
    channel_id: int

    @property
    def kind(self) -> PlaceKind:
        return PlaceKind.BOT_DM if self.guild_id == NO_GUILD else PlaceKind.SERVER

    @property
    def server_id(self) -> int | None:
        """The server whose tables a game here counts in, if there is one."""
        return self.guild_id if self.kind is PlaceKind.SERVER else None


class Shards(NamedTuple):
    """The part of Discord that one process is serving."""

    total: int
    ids: frozenset[int]

    def of(self, guild_id: int) -> int:
        return guild_id // SNOWFLAKE_TIME % self.total
