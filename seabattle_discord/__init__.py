"""Sea Battle as a discord.py extension: `await bot.load_extension("seabattle_discord")`.

The host's own file or package may well be called `bot`, and would then hide ours. So this package
adds our `bot` folder to its own path, and the modules there import each other relatively.
"""

from contextlib import AbstractAsyncContextManager, AbstractContextManager, AsyncExitStack
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from bot.runtime.extension import Extension, Host

__path__.append(str(Path(__file__).parents[1] / "bot"))

_running: dict["Host", AsyncExitStack] = {}


def run_as_extension(
    host: "Host", data_dir: Path | None = None
) -> AbstractAsyncContextManager["Extension"]:
    """Run the game in a bot until the block ends. For a host with its own loader, like Red."""
    extension = import_module(".runtime.extension", __name__)
    return cast(
        "AbstractAsyncContextManager[Extension]", extension.run_as_extension(host, data_dir)
    )


def keeping_entry_point(host: "Host") -> AbstractContextManager[None]:
    """Have `host.tree.sync()` keep an Activity's Entry Point command, until the block ends."""
    internals = import_module(".delivery.discord_internals", __name__)
    return cast("AbstractContextManager[None]", internals.keeping_entry_point(host))


async def setup(host: "Host") -> None:
    stack = AsyncExitStack()
    await stack.enter_async_context(run_as_extension(host))
    _running[host] = stack


async def teardown(host: "Host") -> None:
    if stack := _running.pop(host, None):
        await stack.aclose()
