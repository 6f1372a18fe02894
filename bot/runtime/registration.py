"""Registering commands only when they have changed: Discord limits how often that is done."""

import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from seabattle.hosting import facts
from seabattle.runtime.context import Context

from ..delivery.discord_internals import overwrite_commands

log = logging.getLogger(__name__)

NAMES = ("seabattle", "seabattle-admin", "Challenge to Sea Battle")


async def register(
    tree: app_commands.CommandTree[Any], context: Context, dev_guild_id: int | None
) -> None:
    """Register the commands globally, or in one development server, where changes show at once."""
    guild = discord.Object(dev_guild_id) if dev_guild_id else None
    if guild:
        tree.copy_global_to(guild=guild)
    payload = command_payloads(tree, guild)
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    key = f"commands:{tree.client.application_id}:{dev_guild_id or 'global'}"
    # Discord's copy comes back with defaults filled in, so only its names are compared.
    if await facts.recall(context, key) == digest and not await unregistered(tree, guild):
        return
    await overwrite_commands(tree.client, dev_guild_id, payload)
    await facts.keep(context, key, digest)
    log.info("Registered the commands %s", f"in server {dev_guild_id}" if guild else "globally")


def command_payloads(
    tree: app_commands.CommandTree[Any], guild: discord.Object | None = None
) -> list[dict[str, Any]]:
    """The commands as Discord takes them, translations included."""
    return [command.to_dict(tree) for command in tree.get_commands(guild=guild)]


async def unregistered(
    tree: app_commands.CommandTree[Any], guild: discord.Object | None
) -> list[str]:
    registered = {command.name for command in await tree.fetch_commands(guild=guild)}
    return [name for name in NAMES if name not in registered]
