"""Opening a port, for the touch board or for monitoring."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http_exceptions import BadHttpMessage

from .settings import BadSetting

# aiohttp logs a traceback for each malformed request, and anyone may send those to a public port.
_HTTP_LOG = logging.getLogger(f"{__name__}.http")
_HTTP_LOG.addFilter(
    lambda record: not isinstance(record.exc_info and record.exc_info[1], BadHttpMessage)
)


@asynccontextmanager
async def listening(
    app: web.Application, host: str, port: int, setting: str
) -> AsyncIterator[None]:
    runner = web.AppRunner(app, access_log=None, logger=_HTTP_LOG, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port, backlog=1024).start()
        except OSError as error:
            raise BadSetting(
                f"{setting}: can't listen on {host}:{port}: {error.strerror}."
            ) from None
        yield
    finally:
        await runner.cleanup()
