"""A server's choices, its daily schedule, and the posts made to it."""

from datetime import datetime
from typing import NamedTuple


class Server(NamedTuple):
    guild_id: int
    timezone: str | None = None
    channel_id: int | None = None
    post_minute: int | None = None
    """Minutes after local midnight."""
    role_id: int | None = None
    post_at: datetime | None = None
    paused: str | None = None
    """Why posts have stopped, in words for the server's admins."""


class ServerChoices(NamedTuple):
    game_channels: tuple[int, ...] = ()
    """The channels for public games, their threads included. Empty means anywhere."""
    duel_threads: bool = False
    challenge_role_id: int | None = None
    """The role that an open challenge pings."""
    language: str | None = None
    """The language of public messages. None means English."""
    champion_role_id: int | None = None
    """The role given to the latest month's winner."""


class RoleHolder(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


class Post(NamedTuple):
    channel_id: int
    tried_at: datetime
    message_id: int | None = None
