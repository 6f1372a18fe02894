"""How a post is identified. A post is a public message that the bot keeps up to date."""

from typing import NamedTuple


class PostKey(NamedTuple):
    kind: str
    """The name that its feature gives to such posts. It is stored, so it never changes."""
    subject: int
    """Which one of its kind it is, such as an event's id or a date's ordinal."""
    guild_id: int
