"""Reaching a message through the interaction that last touched it.

This needs no permission in the channel, is outside the global rate limit, and is the only
way to a private message. Handles hold tokens, so they stay in memory.
"""

from collections.abc import Hashable
from datetime import datetime, timedelta
from typing import Any, Generic, NamedTuple, TypeVar

import discord

from bot.delivery.failures import delivering
from bot.delivery.payloads import for_editing
from bot.screens.screen import Screen

LIFE = timedelta(minutes=14, seconds=50)
"""Discord gives a token 15 minutes."""

Key = TypeVar("Key", bound=Hashable)


class Handle(NamedTuple):
    interaction: discord.Interaction[Any]
    message_id: int
    is_original: bool
    expires: datetime

    async def edit(self, screen: Screen) -> None:
        async with delivering():
            if self.is_original:
                await self.interaction.edit_original_response(**for_editing(screen))
            else:
                await self.interaction.followup.edit_message(self.message_id, **for_editing(screen))

    async def delete(self) -> None:
        async with delivering():
            if self.is_original:
                await self.interaction.delete_original_response()
            else:
                await self.interaction.followup.delete_message(self.message_id)


class Handles(Generic[Key]):
    def __init__(self) -> None:
        self._handles: dict[Key, Handle] = {}

    def __len__(self) -> int:
        return len(self._handles)

    def keep(self, key: Key, handle: Handle) -> None:
        self._handles[key] = handle

    def take(self, key: Key, now: datetime) -> Handle | None:
        """Remove the key's handle, returning it if it still works."""
        handle = self._handles.pop(key, None)
        return handle if handle and now < handle.expires else None

    def sweep(self, now: datetime) -> None:
        self._handles = {key: one for key, one in self._handles.items() if now < one.expires}
