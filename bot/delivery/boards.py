"""Keeping each game's one current board in Discord: updating, moving and replacing it."""

import logging
import time
from collections.abc import MutableMapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

from seabattle.locales import in_language
from seabattle.model import MatchView, Phase, StorageUnavailable
from seabattle.play.holding import HeldGame, hold
from seabattle.play.session import Session
from seabattle.runtime.caches import expiring
from seabattle.runtime.context import Context

from ..screens.screen import Row, Screen
from ..screens.wording import link_to
from .background import Background
from .channels import TIMEOUT_WHILE_LOCKED, Channels
from .failures import Code, Undelivered
from .game_screens import Present
from .handles import LIFE_SECONDS, Handle
from .panels import Panels
from .pings import Pings, needs_ping_update
from .redraws import Redraws
from .reply import Reply
from .requests import low_priority

log = logging.getLogger(__name__)


_RECENT_FOR = timedelta(hours=1)


class Boards:
    def __init__(
        self,
        context: Context,
        channels: Channels,
        panels: Panels,
        present: Present,
        background: Background,
    ) -> None:
        self._context = context
        self._channels = channels
        self._panels = panels
        self._present = present
        self._background = background
        self._handles = channels.handles
        self._open_keys: MutableMapping[int, tuple[object, Sequence[Row]]] = expiring(LIFE_SECONDS)
        """By game: the keys that its mover has opened, and the turn that they were opened for."""
        self._moved_while_waiting: MutableMapping[int, object] = expiring(LIFE_SECONDS)
        self.redraws = Redraws(context)
        self._pings = Pings(context, channels, present)

    async def update(self, reply: Reply, game: HeldGame) -> None:
        """Answer a click on the live board by bringing it up to date."""
        screen = await self._draw(game)
        try:
            self.keep(game, await reply.update(screen))
        except Undelivered as failure:
            log.warning("game %d: the answer failed, so editing the board: %s", game.id, failure)
            self._handles.take(game.public_view.message_id)
            await self.redraw(game)
        else:
            self.mark_up_to_date(game)

    async def update_buttons(
        self, reply: Reply, game: HeldGame, rows: Sequence[Row], *, is_aiming: bool
    ) -> None:
        """Answer a click by changing only the buttons.

        With `is_aiming`, later redraws keep these buttons until the turn changes.
        """
        view = game.public_view
        self._open_keys.pop(view.id, None)
        if is_aiming:
            self._open_keys[view.id] = _turn(view), rows
        is_current = self.redraws.is_unchanged_since(view, reply.received_at)
        self.keep(game, await reply.update_buttons(rows, is_current=is_current))

    def may_move(self, session: Session) -> bool:
        """True if this player may repost the board at the bottom of the channel now.

        A player who is waiting may do so once a turn, but not between their opponent's two taps,
        since the second would miss.
        """
        view = session.view
        if view.phase is not Phase.BATTLE or view.side == view.side_needed:
            self._open_keys.pop(view.id, None)
            return True
        turn = _turn(session.public_view)
        if turn in (
            self._open_keys.get(view.id, [None])[0],
            self._moved_while_waiting.get(view.id),
        ):
            return False
        self._moved_while_waiting[view.id] = turn
        return True

    async def post(self, reply: Reply, game: Session, ping_role: int | None = None) -> None:
        """Answer with a new board, and delete the old one."""
        screen = (await self._draw(game)).pinging_role(ping_role)
        try:
            handle = await reply.public(screen)
        except Undelivered as failure:
            log.warning("game %d: the answer failed, so editing the board: %s", game.id, failure)
            await self.redraw(game)
            return
        if handle.is_private:
            await self._fall_back_to_private(game, handle)
        else:
            await self.adopt(game, handle.message_id)
            self.keep(game, handle)
            self.mark_up_to_date(game)

    async def take_over(self, reply: Reply, game: HeldGame) -> None:
        """Make the clicked message the live board, and delete the old one."""
        handle = await reply.update(await self._draw(game))
        await self.adopt(game, handle.message_id)
        self.keep(game, handle)
        self.mark_up_to_date(game)

    async def update_private(self, reply: Reply, game: Session, screen: Screen) -> None:
        """Show a private board in place. If this click's token fails, the last one's is tried."""
        try:
            handle = await reply.panel(screen)
        except Undelivered:
            if (earlier := self._handles.take(reply.clicked_id)) is None:
                raise
            await (handle := earlier).edit(screen)
        await self._adopt_private(game, handle)

    async def post_private(self, reply: Reply, game: Session, screen: Screen) -> None:
        await self._adopt_private(game, await reply.private(screen))

    async def redraw(
        self, game: HeldGame, reply: Reply | None = None, ping_role: int | None = None
    ) -> None:
        """Bring a public board up to date when it was not what was clicked.

        Where the bot may not edit it, a `reply` can still post a new one.
        """
        if game.public_view.has_public_board:
            try:
                with low_priority(self._is_old(game.public_view)):
                    screen = (await self._draw(game)).pinging_role(ping_role)
                    await self._edit_or_replace(game, screen)
            except Undelivered as failure:
                log.warning("game %d: the board could not be redrawn: %s", game.id, failure)
                if failure.pending_request:
                    failure.pending_request.add_done_callback(
                        lambda _: self.redraws.request(game.id)
                    )
                if not failure.is_permanent:
                    await game.restart_clock()  # Nobody can take a turn that they cannot see.
                    self.redraws.note_tried(game.public_view)
                    return
                if reply and isinstance(game, Session):
                    await self.post(reply, game)
                    return
        self.mark_up_to_date(game)

    def follow_page(self, game: HeldGame) -> None:
        """Show a change made on the touch board: ping at once, but edit the board only slowly."""
        view = game.public_view
        self.redraws.note_tried(view)
        if needs_ping_update(view):
            self._background.start(_ping_key(view.id), partial(self._pings.send, view.id))
        edit = partial(self._edit_at_low_priority, view.id)
        self._background.start_paced(f"game {view.id}: its slow board", edit, at_once=view.is_over)

    async def adopt(self, game: HeldGame, message_id: int) -> None:
        """Record a message as the live board, and delete the previous one."""
        view = game.public_view
        if view.message_id == message_id:
            return
        # If this cannot be stored, the first click on the new board adopts it again.
        with suppress(StorageUnavailable):
            await game.set_board(message_id)
        if view.message_id:
            # If this fails, the old public board becomes a link when it is next clicked.
            await self._channels.delete(None if view.is_private else view.place, view.message_id)

    def keep(self, game: HeldGame, handle: Handle) -> None:
        """Store a click's token for later edits.

        A finished game's is dropped, unless the bot has no other way to edit its board.
        """
        view = game.public_view
        if view.is_over and view.place.has_bot:
            self._handles.take(handle.message_id)
        else:
            self._handles.keep(handle)

    def mark_up_to_date(self, game: HeldGame) -> None:
        """Note that the board is up to date, and start sending any ping.

        The stored redraw is cancelled only once the ping has gone, so a failed ping is tried again.
        """
        view, key = game.public_view, _ping_key(game.id)
        self.redraws.note_drawn(view)

        async def ping() -> None:
            await self._pings.send(view.id)
            self.redraws.cancel(view)

        if needs_ping_update(view) or key in self._background:
            self._background.start(key, ping)
        else:
            self.redraws.cancel(view)

    async def wait_for_ping(self, match_id: int) -> None:
        """Wait for a game's ping. Release the game's lock first, or this deadlocks."""
        await self._background.wait_for(_ping_key(match_id))

    async def _edit_at_low_priority(self, match_id: int) -> None:
        """Edit a board after all other requests, without holding the game's lock meanwhile."""
        await self._channels.wait_behind_others()
        async with hold(self._context, match_id) as game:
            view, began = game.public_view, time.monotonic()
        if view.message_id and not self.redraws.is_drawn(view):
            try:
                await self._channels.edit(view.place, view.message_id, await self._draw(game))
            except Undelivered as failure:
                if not failure.is_permanent:
                    raise
                async with hold(self._context, match_id) as game:
                    await self.redraw(game)  # Which replaces a board that was deleted.
                return
            if self.redraws.was_drawn_since(match_id, began):
                self.redraws.request(match_id)  # A click's newer edit may have landed first.
                return
        self.mark_up_to_date(game)

    async def _fall_back_to_private(self, game: Session, handle: Handle) -> None:
        """Handle a new board that Discord made private. Any earlier public board stays in use."""
        await game.fall_back_to_private()
        view = game.view if game.public_view.is_private else game.public_view
        link = link_to(view.place, view.message_id) if view.message_id else None
        await handle.edit(
            await self._context.turn_workers.run(self._present(view).kept_private, link)
        )
        if view.is_private:
            await self._adopt_private(game, handle)
        elif view.message_id:
            await self.redraw(game)

    async def _adopt_private(self, game: Session, handle: Handle) -> None:
        self.redraws.note_drawn(game.public_view)
        await self.adopt(game, handle.message_id)
        self.keep(game, handle)
        self._panels.keep(game, handle)

    def _is_old(self, view: MatchView) -> bool:
        """Whether a game ended so long ago that an edit is only a correction, and can wait."""
        return view.ended_at is not None and self._context.now() - view.ended_at > _RECENT_FOR

    async def _draw(self, game: HeldGame) -> Screen:
        view = game.public_view
        with in_language(view.language):
            screen = await self._context.turn_workers.run(self._present(view).board)
        turn, rows = self._open_keys.get(view.id, (None, ()))
        return replace(screen, rows=rows) if turn == _turn(view) else screen

    async def _edit_or_replace(self, game: HeldGame, screen: Screen) -> None:
        view = game.public_view
        if view.message_id:
            try:
                await self._channels.edit(view.place, view.message_id, screen, TIMEOUT_WHILE_LOCKED)
                return
            except Undelivered as failure:
                # An archived thread takes no edits, but a new message reopens it.
                if failure.code not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED):
                    raise
        if not view.is_over or (view.shots_fired and not self._is_old(view)):
            # A game's first board in a thread must not be taken for its first in the channel.
            replaced = (view.message_id or view.place.channel_id) % 999_983
            nonce = f"b{view.id:x}.{view.shots_fired}{view.phase[:2]}{replaced:x}"
            sent = await self._channels.send(view.place, screen, nonce, TIMEOUT_WHILE_LOCKED)
            await self.adopt(game, sent)


def _ping_key(match_id: int) -> str:
    return f"game {match_id}: a ping"


def _turn(view: MatchView) -> object:
    return view.phase, view.shots_fired, view.visible_picks
