"""A game's pings: each new one replaces the last."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from seabattle.locales import in_language
from seabattle.model import MatchView, Notice, Place
from seabattle.play.holding import hold
from seabattle.posts import named_messages
from seabattle.runtime.context import Context

from .channels import Channels
from .failures import Undelivered
from .game_screens import Present

log = logging.getLogger(__name__)


def needs_ping_update(view: MatchView) -> bool:
    return view.notice is not None or (view.ping_id is not None and not view.keeps_ping)


class Pings:
    """Sends games' pings. A game is not held while Discord is asked, so no ping delays a shot."""

    def __init__(self, context: Context, channels: Channels, present: Present) -> None:
        self._context = context
        self._channels = channels
        self._present = present

    async def send(self, match_id: int) -> None:
        """Send a game's pending ping, and delete an outdated one. Raises if a retry is needed."""
        async with hold(self._context, match_id) as game:
            view = game.view_for_notice
            if not needs_ping_update(view):
                return
            own_places = game.own_places
            if is_result := view.notice is Notice.RESULT:
                # Marked as sent first, so no crash repeats it. The board shows the result anyway.
                await game.set_ping(None)
        try:
            sent = await (
                self._post_to_each(view, own_places) if view.has_own_places else self._post(view)
            )
        except Undelivered as failure:
            if is_result and failure.pending_request is None:
                async with hold(self._context, match_id) as game:
                    await game.set_ping(view.ping_id, unsent=view.notice)
            raise
        if sent and view.is_over:  # No later ping replaces it.
            named = set(filter(None, view.players))
            await named_messages.note_ping(self._context, view.place, sent, named)
        async with hold(self._context, match_id) as game:
            if not is_result:
                await game.note_sent(view, sent)
            # The Play button turns a ping into the board, and may have done so meanwhile.
            keep = (sent, game.public_view.message_id)
        if view.ping_id and view.ping_id not in keep:
            await self._channels.delete(view.place, view.ping_id)

    async def _post_to_each(self, view: MatchView, places: list[tuple[Place, str | None]]) -> None:
        """Ping each side where it asked for the game. There are so few that none is deleted."""
        for side, (place, language) in enumerate(places):
            with in_language(language):
                screen = self._present(view).private_notice(side)
            if screen and place.has_bot and place.channel_id:
                with _unless_refused(view):
                    sent = await self._channels.send(place, screen, f"{_nonce(view)}{side}")
                    await named_messages.note_ping(self._context, place, sent, {*screen.ping_users})

    async def _post(self, view: MatchView) -> int | None:
        with in_language(view.language):
            screen = self._present(view).notice()
        if screen is None:
            return None
        with _unless_refused(view):
            if view.place.has_bot:
                return await self._channels.send(view.place, screen, _nonce(view))
            # Where the bot cannot post, the token of the latest tap on the board still can.
            if board := self._channels.handles.get(view.message_id):
                handle = await board.follow_up(screen)
                if handle.is_private:  # It reached only whoever tapped last, so it is no ping.
                    await handle.delete()
                    return None
                self._channels.handles.keep(handle)
                return handle.message_id
        return None


def _nonce(view: MatchView) -> str:
    # The timer's start tells a fresh reminder from a repeat of the last one.
    began = int(view.timer.since.timestamp()) % 4096 if view.timer.reminded else 0
    return f"n{view.id:x}.{view.shots_fired}{view.phase[0]}{str(view.notice)[:3]}{began:x}"


@contextmanager
def _unless_refused(view: MatchView) -> Iterator[None]:
    """Give up on a ping that its channel would only refuse again."""
    try:
        yield
    except Undelivered as failure:
        if not failure.is_permanent:
            raise
        log.warning("game %d: the channel refused a ping: %s", view.id, failure)
