"""Starts the real Red against the loopback Discord, with no check for a newer version."""

import os
import sys

import discord
import yarl
from redbot import __main__ as red
from redbot import version_info
from redbot.core import _events

discord.http.Route.BASE = os.environ["SEABATTLE_API_BASE"]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["SEABATTLE_GATEWAY_URL"])


async def this_version():
    sys.stdout.write("Ready\n")
    return version_info, None


_events.fetch_latest_red_version_info = this_version
red.main()
