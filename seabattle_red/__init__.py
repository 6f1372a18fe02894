"""Sea Battle as a cog for Red. The game itself must be installed in Red's Python."""

from contextlib import AsyncExitStack

from redbot.core import commands
from redbot.core.bot import Red
from redbot.core.data_manager import cog_data_path
from redbot.core.utils import get_end_user_data_statement

from seabattle_discord import keeping_entry_point, run_as_extension

__red_end_user_data_statement__ = get_end_user_data_statement(__file__)


class SeaBattle(commands.Cog):  # type: ignore[misc]
    """Play Sea Battle with `/seabattle`."""

    def __init__(self, bot: Red) -> None:
        self._bot = bot
        self._stack = AsyncExitStack()

    async def cog_load(self) -> None:
        self._game = await self._stack.enter_async_context(
            run_as_extension(self._bot, cog_data_path(self))
        )
        self._game.set_access_check(self._is_allowed)
        # Red runs this check, which applies `[p]ignore`, only on commands.
        self._game.set_interaction_check(self._bot.tree.interaction_check)
        self._stack.enter_context(keeping_entry_point(self._bot))

    async def cog_unload(self) -> None:
        await self._stack.aclose()

    async def red_delete_data_for_user(self, *, requester: str, user_id: int) -> None:
        await self._game.erase(user_id)

    async def _is_allowed(self, guild_id: int, user_id: int) -> bool:
        """Red applies its blocklist to commands, but not to the touch board."""
        guild = self._bot.get_guild(guild_id)
        member = guild and guild.get_member(user_id)
        return bool(
            await self._bot.allowed_by_whitelist_blacklist(member, who_id=user_id, guild=guild)
        )


async def setup(bot: Red) -> None:
    await bot.add_cog(SeaBattle(bot))
