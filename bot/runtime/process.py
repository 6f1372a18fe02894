"""Running the bot as a process: logging, tuning, starting, and stopping cleanly."""

import asyncio
import logging
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from random import SystemRandom

import aiohttp
import discord

from renderers import warm_up
from seabattle.ai.simulation import use_one_blas_thread
from seabattle.runtime.context import Context

from ..delivery.discord_internals import api_host, silence_voice_warnings
from ..interactions.metrics import metrics_for
from . import connection
from .client import SeaBattleBot
from .garbage import tune_collector
from .settings import Settings
from .volume import check_volume

log = logging.getLogger(__name__)
FIRST_WAIT, LONGEST_WAIT = 2.0, 300.0
LONGEST_WAIT_FOR_NETWORK = 30.0
"""Shorter, since a try that reaches nobody counts against none of Discord's limits."""


def start_logging(level: str) -> None:
    """Set up logging. Libraries stay at warning level: their debug lines hold tokens and fleets."""
    logging.basicConfig(
        format="%(asctime)s %(levelname)-7s %(message)s", datefmt="%Y-%m-%d %H:%M:%S"
    )
    silence_voice_warnings()
    for package in ("bot", "seabattle"):
        logging.getLogger(package).setLevel(level.upper())


def tune_performance() -> None:
    use_one_blas_thread()
    warm_up()
    # By default a thread that is computing keeps the event loop waiting 5 ms at every step.
    sys.setswitchinterval(0.001)
    tune_collector()


def on_stop_signal(stop: Callable[[], object]) -> None:
    """Have the event loop call `stop` at Ctrl+C, or when the system asks the process to end."""
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop))
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop)


async def run(settings: Settings) -> None:
    token = settings.require_token()
    if warning := check_volume(settings):
        log.warning("%s", warning)
    connection.use_configured_addresses(settings)
    stopping = asyncio.Event()
    on_stop_signal(stopping.set)
    installation = settings.installation()
    async with AsyncExitStack() as stack:
        opened = installation.open(discord.utils.utcnow, SystemRandom())
        context = await stack.enter_async_context(opened)
        tune_performance()
        with connection.explain_failures(settings):
            await _retry_while_discord_fails(
                stopping, lambda: _serve(settings, context, stopping, token)
            )
    log.info("Stopped")


async def _retry_while_discord_fails(
    stopping: asyncio.Event, serve: Callable[[], Awaitable[None]]
) -> None:
    """Retry, with growing waits, while Discord is out of reach or answers 429 or 5xx at start.

    A home computer may start before its network, and hosting platforms give up on a process that
    exits.
    """
    wait = FIRST_WAIT
    while not stopping.is_set():
        try:
            return await serve()
        except aiohttp.ClientConnectorCertificateError:
            raise
        except (aiohttp.ClientConnectionError, ConnectionError, TimeoutError):
            wait = min(wait, LONGEST_WAIT_FOR_NETWORK)
            log.warning(
                "Discord cannot be reached at %s. Check the network. Trying again in %g s",
                api_host(),
                wait,
            )
        except (discord.HTTPException, discord.GatewayNotFound) as error:
            cause = error.__cause__ if isinstance(error, discord.GatewayNotFound) else error
            if not isinstance(cause, discord.HTTPException) or 400 <= cause.status < 429:
                raise
            log.warning("Discord answered %d. Trying again in %g s", cause.status, wait)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), wait)
        wait = min(2 * wait, LONGEST_WAIT)
    return None


async def _serve(settings: Settings, context: Context, stopping: asyncio.Event, token: str) -> None:
    """Run the bot until it is told to stop, or fails."""
    metrics = metrics_for(settings.metrics_port)
    async with SeaBattleBot(settings, context, metrics) as bot, bot.serving():

        async def connect() -> None:
            await bot.login(token)
            log.info("Games are kept in %s", settings.installation())
            if context.touch_board and context.touch_board.is_reachable:
                log.info("The touch board is at %s", context.touch_board.url)
            await bot.connect()

        work = (connect(), bot.app.requests.token_revoked.wait(), stopping.wait())
        connected, revoked, _told = tasks = list(map(asyncio.ensure_future, work))
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            await bot.wind_down()
            was_revoked = revoked.done()
            for task in tasks:
                task.cancel()
        with suppress(asyncio.CancelledError):
            await connected
        if was_revoked:
            raise discord.LoginFailure
