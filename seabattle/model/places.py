"""Channels, the kinds of place that they are in, and the shards that serve them."""

from enum import StrEnum
from typing import NamedTuple, Self

NO_GUILD = 0
"""The `guild_id` of a place that is in no server."""
ALL_SERVERS = 0
"""The `guild_id` of a member's records and scores across all servers."""

SNOWFLAKE_TIME = 1 << 22
"""A Discord id divided by this is the time that it was made, which decides its shard."""


class PlaceKind(StrEnum):
    SERVER = "server"
    SERVER_WITHOUT_BOT = "server-without-bot"
    """The server has installed the commands, but not the bot's user."""
    GUEST_SERVER = "guest-server"
    """The server has installed nothing. A member has the app on their own account."""
    BOT_DM = "bot-dm"
    CHAT = "chat"
    """Other people's DM or group chat."""


class _Ids(NamedTuple):
    guild_id: int
    channel_id: int


class Place(_Ids):
    """A channel. `kind` is ignored in comparisons, since the bot can join a server later."""

    _kind: PlaceKind | None = None
    parent_id: int | None = None
    """For a thread, the channel that it is in, if that is known. It is never stored."""

    def __new__(
        cls,
        guild_id: int,
        channel_id: int,
        kind: PlaceKind | None = None,
        parent_id: int | None = None,
    ) -> Self:
        place = super().__new__(cls, guild_id, channel_id)
        place._kind, place.parent_id = kind, parent_id
        return place

    @property
    def kind(self) -> PlaceKind:
        return self._kind or (PlaceKind.BOT_DM if self.guild_id == NO_GUILD else PlaceKind.SERVER)

    @property
    def has_bot(self) -> bool:
        """Whether the bot can post and edit there unprompted. Elsewhere it can only answer."""
        return self.kind in (PlaceKind.SERVER, PlaceKind.BOT_DM)

    @property
    def is_user_installed(self) -> bool:
        """Whether only a member has installed the app here, so that the others have no commands."""
        return self.kind in (PlaceKind.GUEST_SERVER, PlaceKind.CHAT)

    @property
    def home_id(self) -> int:
        """`server_id` as it is stored: `NO_GUILD` where there is none."""
        return self.server_id or NO_GUILD

    @property
    def server_id(self) -> int | None:
        """The server on whose leaderboards a game here counts, if there is one."""
        has_tables = self.kind in (PlaceKind.SERVER, PlaceKind.SERVER_WITHOUT_BOT)
        return self.guild_id if has_tables else None


class Shards(NamedTuple):
    """The shards that one process is serving, and how many there are in all."""

    total: int
    ids: frozenset[int]

    def of(self, guild_id: int) -> int:
        return guild_id // SNOWFLAKE_TIME % self.total
