"""Reaching a message through the interaction that last touched it.

This needs no permission in the channel, is outside the global rate limit, and is the only
way to a private message. Handles hold tokens, so they stay in memory.
"""

import time
from collections.abc import MutableMapping
from typing import Any, NamedTuple

import discord

from seabattle.runtime.caches import expiring

from ..screens.screen import Screen
from .failures import delivering, send_or_drop_files
from .payloads import for_editing, for_sending

LIFE_SECONDS = 14 * 60 + 50
"""How long a handle is used: just under the 15 minutes that Discord gives a token."""


class Handle(NamedTuple):
    """A way to edit or delete one message, by the token of an interaction with it."""

    interaction: discord.Interaction[Any]
    message_id: int
    is_original: bool
    expires: float
    """When the token stops being used, by `time.monotonic`."""
    is_private: bool = False
    """Whether a new message came out private, as Discord can decide. It is not set by an edit."""

    @property
    def seconds_left(self) -> float:
        return self.expires - time.monotonic()

    async def edit(self, screen: Screen) -> None:
        await send_or_drop_files(self.interaction.guild_id, screen, self._edit)

    async def _edit(self, screen: Screen) -> None:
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

    async def follow_up(self, screen: Screen) -> "Handle":
        """Send a new public message in the same channel."""
        async with delivering():
            message = await self.interaction.followup.send(wait=True, **for_sending(screen))
        return self._replace(
            message_id=message.id, is_original=False, is_private=message.flags.ephemeral
        )


class Handles:
    """The latest handle for each message, by the message's id, for as long as it works."""

    def __init__(self) -> None:
        self._handles: MutableMapping[int | None, Handle] = expiring(LIFE_SECONDS)

    def __len__(self) -> int:
        return len(self._handles)

    def keep(self, handle: Handle) -> None:
        self._handles[handle.message_id] = handle

    def get(self, message_id: int | None) -> Handle | None:
        handle = self._handles.get(message_id)
        return handle if handle and handle.seconds_left > 0 else None

    def take(self, message_id: int | None) -> Handle | None:
        """Like `get`, but also forget the handle."""
        handle = self.get(message_id)
        self._handles.pop(message_id, None)
        return handle
