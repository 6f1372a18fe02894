"""What `seabattle doctor` looks at. It changes nothing, and works beside a running bot."""

from collections.abc import AsyncIterator
from importlib.metadata import version

import discord
from discord import app_commands

from seabattle.model import StorageProblem

from ...delivery.permissions import invite_link
from .. import connection
from ..ignored_settings import ignored_settings
from ..registration import unregistered
from ..settings import BadSetting, Settings
from ..volume import missing_volume
from .findings import Finding
from .portal import examine_portal
from .touch_board import examine_activity, examine_address
from .trial_board import try_board


async def examine(settings: Settings, channel_id: int | None = None) -> list[Finding]:
    """Check the settings, database and Discord. With a channel, also post a trial board there."""
    warnings = [Finding("Settings", text, is_warning=True) for text in ignored_settings()]
    findings = [Finding("Version", version("seabattle-discord"))]
    findings += warnings or [Finding("Settings", "valid")]
    try:
        installation = settings.installation()
        findings.append(Finding("Database", f"{installation}: {await installation.check()}"))
        if problem_text := missing_volume(settings):
            findings.append(Finding("Volume", problem_text, is_ok=False))
    except StorageProblem as problem:
        findings.append(Finding("Database", str(problem), is_ok=False))
    try:
        async with connection.logged_in(settings) as client:
            async for finding in _examine_discord(client, settings, channel_id):
                findings.append(finding)
    except (BadSetting, StorageProblem) as problem:
        findings.append(Finding("Discord", str(problem), is_ok=False))
    return findings


async def _examine_discord(
    client: discord.Client, settings: Settings, channel_id: int | None
) -> AsyncIterator[Finding]:
    yield Finding("Token", f"accepted, for {client.user}")
    for finding in examine_portal(client.application or await client.application_info()):
        yield finding
    yield Finding("Invite link", invite_link(client.application_id or 0))
    guild = discord.Object(settings.dev_guild_id) if settings.dev_guild_id else None
    if missing := await unregistered(app_commands.CommandTree(client), guild):
        text = f"not registered yet: {', '.join(missing)}. The bot does that as it starts."
        yield Finding("Commands", text, is_ok=False, needs_start=True)
    else:
        yield Finding("Commands", "registered")
    if settings.web_url or settings.web_tunnel:
        yield await examine_address(settings, client.application_id or 0)
        yield examine_activity(settings, is_enabled=client.application_flags.embedded)
    if channel_id:
        for finding in await try_board(client, channel_id):
            yield finding
