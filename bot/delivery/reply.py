"""Answering one interaction, whether or not it has had to be deferred."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import discord

from seabattle.language import _

from ..screens.screen import Form, Row, Screen
from . import handles, payloads
from .discord_internals import drop_response, update_message
from .failures import (
    BAD_BODY,
    TIMEOUT_SECONDS,
    UPLOADS_LIMITED,
    Code,
    Undelivered,
    delivering,
    send_or_drop_files,
)
from .handles import Handle

T = TypeVar("T")


SLOW_UPLINK = 100_000
"""The upload speed assumed, in bytes a second.

An upload seems to count against Discord's 3 seconds, so an answer with large files is deferred.
"""


class Reply:
    """Sends the answers to one interaction, deferring it if need be.

    A deferral is always silent or private, so that a late private answer stays private. Discord
    fixes a message's visibility when it is made, and treats the first follow-up to a "thinking"
    deferral as an edit of it.
    """

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._expires = time.monotonic() + handles.LIFE_SECONDS
        self.received_at = time.monotonic()
        self._one_at_a_time = asyncio.Lock()
        self._timeout: float = TIMEOUT_SECONDS
        self._acknowledged = False
        self._thinking = False
        """A private "thinking" message is, or may be, waiting to be filled in."""

    @property
    def is_on_private_message(self) -> bool:
        message = self._interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def clicked_id(self) -> int | None:
        """The message whose button, menu or form this is."""
        return self._interaction.message.id if self._interaction.message else None

    async def defer(self) -> None:
        """Acknowledge the interaction within Discord's 3 seconds, unless an answer has done so."""
        async with self._one_at_a_time:
            if not self._acknowledged:
                self._thinking = self._interaction.message is None
                with suppress(Undelivered):
                    await self._respond(self._interaction.response.defer(ephemeral=self._thinking))

    async def private(self, screen: Screen | str) -> Handle:
        """Answer with a new message that only this member sees."""
        screen = Screen(screen) if isinstance(screen, str) else screen
        return await send_or_drop_files(self._interaction.guild_id, screen, self._private_screen)

    async def _private_screen(self, screen: Screen) -> Handle:
        await self._defer_if_upload_is_slow(screen)
        async with self._one_at_a_time:
            if handle := await self._send_first(screen, ephemeral=True):
                return handle
            if self._thinking:
                handle = await self._edit_original(**payloads.for_editing(screen))
                self._thinking = False
                return handle
            return await self._follow_up(screen, ephemeral=True)

    async def public(self, screen: Screen) -> Handle:
        return await send_or_drop_files(self._interaction.guild_id, screen, self._public_screen)

    async def _public_screen(self, screen: Screen) -> Handle:
        await self._defer_if_upload_is_slow(screen)
        async with self._one_at_a_time:
            was_first = not self._acknowledged
            try:
                if handle := await self._send_first(screen, ephemeral=False):
                    return handle
            except Undelivered as failure:
                is_refused = failure.is_permanent or failure.code == UPLOADS_LIMITED
                if is_refused or (handle := await self._find_lost_answer()) is None:
                    raise
                self._acknowledged = True
                return handle
            if not self._thinking:
                landed = await self._find_lost_answer() if was_first else None
                return landed or await self._follow_up(screen, ephemeral=False)
            self._thinking = False
            placeholder = await self._edit_original(content=_("Here it comes…"))
            handle = await self._follow_up(screen, ephemeral=False)
            with suppress(Undelivered):
                await placeholder.delete()
            return handle

    async def update(self, screen: Screen) -> Handle:
        """Replace the clicked message. Whoever can see that message sees this."""
        return await send_or_drop_files(self._interaction.guild_id, screen, self._update_screen)

    async def _update_screen(self, screen: Screen) -> Handle:
        await self._defer_if_upload_is_slow(screen)
        return await self._update(lambda: payloads.for_editing(screen))

    async def update_buttons(self, rows: Sequence[Row], *, is_current: bool = True) -> Handle:
        """Replace only the clicked message's buttons.

        Its attachments are listed, since Discord has been known to drop those that are not. The
        click's own list will do only if the message `is_current`: not edited since.
        """
        payload: dict[str, Any] = {"view": payloads.components(rows)}
        clicked = self._interaction.message
        if clicked and is_current:
            try:
                return await self._update(lambda: payload | {"attachments": clicked.attachments})
            except Undelivered as failure:
                if failure.code != BAD_BODY:
                    raise
        return await self._update(lambda: payload)

    async def panel(self, screen: Screen | str) -> Handle:
        """Show a private screen. It replaces the clicked message only if that is private."""
        screen = Screen(screen) if isinstance(screen, str) else screen
        return await (self.update if self.is_on_private_message else self.private)(screen)

    async def form(self, form: Form) -> None:
        async with self._one_at_a_time:
            if not self._acknowledged:
                await self._respond(self._interaction.response.send_modal(payloads.modal(form)))
                return
        await self.private(_("I was too slow to open that box. Please tap it again."))

    async def launch_activity(self) -> str | None:
        """Open the app's Activity and return its instance. Only a first response can do that."""
        async with self._one_at_a_time:
            if self._acknowledged:
                return None
            answer = await self._respond(self._interaction.response.launch_activity())
        return answer.activity_id if answer else None

    async def _defer_if_upload_is_slow(self, screen: Screen) -> None:
        seconds = sum(len(file.data) for file in screen.files) / SLOW_UPLINK
        self._timeout = TIMEOUT_SECONDS + seconds
        if seconds > 1:
            await self.defer()

    async def _update(self, payload: Callable[[], dict[str, Any]]) -> Handle:
        clicked = self._interaction.message
        assert clicked is not None, "a slash command has no message to update"
        async with self._one_at_a_time:
            if not self._acknowledged and await self._respond(
                update_message(self._interaction, **payload())
            ):
                return self._handle(clicked.id, is_original=True)
            return await self._edit_original(**payload())

    async def _respond(self, callback: Awaitable[T]) -> T | None:
        """Send the first response. Returns None if Discord has had one, as after a retry."""
        try:
            async with delivering():
                answer = await callback
        except Undelivered as failure:
            if failure.code != Code.ALREADY_ANSWERED:
                raise
            answer = None
        self._acknowledged = True
        return answer

    async def _send_first(self, screen: Screen, *, ephemeral: bool) -> Handle | None:
        if self._acknowledged:
            return None
        send = self._interaction.response.send_message
        answer = await self._respond(send(ephemeral=ephemeral, **payloads.for_sending(screen)))
        if answer is None:
            return None
        self._thinking = False
        handle = self._handle(answer.message_id or 0, is_original=True)
        return handle._replace(is_private=answer.is_ephemeral())

    async def _find_lost_answer(self) -> Handle | None:
        """Find a public answer that Discord posted although its confirmation never came back."""
        clicked = self._interaction.message
        with suppress(Undelivered):
            async with delivering():
                original = await self._interaction.original_response()
            if not original.flags.ephemeral and (clicked is None or original.id != clicked.id):
                return self._handle(original.id, is_original=True)
        return None

    async def _edit_original(self, **payload: Any) -> Handle:
        async with delivering(self._timeout):
            message = await self._interaction.edit_original_response(**payload)
        return self._handle(message.id, is_original=True)

    async def _follow_up(self, screen: Screen, *, ephemeral: bool) -> Handle:
        async with delivering(self._timeout):
            message = await self._interaction.followup.send(
                wait=True, ephemeral=ephemeral, **payloads.for_sending(screen)
            )
        handle = self._handle(message.id, is_original=False)
        return handle._replace(is_private=message.flags.ephemeral)

    def _handle(self, message_id: int, *, is_original: bool) -> Handle:
        if self._interaction.message:  # A host bot's listeners may still look at a command's.
            drop_response(self._interaction)
        return Handle(self._interaction, message_id, is_original, self._expires)
