"""Each game's one live board: showing a change on it, moving it, and repairing it."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime
from weakref import WeakValueDictionary

from bot.delivery.channels import Channels
from bot.delivery.failures import Code, Undelivered
from bot.delivery.fleet_panels import FleetPanels
from bot.delivery.handles import Handle, Handles
from bot.delivery.notices import send_notice
from bot.delivery.reply import Reply
from bot.screens.board import board
from bot.screens.screen import Screen
from seabattle.sessions import boards
from seabattle.sessions.context import Context
from seabattle.sessions.model import Match, StorageUnavailable

log = logging.getLogger(__name__)


class Boards:
    """Every stored change asks for a redraw, which is called off here once it has been shown.

    So a failed answer, or a crash before it, leaves nothing to remember: the scheduler finds
    the request in the database. Call these methods holding the game's `lock`.
    """

    def __init__(self, context: Context, channels: Channels, panels: FleetPanels) -> None:
        self._context = context
        self._channels = channels
        self._panels = panels
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._shown: dict[int, datetime] = {}
        self.handles: Handles[int] = Handles()

    def lock(self, match_id: int) -> asyncio.Lock:
        """Keeps a game's edits in order. It is the database that keeps its shots in order."""
        return self._locks.setdefault(match_id, asyncio.Lock())

    async def update(self, reply: Reply, match: Match) -> None:
        """Answer a click on the live board by bringing it up to date."""
        screen = await self._draw(match)
        try:
            self.keep(match, await reply.update(screen))
        except Undelivered as failure:
            log.warning("game %d: the answer failed, so editing the board: %s", match.id, failure)
            self.handles.take(match.id, self._context.now())
            await self.redraw(match)
        else:
            await self.follow_through(match)

    async def update_private(self, reply: Reply, match: Match, screen: Screen) -> None:
        """A private board can be reached only by a token: this click's, or else the last one's."""
        try:
            self.keep(match, await reply.panel(screen))
        except Undelivered:
            if (handle := self.handles.take(match.id, self._context.now())) is None:
                raise
            await handle.edit(screen)
            self.keep(match, handle)

    async def post(self, reply: Reply, match: Match) -> None:
        """Answer with a new board, and take the old one away."""
        screen = await self._draw(match)
        try:
            handle = await reply.public(screen)
        except Undelivered as failure:
            log.warning("game %d: the answer failed, so editing the board: %s", match.id, failure)
            await self.redraw(match)
        else:
            match = await self.adopt(match, handle.message_id)
            self.keep(match, handle)
            await self.follow_through(match)

    async def redraw(self, match: Match, reply: Reply | None = None) -> None:
        """Bring the board up to date when it was not what was clicked.

        Where the bot may not edit it, a `reply` can still post a new one.
        """
        if match.has_public_board:
            try:
                match = await self._edit_or_replace(match, await self._draw(match))
            except Undelivered as failure:
                log.warning("game %d: the board could not be redrawn: %s", match.id, failure)
                if not failure.lasting:
                    return
                if reply:
                    await self.post(reply, match)
                    return
        await self.follow_through(match)

    async def adopt(self, match: Match, message_id: int) -> Match:
        """Make a message the live board, deleting the one that was."""
        old = match.message_id
        # If this cannot be stored, the first click on the new board adopts it again.
        with suppress(StorageUnavailable):
            match = await boards.set_board(self._context, match, message_id)
        if old and old != message_id:
            await self.take_down(match.id, match.place.channel_id, old)
        return match

    def keep(self, match: Match, handle: Handle) -> None:
        if match.is_over:
            self.handles.take(match.id, self._context.now())
        else:
            self.handles.keep(match.id, handle)

    async def call_off_redraws(self) -> None:
        shown, self._shown = self._shown, {}
        await boards.mark_shown(self._context, shown)

    async def _draw(self, match: Match) -> Screen:
        self._shown.pop(match.id, None)
        return await self._context.quick.run(board, match)

    async def _edit_or_replace(self, match: Match, screen: Screen) -> Match:
        channel_id = match.place.channel_id
        if handle := self.handles.take(match.id, self._context.now()):
            with suppress(Undelivered):
                await handle.edit(screen)
                self.keep(match, handle)
                return match
        if match.message_id:
            try:
                await self._channels.edit(channel_id, match.message_id, screen)
                return match
            except Undelivered as failure:
                # An archived thread takes no edits, but a new message reopens it.
                if failure.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED):
                    raise
        if match.is_over and not match.turn:
            return match
        nonce = f"b{match.id:x}.{match.version}.{(match.message_id or 0) % 10_000}"
        return await self.adopt(match, await self._channels.send(channel_id, screen, nonce))

    async def take_down(self, match_id: int, channel_id: int, message_id: int) -> None:
        """A board that cannot be deleted gives way to the live one when it is next clicked."""
        if handle := self.handles.take(match_id, self._context.now()):
            with suppress(Undelivered):
                await handle.delete()
                return
        with suppress(Undelivered):
            await self._channels.delete(channel_id, message_id)

    async def follow_through(self, match: Match) -> None:
        """With the board shown: the open fleet panels, and any ping."""
        await self._panels.refresh(match)
        if await send_notice(self._context, self._channels, match) and match.redraw_at:
            self._shown[match.id] = match.redraw_at
