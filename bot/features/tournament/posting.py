"""Keeping a tournament's post up, and sending the news of its end exactly once."""

from contextlib import suppress
from datetime import datetime

from bot.delivery.failures import Code, Undelivered
from bot.features.daily.posting import CLOCK_SKEW, NONCE_LIFE
from bot.features.tournament import wording
from bot.features.tournament.post import draw_news, draw_post
from bot.interactions.app import App
from bot.screens.controls import Control
from bot.screens.screen import Screen
from seabattle.community.tournaments import records
from seabattle.model.tournaments import Tournament


async def show_post(app: App, tournament_id: int) -> None:
    """Edit it, or post it again if it has gone while there is still something to tell."""
    context = app.context
    async with records.lock_of(context, tournament_id):
        tournament = await records.load(context, tournament_id)
        place, old_id = tournament.place, tournament.message_id
        screen = await draw_post(context, tournament)
        control = wording.words_button(tournament).control
        if found := await _find(app, tournament, control, tournament.post_tried_at):
            await records.note(context, tournament_id, message_id=found, post_tried_at=None)
        if await _edit(app, tournament, found or old_id, screen):
            return
        if not (tournament.is_open or tournament.owes_news):
            return
        nonce = f"t{tournament.id:x}.{(found or old_id or 0) % 999_983:x}"
        sent = await _send(app, tournament, screen, nonce, "post_tried_at")
        await records.note(context, tournament_id, message_id=sent, post_tried_at=None)
        if old_id:
            with suppress(Undelivered):
                await app.channels.delete(place, old_id)


async def send_news(app: App, tournament: Tournament) -> None:
    """Where an earlier try can be neither searched for nor safely repeated, it counts as sent."""
    tried_at = tournament.news_tried_at
    control = wording.bracket_button(tournament.id, wording.NEWS).control
    if tried_at and not _can_search(app, tournament):
        is_out = app.context.now() - tried_at >= NONCE_LIFE
    else:
        is_out = bool(await _find(app, tournament, control, tried_at))
    if not is_out:
        news = await draw_news(app.context, tournament)
        await _send(app, tournament, news, f"c{tournament.id:x}", "news_tried_at")
    await records.note(app.context, tournament.id, news_sent=True)


async def _edit(app: App, tournament: Tournament, message_id: int | None, screen: Screen) -> bool:
    if message_id is None:
        return False
    try:
        await app.channels.edit(tournament.place, message_id, screen)
    except Undelivered as failure:
        # An archived thread takes no edits, but a new message reopens it.
        if failure.code in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED):
            return False
        raise
    return True


async def _send(app: App, tournament: Tournament, screen: Screen, nonce: str, tried: str) -> int:
    """`tried` is the field for the time of the first try, where a search must begin."""
    is_first = getattr(tournament, tried) is None
    if is_first:
        await records.note(app.context, tournament.id, **{tried: app.context.now()})
    try:
        return await app.channels.send(tournament.place, screen, nonce)
    except Undelivered as failure:
        if is_first and 400 <= failure.status < 500:  # It certainly did not go out.
            await records.note(app.context, tournament.id, **{tried: None})
        raise


async def _find(
    app: App, tournament: Tournament, control: Control, tried_at: datetime | None
) -> int | None:
    """A message that went out without being recorded."""
    if tried_at is None or not _can_search(app, tournament):
        return None
    return await app.channels.find(tournament.place, control, tried_at - CLOCK_SKEW)


def _can_search(app: App, tournament: Tournament) -> bool:
    held = app.channels.permissions(tournament.place)
    return held is None or held.read_message_history
