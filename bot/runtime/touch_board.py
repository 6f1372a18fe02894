"""Serving the touch board, at the host's own address or at a tunnel's."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from seabattle.runtime.touch_board import TouchBoard
from seabattle.servers.touch_board import servers_without

from ..interactions.app import App
from ..web.pages import Run
from ..web.server import Site
from .application import DiscordApplication
from .ports import free_port, listening
from .settings import Settings
from .tunnels import TUNNELS
from .tunnels.keeper import TunnelKeeper


@asynccontextmanager
async def serving_touch_board(
    app: App, settings: Settings, run: Run, is_on_discord: asyncio.Event
) -> AsyncIterator[None]:
    """Serve the page until the block ends. A tunnel is opened only once `is_on_discord` is set."""
    context, tunnel = app.context, TUNNELS.get(settings.web_tunnel or "")
    is_lasting = tunnel is None or tunnel.is_lasting
    board = context.touch_board = TouchBoard(
        context.uptime,
        context.now,
        is_activity=is_lasting and settings.client_secret is not None,
        is_lasting=is_lasting,
    )
    board.off_in = await servers_without(context)
    board.set_address(None if tunnel else settings.web_url)
    host, port = (
        ("127.0.0.1", settings.web_port or free_port()) if tunnel else settings.where_to_listen()
    )

    async def keep_tunnel() -> None:
        if tunnel:
            await is_on_discord.wait()
            await TunnelKeeper(tunnel, port, board, settings.data_dir).run()

    site = Site(context, board, DiscordApplication(app, settings.client_secret), app.metrics, run)
    async with site.application() as routes, listening(routes, host, port, "SEABATTLE_WEB_PORT"):
        keeping = asyncio.create_task(keep_tunnel())
        try:
            yield
        finally:
            keeping.cancel()
            await asyncio.wait([keeping])
