"""Sending, editing and finding messages in channels, when there is no click to answer."""

import hashlib
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any, TypeVar, cast

import discord

from seabattle.model import Place, PlaceKind

from ..screens.controls import Control
from ..screens.screen import Screen
from .failures import TIMEOUT_SECONDS, UPLOADS_LIMITED, Code, Undelivered
from .handles import Handles
from .payloads import for_editing, for_sending
from .permissions import blocking
from .requests import Requests

T = TypeVar("T")

_PAGE, _PAGES_SEARCHED = 100, 5
_THREAD_NAME = 100
TIMEOUT_WHILE_LOCKED = 5
"""Seconds to wait for a request while a game's lock is held, which keeps its players waiting."""


def permissions_in(
    channel: object, member: discord.Member | None = None
) -> discord.Permissions | None:
    """The bot's permissions in a server's channel, or a member's. None if they cannot be told."""
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):  # A thread whose parent is not cached.
            return channel.permissions_for(member or channel.guild.me)
    return None


class Channels:
    def __init__(self, client: discord.Client, requests: Requests) -> None:
        self._client = client
        self._requests = requests
        self.handles = Handles()
        self.wait_behind_others = requests.wait_behind_others

    async def look_up(self, place: Place) -> object:
        """A channel from the cache, or from Discord: archived threads are not cached."""
        return self._client.get_channel(place.channel_id) or await self._requests.make(
            place, lambda: self._client.fetch_channel(place.channel_id)
        )

    def permissions(self, place: Place) -> discord.Permissions | None:
        return permissions_in(self._client.get_channel(place.channel_id))

    async def may_post(self, place: Place) -> bool:
        try:
            channel = await self.look_up(place)
        except Undelivered as failure:
            if failure.is_permanent:
                return False
            raise
        held = permissions_in(channel)
        return held is None or not blocking(held, channel)

    def is_role_deleted(self, guild_id: int, role_id: int | None) -> bool:
        guild = self._client.get_guild(guild_id)
        return bool(role_id and guild and not guild.unavailable and not guild.get_role(role_id))

    def is_deleted(self, guild_id: int, channel_id: int) -> bool:
        """Whether a channel is deleted. Do not ask of a thread, which would always seem to be."""
        guild = self._client.get_guild(guild_id)
        return bool(guild and not guild.unavailable and not guild.get_channel(channel_id))

    async def send(
        self, place: Place, screen: Screen, nonce: str, timeout: float = TIMEOUT_SECONDS
    ) -> int:
        """Send a message and return its id. Discord ignores a repeated nonce for a few minutes."""
        channel = self._channel(place)
        message = await self._with_or_without_pictures(
            place,
            screen,
            lambda shown: channel.send(nonce=nonce, **for_sending(shown)),
            timeout,
            nonce,
        )
        return message.id

    async def edit(
        self, place: Place, message_id: int, screen: Screen, timeout: float = TIMEOUT_SECONDS
    ) -> None:
        """Edit a message by its latest click's token, or failing that, by the bot's own."""
        message, token_failure = self._channel(place).get_partial_message(message_id), None
        if handle := self.handles.get(message_id):
            try:
                await handle.edit(screen)
                return
            except Undelivered as failure:
                self.handles.take(message_id)
                if failure.code == Code.UNKNOWN_MESSAGE:
                    raise
                token_failure = None if failure.is_permanent else failure
        try:
            await self._with_or_without_pictures(
                place,
                screen,
                lambda shown: message.edit(**for_editing(shown)),
                timeout,
                message_id,
            )
        except Undelivered as failure:
            if handle and token_failure and failure.is_permanent:
                self.handles.keep(handle)  # Only this token can edit it, and may work later.
                raise token_failure from None
            raise

    async def delete(self, place: Place | None, message_id: int) -> bool:
        """Try to delete a message, and say whether it is gone. A private one has no `place`."""
        try:
            if handle := self.handles.take(message_id):
                await handle.delete()
                return True
        except Undelivered as failure:
            if failure.code == Code.UNKNOWN_MESSAGE:
                return True
        if place:
            with suppress(Undelivered):
                message = self._channel(place).get_partial_message(message_id)
                await self._requests.make(place, message.delete, TIMEOUT_WHILE_LOCKED)
                return True
        return False

    async def open_thread(self, place: Place, message_id: int, name: str, minutes: int) -> Place:
        """Open a public thread under a message. Discord archives it after `minutes` idle."""
        channel = self._client.get_channel(place.channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise Undelivered("that channel takes no threads", is_permanent=True)
        message, idle = channel.get_partial_message(message_id), cast(Any, minutes)
        try:
            await self._requests.make(
                place,
                lambda: message.create_thread(name=name[:_THREAD_NAME], auto_archive_duration=idle),
                TIMEOUT_WHILE_LOCKED,
            )
        except Undelivered as failure:
            if failure.code != Code.HAS_A_THREAD:
                raise
        return Place(place.guild_id, message_id)  # A message's thread has the message's id.

    async def find(self, place: Place, control: Control, after: datetime) -> int | None:
        """Find the bot's message with a given button, among the first few hundred after a time."""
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
            if not failure.is_permanent:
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
        timeout: float,
        about: Hashable,
    ) -> T:
        permissions = self.permissions(place)
        if screen.files and (permissions is None or permissions.attach_files):
            try:
                return await self._requests.make(place, lambda: request(screen), timeout, about)
            except Undelivered as failure:
                if failure.code not in (Code.NO_PERMISSION, UPLOADS_LIMITED):
                    raise
        return await self._requests.make(
            place, lambda: request(screen.without_pictures()), timeout, about
        )


def nonce_for(text: str) -> str:
    """A nonce that is the same for the same text, and within Discord's 25 characters."""
    return hashlib.blake2s(text.encode(), digest_size=12).hexdigest()
