"""The optional `/health` and `/metrics` endpoints."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import TYPE_CHECKING

from aiohttp import web

from seabattle.hosting import facts
from seabattle.model import StorageUnavailable

from ..interactions.metrics import Metrics
from .ports import listening

if TYPE_CHECKING:
    from .service import GameService
log = logging.getLogger(__name__)

_PROBE_SECONDS = 0.25


@asynccontextmanager
async def endpoints(bot: "GameService", host: str, port: int) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        # Shards count as serving only while they are connected and heartbeats can be stored.
        serving, wanted = bot.app.context.uptime.serving.ids, bot.own_shards
        stalled = bot.is_stalled
        healthy = bool(wanted) and wanted <= serving and not stalled
        body = {
            "healthy": healthy,
            "shards": sorted(wanted),
            "serving": sorted(serving),
            "stalled": stalled,
        }
        return web.json_response(body, status=200 if healthy else HTTPStatus.SERVICE_UNAVAILABLE)

    async def metrics(_: web.Request) -> web.Response:
        try:
            open_games = await facts.count_open_games(bot.app.context)
        except StorageUnavailable:
            open_games = None
        if (body := bot.app.metrics.exposition(open_games)) is None:
            text = 'Metrics need an extra: run pip install ".[metrics]" in the project folder.\n'
            return web.Response(status=HTTPStatus.NOT_IMPLEMENTED, text=text)
        return web.Response(body=body, headers={"Content-Type": "text/plain; version=0.0.4"})

    site = web.Application()
    site.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    async with listening(site, host, port, "SEABATTLE_METRICS_PORT"):
        log.info("Serving /health and /metrics on %s:%d", host, port)
        probe = asyncio.create_task(_probe_loop_delay(bot.app.metrics))
        try:
            yield
        finally:
            probe.cancel()


async def _probe_loop_delay(metrics: Metrics) -> None:
    while True:
        started = time.perf_counter()
        await asyncio.sleep(_PROBE_SECONDS)
        metrics.loop_delay(max(time.perf_counter() - started - _PROBE_SECONDS, 0))
