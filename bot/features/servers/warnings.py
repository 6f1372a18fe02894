"""What stops each of a server's choices from working. Each warning says what happens instead."""

import discord

from seabattle.language import _
from seabattle.servers.channels import game_channels
from seabattle.servers.server_choices import ServerChoices

from ...delivery import permissions
from ...interactions.access import bot_permissions
from ...interactions.request import Request
from ...words.terms import lines
from ..standings.champion_role import role_problem, two_factor_warning

_MOST_CHANNELS_NAMED = 2


def about_channels(request: Request, choices: ServerChoices) -> str | None:
    if choices.game_channels and not game_channels(
        request.context, request.place.guild_id, choices
    ):
        return _("⚠️ The channels for public games are deleted, so any channel will do.")
    return None


async def about_threads(request: Request, choices: ServerChoices) -> str:
    found, channels = [], game_channels(request.context, request.place.guild_id, choices)
    for channel_id in channels or [request.place.channel_id] if choices.duel_threads else ():
        held = await bot_permissions(request, channel_id) or discord.Permissions.none()
        if lacking := permissions.missing(held, permissions.FOR_THREADS):
            text = _(
                "⚠️ For a thread for each duel in {channel}, I am missing **{permissions}**. "
                "Until then, duels are played in the channel.",
                channel=f"<#{channel_id}>",
                permissions=", ".join(need.name.translated() for need in lacking),
            )
            found.append(text)
    return lines(*found[:_MOST_CHANNELS_NAMED])


def about_challenge_role(request: Request, choices: ServerChoices) -> str | None:
    guild, role_id = request.app.client.get_guild(request.place.guild_id), choices.challenge_role_id
    if role_id is None or guild is None:
        return None
    if (role := guild.get_role(role_id)) is None:
        return _("⚠️ The role for open challenges is deleted, so they ping nobody.")
    if role.mentionable or request.interaction.app_permissions.mention_everyone:
        return None
    return _(
        "⚠️ I can't ping {role}. Allow anyone to mention it, or give me **Mention @everyone, "
        "@here and All Roles**.",
        role=role.mention,
    )


def about_champion_role(request: Request, choices: ServerChoices) -> str | None:
    guild, prize = request.app.client.get_guild(request.place.guild_id), choices.champion_role_id
    return role_problem(guild, prize) or two_factor_warning(request.app, guild) if prize else None
