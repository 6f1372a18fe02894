"""The demo: the real bot in simcord's browser preview, on loopback, keeping nothing."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from random import Random, SystemRandom
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.preview import Preview

from bot import running
from bot.settings import BadSetting
from bot.simulated import Simulation
from seabattle.sessions.hosting import Installation

MEMBERS = ("Admiral", "Bosun")
_FOLLOW_SECONDS = 0.5


async def serve(port: int | None, announce: Callable[[str], None]) -> None:
    running.start_logging("warning")
    running.tune()
    async with stage(port, SystemRandom()) as preview:
        closed = asyncio.create_task(preview.wait_closed())
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
        announce(preview.url)
        await asyncio.wait([closed])


@asynccontextmanager
async def stage(port: int | None, rng: Random) -> AsyncIterator[Preview]:
    """A server with two members, and today's daily posted."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with TemporaryDirectory(prefix="seabattle-demo-") as folder:
        simulation = Simulation(Installation(Path(folder)), rng, clicks_per_minute=0)
        await simulation.start()
        try:
            async with await _furnish(simulation, port) as preview:
                clock = asyncio.create_task(_follow_real_time(simulation, preview))
                try:
                    yield preview
                finally:
                    clock.cancel()
        except OSError as error:
            raise BadSetting(
                f"The demo can't start: {error.strerror}. Try another --port."
            ) from None
        finally:
            await simulation.stop()


async def _furnish(simulation: Simulation, port: int | None) -> Preview:
    env = simulation.env
    guild = env.create_guild("Sea Battle demo")
    channel = guild.create_text_channel("sea-battle", topic="Type /seabattle to see the commands")
    managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    members = [guild.add_member(env.create_user(name), roles=[managers]) for name in MEMBERS]
    # Set up just before midnight, so that today's post is due by the time the clock catches up.
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    await simulation.pass_time(max((midnight - env.now()).total_seconds() - 1, 0))
    owner = guild.add_member(env.create_user("Harbourmaster"), roles=[managers])
    await owner.slash(channel, "seabattle-admin daily", time="0:00")
    await simulation.pass_time(_behind(env))
    return env.preview(channel, viewers=members, layout="channel", port=port)


async def _follow_real_time(simulation: Simulation, preview: Preview) -> None:
    """simcord's clock moves only when it is told to, and its pages only when refreshed."""
    env = simulation.env
    while True:
        await asyncio.sleep(_FOLLOW_SECONDS)
        with suppress(simcord.SetupError):  # A click is being handled: catch up next time.
            before = len(env.http_requests)
            await simulation.pass_time(_behind(env))
            if len(env.http_requests) > before:
                await preview.refresh()


def _behind(env: simcord.Env) -> float:
    return max((datetime.now(UTC) - env.now()).total_seconds(), 0)
