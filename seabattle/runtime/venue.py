"""What the core needs from the place where games are shown to a crowd, such as Discord."""

from collections.abc import Set

from seabattle.model import Place, Shards
from seabattle.model.posts import PostKey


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

    async def require_welcome(self, guild_id: int, user_id: int) -> None:
        """Refuse a member whom the host has blocked."""

    def parent_of(self, channel_id: int) -> int | None:
        """The channel that a thread is in, if that is known."""
        return None

    def mention(self, channel_id: int) -> str:
        """How to refer to a channel in a message."""
        return f"#{channel_id}"

    # What the core has the front end do

    async def show_post(self, key: PostKey, *, is_new: bool = False) -> None:
        """Send a post if it has yet to go out, and otherwise bring it up to date.

        `is_new` says that a post which is usually a command's answer was asked for on the page.
        """

    async def update_roles(self, guild_id: int) -> None:
        """Give the roles that the bot awards in a server to whoever should now have them."""

    async def tick(self) -> None:
        """Do any bookkeeping that waits for the scheduler's next tick."""
