"""The bot's own requests to channels, which need its permissions there."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from typing import TypeVar

import discord

from bot.delivery.failures import Code, Undelivered, delivering
from bot.delivery.payloads import for_editing, for_sending
from bot.screens.controls import Control
from bot.screens.screen import Screen
from seabattle.model import Place

T = TypeVar("T")


def permissions_in(channel: object) -> discord.Permissions | None:
    """The bot's permissions in a server's channel, or None if they cannot be told."""
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):  # A thread whose parent is not cached.
            return channel.permissions_for(channel.guild.me)
    return None


class Channels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def look_up(self, channel_id: int) -> object:
        """A channel from the cache, or from Discord: archived threads are not cached."""
        async with delivering():
            return self._client.get_channel(channel_id) or await self._client.fetch_channel(
                channel_id
            )

    def permissions(self, channel_id: int) -> discord.Permissions | None:
        return permissions_in(self._client.get_channel(channel_id))

    def is_role_deleted(self, guild_id: int, role_id: int | None) -> bool:
        guild = self._client.get_guild(guild_id)
        return bool(role_id and guild and not guild.unavailable and not guild.get_role(role_id))

    def link(self, place: Place, message_id: int | None) -> str:
        channel = self._client.get_partial_messageable(
            place.channel_id, guild_id=place.guild_id or None
        )
        return f"{channel.jump_url}/{message_id}" if message_id else channel.jump_url

    async def send(self, channel_id: int, screen: Screen, nonce: str) -> int:
        """For a few minutes, Discord answers a repeated nonce with the first message."""
        channel = self._client.get_partial_messageable(channel_id)
        message = await self._with_or_without_pictures(
            channel_id, screen, lambda shown: channel.send(nonce=nonce, **for_sending(shown))
        )
        return message.id

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> None:
        message = self._message(channel_id, message_id)
        await self._with_or_without_pictures(
            channel_id, screen, lambda shown: message.edit(**for_editing(shown))
        )

    async def delete(self, channel_id: int, message_id: int) -> None:
        async with delivering():
            await self._message(channel_id, message_id).delete()

    async def find(self, channel_id: int, control: Control, after: datetime) -> int | None:
        """The bot's message with a given button, among the first hundred after a time."""
        channel = self._client.get_partial_messageable(channel_id)
        async with delivering():
            async for message in channel.history(after=after, limit=100):
                rows = (row for row in message.components if isinstance(row, discord.ActionRow))
                ids = {item.custom_id for row in rows for item in row.children}
                if message.author == self._client.user and str(control) in ids:
                    return message.id
        return None

    async def is_stranded(self, place: Place) -> bool:
        """Whether nobody can play there: it is deleted or locked, or the bot was removed."""
        if place.server_id is None:
            return False
        try:
            channel = await self.look_up(place.channel_id)
        except Undelivered as failure:
            if not failure.lasting:
                raise
            removed = self._client.get_guild(place.guild_id) is None
            return removed or failure.code == Code.UNKNOWN_CHANNEL
        return isinstance(channel, discord.Thread) and channel.locked

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def _with_or_without_pictures(
        self, channel_id: int, screen: Screen, request: Callable[[Screen], Awaitable[T]]
    ) -> T:
        permissions = self.permissions(channel_id)
        if screen.files and (permissions is None or permissions.attach_files):
            try:
                async with delivering():
                    return await request(screen)
            except Undelivered as failure:
                if failure.code != Code.NO_PERMISSION:
                    raise
        async with delivering():
            return await request(screen.without_pictures())
