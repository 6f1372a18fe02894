"""What the core needs from the place where games are shown to a crowd, such as Discord."""

from collections.abc import Set
from typing import NamedTuple

from seabattle.model import MatchView, Member, Place, Shards
from seabattle.model.posts import PostKey


class ChannelMember(NamedTuple):
    """Someone in a server, and what they may do in one of its channels."""

    member: Member
    is_bot: bool
    can_see: bool
    """False for any private thread, since who is in one is not known."""
    can_post: bool
    """Whether they could send a command there."""


class Venue:
    """A venue with no channels, where nothing is posted and nobody is out of reach.

    A front end that has channels overrides these. Any of them may raise `HeldUp`.
    """

    has_boards = False
    """Whether a public game gets a message of its own."""

    # What the core asks

    def connected_shards(self) -> Shards:
        return Shards(1, frozenset([0]))

    def server_ids(self) -> Set[int] | None:
        """The servers that the bot is in, or None if that cannot be told."""
        return None

    def is_deleted(self, guild_id: int, channel_id: int) -> bool:
        return False

    async def may_post(self, place: Place) -> bool:
        return True

    async def is_stranded(self, place: Place) -> bool:
        """Whether nobody can play there: it is deleted or locked, or the bot was removed."""
        return False

    async def has_left(self, guild_id: int, user_id: int, channel_id: int = 0) -> bool:
        """Whether a member is known to have left a server, or to have lost sight of a channel."""
        return False

    async def find_member(self, place: Place, user_id: int) -> ChannelMember | None:
        """Look someone up in a channel's server. None if they or the channel are not there."""
        return None

    async def search_members(self, guild_id: int, text: str) -> list[Member]:
        """A few of the people in a server whose names begin with some text."""
        return []

    async def require_welcome(self, guild_id: int, user_id: int) -> None:
        """Refuse a member whom the host has blocked."""

    def parent_of(self, channel_id: int) -> int | None:
        """The channel that a thread is in, if that is known."""
        return None

    def mention(self, channel_id: int) -> str:
        """How to refer to a channel in a message."""
        return f"#{channel_id}"

    def channel_name(self, guild_id: int, channel_id: int) -> str | None:
        return None

    # What the core has the front end do

    async def show_post(self, key: PostKey, *, is_new: bool = False) -> None:
        """Send a post if it has yet to go out, and otherwise bring it up to date.

        `is_new` says that a post which is usually a command's answer was asked for on the page.
        """

    async def post_result(self, view: MatchView, member: Member, place: Place) -> int:
        """Post a member's win in a channel for them, and return the message's id."""
        raise NotImplementedError

    async def post_profile(self, member: Member, place: Place) -> int:
        """Post a member's profile in a channel for them, and return the message's id."""
        raise NotImplementedError

    async def give_thread(self, match_id: int) -> None:
        """Give a duel that has just begun on the page its own thread, if its server wants that."""

    async def delete_message(self, place: Place, message_id: int) -> None:
        """Try to delete one of the bot's own messages."""

    async def update_roles(self, guild_id: int) -> None:
        """Give the roles that the bot awards in a server to whoever should now have them."""

    async def tick(self) -> None:
        """Do any bookkeeping that waits for the scheduler's next tick."""
