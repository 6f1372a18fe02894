"""Opening a port, for the touch board or for monitoring."""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from aiohttp import web
from aiohttp.http_exceptions import BadHttpMessage

from ..web.connections import Connection, Connections, limit_request
from .settings import BadSetting

# aiohttp logs a traceback for each malformed request, and anyone may send those to a public port.
_HTTP_LOG = logging.getLogger(f"{__name__}.http")
_HTTP_LOG.addFilter(
    lambda record: not isinstance(record.exc_info and record.exc_info[1], BadHttpMessage)
)


@asynccontextmanager
async def listening(
    app: web.Application, host: str, port: int, setting: str
) -> AsyncIterator[Connections]:
    """Serve an application until the block ends. `setting` is the name of the port's setting."""
    app.middlewares.append(limit_request)
    runner = web.AppRunner(
        app, access_log=None, logger=_HTTP_LOG, shutdown_timeout=1, auto_decompress=False
    )
    connections = Connections()
    async with AsyncExitStack() as stack:
        stack.callback(asyncio.create_task(connections.enforce_deadlines()).cancel)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        assert runner.server is not None
        accept = partial(Connection, connections, runner.server)
        try:
            server = await asyncio.get_running_loop().create_server(
                accept, host, port, backlog=connections.room.anonymous
            )
        except (OSError, UnicodeError) as error:
            raise _cannot_listen(error, host, port, setting) from None
        stack.callback(server.close)
        yield connections


def free_port() -> int:
    """A port of this machine that nothing is using just now."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _cannot_listen(error: OSError | UnicodeError, host: str, port: int, setting: str) -> BadSetting:
    if isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES):
        cause = "is in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        return BadSetting(f"{setting}: port {port} {cause}. Choose another, such as {free_port()}.")
    return BadSetting(
        f"{setting.replace('_PORT', '_HOST')}: {host} is not an address of this machine. "
        "Write 127.0.0.1, or 0.0.0.0 for all of them, with no port."
    )
