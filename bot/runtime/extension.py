"""The game as an extension of someone else's `commands.Bot`, which is called the host.

It adds commands and listeners, and changes nothing else of the host's: not its error handlers,
its logging, its garbage collector or what it has registered with Discord.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import SystemRandom
from typing import Any

import discord
from discord.ext import commands

from renderers import warm_up
from seabattle.privacy import deletion

from ..features.commands import make_commands
from ..interactions.metrics import metrics_for
from ..interactions.request import custom_id_of
from ..screens.controls import Control, UnknownControl
from .service import GameService
from .settings import BadSetting, load_settings

Host = commands.Bot | commands.AutoShardedBot
InteractionCheck = Callable[[discord.Interaction[Any]], Awaitable[bool]]


class Extension(GameService):
    _interaction_check: InteractionCheck | None = None

    def set_interaction_check(self, check: InteractionCheck) -> None:
        """Answer only the buttons and forms that pass a check. The check answers the others."""
        self._interaction_check = check

    def set_access_check(self, admits: Callable[[int, int], Awaitable[bool]]) -> None:
        """Limit the buttons and the touch board to those `admits(guild_id, user_id)` allows."""
        self._venue.admits = admits

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        """Answer our own buttons, and leave every other to the host."""
        try:
            Control.parse(custom_id_of(interaction))
        except UnknownControl:
            return
        if self._interaction_check is None or await self._interaction_check(interaction):
            await super().on_interaction(interaction)

    async def erase(self, user_id: int) -> None:
        """Delete a member's data, as `/seabattle data` does."""
        await deletion.erase(self.app.context, user_id)

    def listeners(self) -> dict[str, Callable[..., Any]]:
        """The listeners to add to the host, by event. An unsharded client has other event names."""
        found = {name: getattr(self, name) for name in dir(self) if name.startswith("on_")}
        if not isinstance(self.app.client, discord.AutoShardedClient):
            for event in ("ready", "resumed", "disconnect"):
                found[f"on_{event}"] = self._for_own_shard(found.pop(f"on_shard_{event}"))
        return found

    def _for_own_shard(self, handler: Callable[[int], Awaitable[None]]) -> Callable[[], Any]:
        async def listener() -> None:
            await handler(*self.own_shards)

        return listener


@asynccontextmanager
async def run_as_extension(host: Host, data_dir: Path | None = None) -> AsyncIterator[Extension]:
    """Run the game in a host's bot until the block ends.

    Games are kept in `data_dir`, unless the settings name another place.
    """
    if not host.intents.guilds:
        raise BadSetting("Sea Battle needs the guilds intent. Set intents.guilds = True.")
    settings = load_settings()
    if data_dir and "data_dir" not in settings.model_fields_set:
        settings.data_dir = data_dir
    async with AsyncExitStack() as stack:
        opened = settings.installation().open(discord.utils.utcnow, SystemRandom())
        context = await stack.enter_async_context(opened)
        await asyncio.to_thread(warm_up)
        extension = Extension(host, settings, context, metrics_for(settings.metrics_port))
        stack.push_async_callback(extension.wind_down)
        await stack.enter_async_context(extension.serving())
        for command in make_commands():
            host.tree.add_command(command)
            kind = getattr(command, "type", discord.AppCommandType.chat_input)
            stack.callback(host.tree.remove_command, command.name, type=kind)
        for event, listener in extension.listeners().items():
            host.add_listener(listener, event)
            stack.callback(host.remove_listener, listener, event)
        for shard in _connected_shards(host):
            await extension.on_shard_ready(shard)
        extension.start_scheduler()
        yield extension


def _connected_shards(host: Host) -> list[int]:
    """The shards that came up before the game was loaded, whose ready events it has missed."""
    if not host.is_ready():
        return []
    if isinstance(host, discord.AutoShardedClient):
        return [number for number, shard in host.shards.items() if not shard.is_closed()]
    return [host.shard_id or 0]
