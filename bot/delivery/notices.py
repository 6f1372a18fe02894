"""A duel's pings: each new one replaces the last."""

import logging
from contextlib import suppress

from bot.delivery.channels import Channels
from bot.delivery.failures import Undelivered
from bot.screens.challenge import notice
from seabattle.sessions import boards
from seabattle.sessions.context import Context
from seabattle.sessions.model import Match, Notice, Pace, StorageUnavailable

log = logging.getLogger(__name__)


async def send_notice(context: Context, channels: Channels, match: Match) -> bool:
    """Send what the game owes and clear away a spent ping. False means try again later."""
    if match.notice is None and (match.ping_id is None or _ping_stands(match)):
        return True
    try:
        if match.notice is Notice.RESULT:
            await _announce_once(context, channels, match)
        else:
            await boards.set_ping(context, match, await _send(channels, match))
    except (Undelivered, StorageUnavailable) as failure:
        log.warning("game %d: a ping is held up: %s", match.id, failure)
        return False
    return True


def _ping_stands(match: Match) -> bool:
    """Until the player whom it calls on has fired."""
    moves = match.game.moves
    is_mid_turn = bool(moves) and moves[-1].side == match.game.turn
    return not match.is_over and (
        match.timer.reminded or (match.pace is Pace.DAILY and not is_mid_turn)
    )


async def _announce_once(context: Context, channels: Channels, match: Match) -> None:
    """Struck off before it is sent, so that no crash repeats it. The board has the result too."""
    await boards.set_ping(context, match, None)
    try:
        await _send(channels, match)
    except Undelivered:
        await boards.set_ping(context, match, match.ping_id, owing=match.notice)
        raise


async def _send(channels: Channels, match: Match) -> int | None:
    channel_id, sent = match.place.channel_id, None
    if screen := notice(match):
        nonce = f"n{match.id:x}.{match.turn}.{match.phase[0]}{str(match.notice)[:3]}"
        try:
            sent = await channels.send(channel_id, screen, nonce)
        except Undelivered as failure:
            if not failure.lasting:
                raise
            log.warning("game %d: the channel refused a ping: %s", match.id, failure)
    if match.ping_id and match.ping_id != sent:
        with suppress(Undelivered):
            await channels.delete(channel_id, match.ping_id)
    return sent
