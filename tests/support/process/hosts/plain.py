"""Someone else's bot, which tests copy to `bot.py` or into a `bot` package, and run."""

import asyncio
import gc
import logging
import os
import sys

import discord
import yarl
from discord.ext import commands

from seabattle_discord import keeping_entry_point

discord.http.Route.BASE = os.environ["SEABATTLE_API_BASE"]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["SEABATTLE_GATEWAY_URL"])
sys.stdout.write("The host's file is running\n")
logging.basicConfig()

kind = commands.AutoShardedBot if os.environ["HOST_SHARDED"] == "True" else commands.Bot
bot = kind(commands.when_mentioned, intents=discord.Intents(guilds=True), guild_ready_timeout=0.1)


def own_things():
    root = logging.getLogger()
    process = gc.get_threshold(), gc.get_freeze_count(), sys.getswitchinterval()
    return process, root.level, [*root.handlers], bot.tree.on_error, bot.tree.translator


async def sync():
    with keeping_entry_point(bot):
        await bot.tree.sync()


class Pong(discord.ui.View):
    @discord.ui.button(label="Pong")
    async def pong(self, interaction, _):
        await asyncio.sleep(0.1)  # Time for the game to answer first, if it wrongly would.
        await interaction.response.send_message("the host's button")


@bot.tree.command()
async def ping(interaction):
    """The host's own."""
    await interaction.response.send_message("the host's command", view=Pong())


@bot.tree.command()
async def extension(interaction, do: str):
    """Load, unload or reload the game."""
    await interaction.response.defer(ephemeral=True)
    before = own_things()
    await getattr(bot, f"{do}_extension")("seabattle_discord")
    assert own_things() == before
    await sync()
    tasks = [str(task.get_coro()) for task in asyncio.all_tasks()]
    left = [one for one in tasks if "Scheduler" in one], sum(map(len, bot.extra_events.values()))
    await interaction.followup.send(
        f"{do}ed: {left} from {sys.modules['seabattle'].__file__}"[-500:]
    )


@bot.event
async def on_ready():
    await sync()
    sys.stdout.write("Ready\n")


async def main():
    async with bot:
        if os.environ["HOST_LOADS_FIRST"] == "True":
            await bot.load_extension("seabattle_discord")
        await bot.start(os.environ["DISCORD_TOKEN"])


asyncio.run(main())
