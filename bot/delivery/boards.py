"""Each game's one live board: showing a change on it, moving it, and repairing it."""

import logging
from contextlib import suppress
from datetime import datetime

from bot.delivery.channels import Channels
from bot.delivery.failures import Code, Undelivered
from bot.delivery.fleet_panels import FleetPanels
from bot.delivery.game_screens import Present
from bot.delivery.handles import Handle, Handles
from bot.delivery.notices import send_notice
from bot.delivery.reply import Reply
from bot.screens.screen import Screen
from seabattle.model import StorageUnavailable
from seabattle.sessions import boards
from seabattle.sessions.context import Context
from seabattle.sessions.holding import HeldGame

log = logging.getLogger(__name__)


class Boards:
    """Every stored change asks for a redraw, which is cancelled here once it has been shown.

    So a failed answer, or a crash before it, leaves nothing to remember: the scheduler finds
    the request in the database.
    """

    def __init__(
        self, context: Context, channels: Channels, panels: FleetPanels, present: Present
    ) -> None:
        self._context = context
        self._channels = channels
        self._panels = panels
        self._present = present
        self._shown: dict[int, datetime] = {}
        self.handles: Handles[int] = Handles()
        """By the id of the message that each reaches, so that none can reach another."""

    async def update(self, reply: Reply, game: HeldGame) -> None:
        """Answer a click on the live board by bringing it up to date."""
        screen = await self._draw(game)
        try:
            self.keep(game, await reply.update(screen))
        except Undelivered as failure:
            log.warning("game %d: the answer failed, so editing the board: %s", game.id, failure)
            self._take_handle(game.public_view.message_id)
            await self.redraw(game)
        else:
            await self.update_panels_and_ping(game)

    async def post(self, reply: Reply, game: HeldGame) -> None:
        """Answer with a new board, and take the old one away."""
        screen = await self._draw(game)
        try:
            handle = await reply.public(screen)
        except Undelivered as failure:
            log.warning("game %d: the answer failed, so editing the board: %s", game.id, failure)
            await self.redraw(game)
        else:
            await self.adopt(game, handle.message_id)
            self.keep(game, handle)
            await self.update_panels_and_ping(game)

    async def update_private(self, reply: Reply, game: HeldGame, screen: Screen) -> None:
        """A private board can be reached only by a token: this click's, or else the last one's."""
        try:
            handle = await reply.panel(screen)
        except Undelivered:
            if (earlier := self._take_handle(reply.clicked_id)) is None:
                raise
            await (handle := earlier).edit(screen)
        await self.adopt(game, handle.message_id)
        self.keep(game, handle)

    async def post_private(self, reply: Reply, game: HeldGame, screen: Screen) -> None:
        handle = await reply.private(screen)
        await self.adopt(game, handle.message_id)
        self.keep(game, handle)

    async def redraw(self, game: HeldGame, reply: Reply | None = None) -> None:
        """Bring a public board up to date when it was not what was clicked.

        Where the bot may not edit it, a `reply` can still post a new one.
        """
        if game.public_view.has_public_board:
            try:
                await self._edit_or_replace(game, await self._draw(game))
            except Undelivered as failure:
                log.warning("game %d: the board could not be redrawn: %s", game.id, failure)
                if not failure.lasting:
                    return
                if reply:
                    await self.post(reply, game)
                    return
        await self.update_panels_and_ping(game)

    async def adopt(self, game: HeldGame, message_id: int) -> None:
        """Make a message the live board, deleting the one that was."""
        view = game.public_view
        if view.message_id == message_id:
            return
        # If this cannot be stored, the first click on the new board adopts it again.
        with suppress(StorageUnavailable):
            await game.set_board(message_id)
        if view.message_id:
            await self.delete(view.message_id, None if view.is_private else view.place.channel_id)

    async def delete(self, message_id: int, channel_id: int | None) -> bool:
        """Says whether the message is known to be gone. A private one has no channel to ask.

        A public board that stays gives way to the live one when it is next clicked.
        """
        try:
            if handle := self._take_handle(message_id):
                await handle.delete()
                return True
        except Undelivered as failure:
            if failure.code == Code.UNKNOWN_MESSAGE:
                return True
        if channel_id:
            with suppress(Undelivered):
                await self._channels.delete(channel_id, message_id)
                return True
        return False

    def keep(self, game: HeldGame, handle: Handle) -> None:
        if game.public_view.is_over:
            self._take_handle(handle.message_id)
        else:
            self.handles.keep(handle.message_id, handle)

    async def update_panels_and_ping(self, game: HeldGame) -> None:
        """What follows once the board is current."""
        await self._panels.refresh(game)
        is_sent = await send_notice(self._channels, self._present, game)
        if is_sent and (asked_at := game.public_view.redraw_at):
            self._shown[game.id] = asked_at

    async def cancel_redraws(self) -> None:
        shown, self._shown = self._shown, {}
        await boards.mark_shown(self._context, shown)

    async def _draw(self, game: HeldGame) -> Screen:
        self._shown.pop(game.id, None)
        return await self._context.turn_workers.run(self._present(game.public_view).board)

    def _take_handle(self, message_id: int | None) -> Handle | None:
        return self.handles.take(message_id, self._context.now()) if message_id else None

    async def _edit_or_replace(self, game: HeldGame, screen: Screen) -> None:
        view = game.public_view
        if handle := self._take_handle(view.message_id):
            with suppress(Undelivered):
                await handle.edit(screen)
                self.keep(game, handle)
                return
        if view.message_id:
            try:
                await self._channels.edit(view.place.channel_id, view.message_id, screen)
                return
            except Undelivered as failure:
                # An archived thread takes no edits, but a new message reopens it.
                if failure.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED):
                    raise
        if view.shots_fired or not view.is_over:
            nonce = f"b{view.id:x}.{view.version}.{(view.message_id or 0) % 10_000}"
            await self.adopt(game, await self._channels.send(view.place.channel_id, screen, nonce))
