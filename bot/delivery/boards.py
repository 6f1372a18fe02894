"""Each game's one live board: showing a change on it, moving it, and repairing it."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from bot.delivery.background import Background
from bot.delivery.channels import Channels
from bot.delivery.failures import Code, Undelivered
from bot.delivery.fleet_panels import FleetPanels
from bot.delivery.game_screens import Present
from bot.delivery.handles import Handle, Handles
from bot.delivery.notices import Notices, needs_attention
from bot.delivery.redraws import Redraws
from bot.delivery.reply import Reply
from bot.screens.screen import Row, Screen
from seabattle.locales import in_language
from seabattle.model import Place, StorageUnavailable
from seabattle.sessions.context import Context
from seabattle.sessions.holding import HeldGame

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 5
"""For a request to a channel. The game is held meanwhile, so its players would be waiting."""


class Boards:
    def __init__(
        self,
        context: Context,
        channels: Channels,
        panels: FleetPanels,
        present: Present,
        background: Background,
    ) -> None:
        self._context = context
        self._channels = channels
        self._panels = panels
        self._present = present
        self._background = background
        self.handles: Handles[int] = Handles()
        """By the id of the message that each reaches, so that none can reach another."""
        self.redraws = Redraws(context)
        self._notices = Notices(context, channels, present, self.handles)

    async def update(self, reply: Reply, game: HeldGame) -> None:
        """Answer a click on the live board by bringing it up to date."""
        screen = await self._draw(game)
        try:
            self.keep(game, await reply.update(screen))
        except Undelivered as failure:
            log.warning("game %d: the answer failed, so editing the board: %s", game.id, failure)
            self.handles.take(game.public_view.message_id)
            await self.redraw(game)
        else:
            self.update_panels_and_ping(game)

    async def update_buttons(self, reply: Reply, game: HeldGame, rows: Sequence[Row]) -> None:
        is_current = self.redraws.is_unchanged_since(game.public_view, reply.received_at)
        self.keep(game, await reply.update_buttons(rows, is_current=is_current))

    async def post(self, reply: Reply, game: HeldGame, ping_role: int | None = None) -> None:
        """Answer with a new board, and take the old one away."""
        screen = (await self._draw(game)).calling(ping_role)
        try:
            handle = await reply.public(screen)
        except Undelivered as failure:
            log.warning("game %d: the answer failed, so editing the board: %s", game.id, failure)
            await self.redraw(game)
            return
        if handle.is_private:
            await self._do_without_audience(game, handle)
        else:
            await self.adopt(game, handle.message_id)
            self.keep(game, handle)
            self.update_panels_and_ping(game)

    async def take_over(self, reply: Reply, game: HeldGame) -> None:
        """Make the clicked message the live board, and take the old one away."""
        handle = await reply.update(await self._draw(game))
        await self.adopt(game, handle.message_id)
        self.keep(game, handle)
        self.update_panels_and_ping(game)

    async def replace_with(self, message_id: int, place: Place, screen: Screen) -> None:
        """Turn what was a game's board into something else. If that fails, it stays as it is."""
        with suppress(Undelivered):
            if handle := self.handles.take(message_id):
                await handle.edit(screen)
            else:
                await self._channels.edit(place, message_id, screen, _PATIENCE_SECONDS)

    async def update_private(self, reply: Reply, game: HeldGame, screen: Screen) -> None:
        """A private board can be reached only by a token: this click's, or else the last one's."""
        try:
            handle = await reply.panel(screen)
        except Undelivered:
            if (earlier := self.handles.take(reply.clicked_id)) is None:
                raise
            await (handle := earlier).edit(screen)
        self.redraws.note_drawn(game.public_view)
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
                if failure.still_going:
                    failure.still_going.add_done_callback(lambda _: self.redraws.request(game.id))
                if not failure.lasting:
                    await game.restart_clock()  # Nobody can take a turn that they cannot see.
                    return
                if reply:
                    await self.post(reply, game)
                    return
        self.update_panels_and_ping(game)

    async def adopt(self, game: HeldGame, message_id: int) -> None:
        """Make a message the live board, deleting the one that was."""
        view = game.public_view
        if view.message_id == message_id:
            return
        # If this cannot be stored, the first click on the new board adopts it again.
        with suppress(StorageUnavailable):
            await game.set_board(message_id)
        if view.message_id:
            await self.delete(view.message_id, None if view.is_private else view.place)

    async def delete(self, message_id: int, place: Place | None) -> bool:
        """Says whether the message is known to be gone. A private one has no channel to ask.

        A public board that stays gives way to the live one when it is next clicked.
        """
        try:
            if handle := self.handles.take(message_id):
                await handle.delete()
                return True
        except Undelivered as failure:
            if failure.code == Code.UNKNOWN_MESSAGE:
                return True
        if place:
            with suppress(Undelivered):
                await self._channels.delete(place, message_id, _PATIENCE_SECONDS)
                return True
        return False

    def keep(self, game: HeldGame, handle: Handle) -> None:
        """Where the bot cannot post, even a finished game needs it, to send its result."""
        view = game.public_view
        if view.is_over and view.place.has_bot:
            self.handles.take(handle.message_id)
        else:
            self.handles.keep(handle.message_id, handle)

    def update_panels_and_ping(self, game: HeldGame) -> None:
        """Start what follows once the board is current. The redraw stands until a ping is sent."""
        view, key = game.public_view, _ping_key(game.id)
        self.redraws.note_drawn(view)
        self._panels.refresh(game)

        async def ping() -> None:
            await self._notices.send(view.id)
            self.redraws.cancel(view)

        if needs_attention(view) or key in self._background:
            self._background.start(key, ping)
        else:
            self.redraws.cancel(view)

    async def wait_for_ping(self, match_id: int) -> None:
        """Not while holding the game."""
        await self._background.wait_for(_ping_key(match_id))

    async def _do_without_audience(self, game: HeldGame, handle: Handle) -> None:
        """Discord has made a new board private. An earlier one stays the live one."""
        await game.do_without_audience()
        view = game.board_view
        link = self._channels.link(view.place, view.message_id) if view.message_id else None
        await handle.edit(
            await self._context.turn_workers.run(self._present(view).kept_private, link)
        )
        if view.is_private:
            await self.adopt(game, handle.message_id)
            self.keep(game, handle)
        elif view.message_id:
            await self.redraw(game)

    async def _draw(self, game: HeldGame) -> Screen:
        draw = self._present(game.public_view).board
        with in_language(game.public_view.language):
            return await self._context.turn_workers.run(draw)

    async def _edit_or_replace(self, game: HeldGame, screen: Screen) -> None:
        view = game.public_view
        if handle := self.handles.take(view.message_id):
            try:
                await handle.edit(screen)
            except Undelivered as failure:
                if not (failure.lasting or view.place.has_bot):
                    self.keep(game, handle)  # It is the only way there is.
                    raise
            else:
                self.keep(game, handle)
                return
        if view.message_id:
            try:
                await self._channels.edit(view.place, view.message_id, screen, _PATIENCE_SECONDS)
                return
            except Undelivered as failure:
                # An archived thread takes no edits, but a new message reopens it.
                if failure.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED):
                    raise
        if view.shots_fired or not view.is_over:
            # A game's first board in a thread must not be taken for its first in the channel.
            replaced = (view.message_id or view.place.channel_id) % 999_983
            nonce = f"b{view.id:x}.{view.shots_fired}{view.phase[:2]}{replaced:x}"
            sent = await self._channels.send(view.place, screen, nonce, _PATIENCE_SECONDS)
            await self.adopt(game, sent)


def _ping_key(match_id: int) -> str:
    return f"game {match_id}: a ping"
