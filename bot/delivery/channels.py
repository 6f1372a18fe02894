"""The bot's own requests to channels, which need its permissions there."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any, TypeVar, cast

import discord

from bot.delivery.failures import PATIENCE_SECONDS, Code, Undelivered
from bot.delivery.payloads import for_editing, for_sending
from bot.delivery.requests import Requests
from bot.screens.controls import Control
from bot.screens.screen import Screen
from seabattle.model import Place, PlaceKind

T = TypeVar("T")

_PAGE, _PAGES_SEARCHED = 100, 5
_THREAD_NAME = 100
_THREAD_SECONDS = 5
"""The game is held meanwhile, and can as well be played in the channel."""


def permissions_in(channel: object) -> discord.Permissions | None:
    """The bot's permissions in a server's channel, or None if they cannot be told."""
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):  # A thread whose parent is not cached.
            return channel.permissions_for(channel.guild.me)
    return None


class Channels:
    def __init__(self, client: discord.Client, requests: Requests) -> None:
        self._client = client
        self._requests = requests

    async def look_up(self, place: Place) -> object:
        """A channel from the cache, or from Discord: archived threads are not cached."""
        return self._client.get_channel(place.channel_id) or await self._requests.make(
            place, lambda: self._client.fetch_channel(place.channel_id)
        )

    def permissions(self, place: Place) -> discord.Permissions | None:
        return permissions_in(self._client.get_channel(place.channel_id))

    def is_role_deleted(self, guild_id: int, role_id: int | None) -> bool:
        guild = self._client.get_guild(guild_id)
        return bool(role_id and guild and not guild.unavailable and not guild.get_role(role_id))

    def is_deleted(self, guild_id: int, channel_id: int) -> bool:
        """Not for a thread, which leaves the cache when it is archived."""
        guild = self._client.get_guild(guild_id)
        return bool(guild and not guild.unavailable and not guild.get_channel(channel_id))

    def link(self, place: Place, message_id: int | None) -> str:
        channel = self._channel(place)
        return f"{channel.jump_url}/{message_id}" if message_id else channel.jump_url

    async def send(
        self, place: Place, screen: Screen, nonce: str, patience: float = PATIENCE_SECONDS
    ) -> int:
        """For a few minutes, Discord answers a repeated nonce with the first message."""
        channel = self._channel(place)
        message = await self._with_or_without_pictures(
            place, screen, lambda shown: channel.send(nonce=nonce, **for_sending(shown)), patience
        )
        return message.id

    async def edit(
        self, place: Place, message_id: int, screen: Screen, patience: float = PATIENCE_SECONDS
    ) -> None:
        message = self._channel(place).get_partial_message(message_id)
        await self._with_or_without_pictures(
            place, screen, lambda shown: message.edit(**for_editing(shown)), patience
        )

    async def delete(
        self, place: Place, message_id: int, patience: float = PATIENCE_SECONDS
    ) -> None:
        message = self._channel(place).get_partial_message(message_id)
        await self._requests.make(place, message.delete, patience)

    async def open_thread(self, place: Place, message_id: int, name: str, minutes: int) -> Place:
        """A public thread under a message, which Discord archives after so many idle minutes."""
        channel = self._client.get_channel(place.channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise Undelivered("that channel takes no threads", lasting=True)
        message, idle = channel.get_partial_message(message_id), cast(Any, minutes)
        try:
            await self._requests.make(
                place,
                lambda: message.create_thread(name=name[:_THREAD_NAME], auto_archive_duration=idle),
                _THREAD_SECONDS,
            )
        except Undelivered as failure:
            if failure.code != Code.HAS_A_THREAD:
                raise
        return Place(place.guild_id, message_id)  # A message's thread has the message's id.

    async def find(self, place: Place, control: Control, after: datetime) -> int | None:
        """The bot's message with a given button, among the first few hundred after a time."""
        start: datetime | discord.Message = after
        for _ in range(_PAGES_SEARCHED):
            page = await self._requests.make(place, partial(self._page, place, start))
            for message in page:
                rows = (row for row in message.components if isinstance(row, discord.ActionRow))
                ids = {item.custom_id for row in rows for item in row.children}
                if message.author == self._client.user and str(control) in ids:
                    return message.id
            if len(page) < _PAGE:
                break
            start = page[-1]
        return None

    async def is_stranded(self, place: Place) -> bool:
        """Whether nobody can play there: it is deleted or locked, or the bot was removed."""
        if place.kind is not PlaceKind.SERVER:
            return False
        try:
            channel = await self.look_up(place)
        except Undelivered as failure:
            if not failure.lasting:
                raise
            removed = self._client.get_guild(place.guild_id) is None
            return removed or failure.code == Code.UNKNOWN_CHANNEL
        return isinstance(channel, discord.Thread) and channel.locked

    def _channel(self, place: Place) -> discord.PartialMessageable:
        guild_id = place.guild_id or None
        return self._client.get_partial_messageable(place.channel_id, guild_id=guild_id)

    async def _page(self, place: Place, after: datetime | discord.Message) -> list[discord.Message]:
        return [message async for message in self._channel(place).history(after=after, limit=_PAGE)]

    async def _with_or_without_pictures(
        self,
        place: Place,
        screen: Screen,
        request: Callable[[Screen], Awaitable[T]],
        patience: float,
    ) -> T:
        permissions = self.permissions(place)
        if screen.files and (permissions is None or permissions.attach_files):
            try:
                return await self._requests.make(place, lambda: request(screen), patience)
            except Undelivered as failure:
                if failure.code != Code.NO_PERMISSION:
                    raise
        return await self._requests.make(
            place, lambda: request(screen.without_pictures()), patience
        )
