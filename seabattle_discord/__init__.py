"""Sea Battle as a discord.py extension: `await bot.load_extension("seabattle_discord")`.

The host's own file or package may well be called `bot`, and would then hide ours. So this package
adds our `bot` folder to its own path, and the modules there import each other relatively.
"""

from contextlib import AbstractAsyncContextManager, AsyncExitStack
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from bot.runtime.guest import Guest, Host

__path__.append(str(Path(__file__).parents[1] / "bot"))

_visits: dict["Host", AsyncExitStack] = {}


def visiting(host: "Host", data_dir: Path | None = None) -> AbstractAsyncContextManager["Guest"]:
    """Run the game in a bot until the block ends. It is for a host with a loader of its own."""
    guest = import_module(".runtime.guest", __name__)
    return cast("AbstractAsyncContextManager[Guest]", guest.visiting(host, data_dir))


async def setup(host: "Host") -> None:
    stack = AsyncExitStack()
    await stack.enter_async_context(visiting(host))
    _visits[host] = stack


async def teardown(host: "Host") -> None:
    if stack := _visits.pop(host, None):
        await stack.aclose()
