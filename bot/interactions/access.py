"""What the bot may do in a server's channels, in words for its admins."""

from typing import Any

import discord
from discord import app_commands

from seabattle.language import _
from seabattle.model import Place, PlaceKind

from ..delivery.channels import permissions_in
from ..delivery.failures import Undelivered
from ..delivery.permissions import RequiredPermission, invite_link
from ..words.terms import lines
from .commands import Interaction
from .request import Request


class ChannelId(app_commands.Transformer[Any]):
    """A command option for a text channel. Unlike discord.py's, it accepts an uncached one."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.public_thread, kinds.private_thread]

    async def transform(
        self, interaction: Interaction, value: app_commands.AppCommandChannel
    ) -> int:
        return value.id


async def find_channel(request: Request, channel_id: int) -> object:
    """Look up a channel of this server. None if it is deleted, or hidden from the bot."""
    try:
        return await request.app.channels.look_up(
            Place(request.place.guild_id, channel_id, request.place.kind)
        )
    except Undelivered as failure:
        if failure.is_permanent:
            return None
        raise


async def bot_permissions(request: Request, channel_id: int) -> discord.Permissions | None:
    if channel_id == request.place.channel_id:
        return request.interaction.app_permissions
    return permissions_in(await find_channel(request, channel_id))


def existing_role(request: Request, role_id: int | None) -> list[int]:
    """A chosen role as a menu takes it: in a list, which is empty if it has been deleted."""
    is_gone = request.app.channels.is_role_deleted(request.place.guild_id, role_id)
    return [role_id] if role_id and not is_gone else []


async def why_cannot_post(request: Request, channel_id: int) -> str | None:
    """Say why the bot cannot post in a channel whatever its permissions, or None if it can."""
    if request.place.kind is PlaceKind.SERVER_WITHOUT_BOT:
        return _(
            "⚠️ This server has my commands but not my bot user, so I can't post, ping or remind "
            "here. Granting permissions won't help: an admin can [add the bot]({link}).",
            link=f"<{invite_link(request.interaction.application_id)}>",
        )
    here = request.interaction.channel
    is_private_thread = isinstance(here, discord.Thread) and here.is_private()
    is_here = channel_id == request.place.channel_id
    if is_private_thread and is_here and await find_channel(request, channel_id) is None:
        return _(
            "⚠️ I am not a member of this private thread, so I can't post, ping or remind here. "
            "Mention {bot} in it to add me.",
            bot=f"<@{request.interaction.client.user.id}>",
        )
    return None


def permissions_text(channel_id: int, lacking: list[RequiredPermission] | None) -> str:
    channel = f"<#{channel_id}>"
    if lacking is None:
        return _(
            "⚠️ I can't find {channel}. It may have been deleted, or be a private thread that I "
            "have not been mentioned in.",
            channel=channel,
        )
    if not lacking:
        return _("✅ I have every permission I need in {channel}.", channel=channel)
    return lines(
        _("⚠️ In {channel} I am missing:", channel=channel),
        *(f"- **{need.name.translated()}**. {need.without.translated()}" for need in lacking),
    )
