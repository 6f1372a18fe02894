"""Running the bot as a process: logging, tuning, starting, and stopping cleanly."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress
from random import SystemRandom

import discord

from renderers import warm_up
from seabattle.ai.simulation import use_one_blas_thread
from seabattle.hosting.installation import Installation

from ..delivery.discord_internals import silence_voice_warnings
from ..interactions.metrics import metrics_for
from . import connection
from .client import SeaBattleBot
from .settings import Settings

log = logging.getLogger(__name__)


def start_logging(level: str) -> None:
    """Set up logging. Libraries stay at warning level: their debug lines hold tokens and fleets."""
    logging.basicConfig(
        format="%(asctime)s %(levelname)-7s %(message)s", datefmt="%Y-%m-%d %H:%M:%S"
    )
    silence_voice_warnings()
    for package in ("bot", "seabattle"):
        logging.getLogger(package).setLevel(level.upper())


def tune() -> None:
    use_one_blas_thread()
    warm_up()
    # By default a thread that is thinking keeps the event loop waiting 5 ms at every step.
    sys.setswitchinterval(0.001)
    gc.freeze()  # Full collections then skip everything that was imported.
    gc.set_threshold(10_000)  # A tap makes thousands of objects, and nearly all die young.


async def run(settings: Settings) -> None:
    token = settings.require_token()
    connection.use_configured_addresses(settings)
    stopping = asyncio.Event()
    with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this coroutine instead.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    installation = settings.installation()
    async with AsyncExitStack() as stack:
        opened = installation.open(discord.utils.utcnow, SystemRandom())
        context = await stack.enter_async_context(opened)
        tune()
        bot = await stack.enter_async_context(
            SeaBattleBot(settings, context, metrics_for(settings.metrics_port))
        )
        await stack.enter_async_context(bot.serving())
        with connection.explaining_failure(settings):
            await _serve_until(stopping, bot, token, installation)
    log.info("Stopped")


async def _serve_until(
    stopping: asyncio.Event, bot: SeaBattleBot, token: str, installation: Installation
) -> None:
    async def serve() -> None:
        try:
            await bot.login(token)
            log.info("Games are kept in %s", installation)
            await bot.connect()
        finally:
            stopping.set()

    serving = asyncio.create_task(serve())
    revoked = asyncio.create_task(bot.app.requests.token_revoked.wait())
    revoked.add_done_callback(lambda _: stopping.set())
    try:
        await stopping.wait()
    finally:
        await bot.wind_down()
        serving.cancel()
    with suppress(asyncio.CancelledError):
        await serving
    if not revoked.cancel():
        raise discord.LoginFailure
