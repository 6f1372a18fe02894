"""What `seabattle doctor` looks at. It changes nothing, and works beside a running bot."""

from typing import NamedTuple

import discord
from discord import app_commands

from bot.delivery.permissions import invite_link
from bot.runtime import connection
from bot.runtime.registration import unregistered
from bot.runtime.settings import BadSetting, Settings
from seabattle.model import StorageProblem


class Finding(NamedTuple):
    subject: str
    text: str
    is_sound: bool = True


async def examine(settings: Settings) -> list[Finding]:
    findings = [Finding("Settings", "valid")]
    try:
        installation = settings.installation()
        findings.append(Finding("Database", f"{installation}: {await installation.check()}"))
    except StorageProblem as problem:
        findings.append(Finding("Database", str(problem), is_sound=False))
    try:
        with connection.explaining_failure(settings):
            findings += await _examine_discord(settings)
    except BadSetting as problem:
        findings.append(Finding("Discord", str(problem), is_sound=False))
    return findings


async def _examine_discord(settings: Settings) -> list[Finding]:
    token = settings.require_token()
    connection.aim(settings)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        guild = discord.Object(settings.dev_guild_id) if settings.dev_guild_id else None
        missing = await unregistered(app_commands.CommandTree(client), guild)
        findings = [Finding("Token", f"accepted, for {client.user}")]
        if missing:
            text = f"not registered yet: {', '.join(missing)}. `seabattle run` registers them."
            findings.append(Finding("Commands", text, is_sound=False))
        else:
            findings.append(Finding("Commands", "registered"))
        if client.application and client.application.interactions_endpoint_url:
            text = "it diverts every command. Clear it in the Developer Portal."
            findings.append(Finding("Interactions Endpoint URL", text, is_sound=False))
        return [*findings, Finding("Invite link", invite_link(client.application_id or 0))]
