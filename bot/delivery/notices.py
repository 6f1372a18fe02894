"""A game's pings: each new one replaces the last."""

import logging
from contextlib import suppress

from bot.delivery.channels import Channels
from bot.delivery.failures import Undelivered
from bot.delivery.game_screens import Present
from bot.screens.screen import Screen
from seabattle.model import MatchView, Notice, StorageUnavailable
from seabattle.sessions.holding import HeldGame

log = logging.getLogger(__name__)


async def send_notice(channels: Channels, present: Present, game: HeldGame) -> bool:
    """Send the game's notice and delete a ping that is done with. False means try again later."""
    view = game.public_view
    if view.notice is None and (view.ping_id is None or view.keeps_ping):
        return True
    screen = present(view).notice()
    try:
        if view.notice is Notice.RESULT:
            await _announce_once(channels, game, screen)
        else:
            await game.set_ping(await _send(channels, view, screen))
    except (Undelivered, StorageUnavailable) as failure:
        log.warning("game %d: a ping is held up: %s", view.id, failure)
        return False
    return True


async def _announce_once(channels: Channels, game: HeldGame, screen: Screen | None) -> None:
    """Noted as sent before it is, so that no crash repeats it. The board has the result too."""
    view = game.public_view
    await game.set_ping(None)
    try:
        await _send(channels, view, screen)
    except Undelivered:
        await game.set_ping(view.ping_id, unsent=view.notice)
        raise


async def _send(channels: Channels, view: MatchView, screen: Screen | None) -> int | None:
    channel_id, sent = view.place.channel_id, None
    if screen:
        nonce = f"n{view.id:x}.{view.shots_fired}.{view.phase[0]}{str(view.notice)[:3]}"
        try:
            sent = await channels.send(channel_id, screen, nonce)
        except Undelivered as failure:
            if not failure.lasting:
                raise
            log.warning("game %d: the channel refused a ping: %s", view.id, failure)
    if view.ping_id and view.ping_id != sent:
        with suppress(Undelivered):
            await channels.delete(channel_id, view.ping_id)
    return sent
