"""A thread for each duel, in servers that have chosen that."""

import logging
from contextlib import suppress

from seabattle.language import _
from seabattle.locales import in_language
from seabattle.model import Pace, Place
from seabattle.play.holding import HeldGame
from seabattle.servers import server_choices

from ...delivery import permissions
from ...delivery.channels import TIMEOUT_WHILE_LOCKED
from ...delivery.failures import Undelivered
from ...interactions.app import App
from ...screens.screen import Screen
from ...words.terms import lines
from ..play.presenter import present

log = logging.getLogger(__name__)

_IDLE_MINUTES = {Pace.LIVE: 60, Pace.DAILY: 3 * 24 * 60}
"""Idle time before Discord archives the thread. Edits count as idle, so it outlasts a turn."""


async def open_game(app: App, game: HeldGame) -> None:
    """Post the board of a duel that began without a click, in a thread if wanted. Safe to repeat.

    Its ping waits for the game's lock, and so goes to the thread if there is one.
    """
    await app.boards.redraw(game)
    await move_to_own_thread(app, game)


async def wants_threads(app: App, place: Place) -> bool:
    return (await server_choices.of(app.context, place.server_id)).duel_threads


async def move_to_own_thread(app: App, game: HeldGame) -> bool:
    """Move a duel to a thread under its board, if its server wants that. Says whether it moved."""
    view, presenter = game.public_view, present(game.public_view)
    if not await wants_threads(app, view.place):
        return False
    held = app.channels.permissions(view.place)
    if (
        view.message_id is None
        or held is None
        or permissions.missing(held, permissions.FOR_THREADS)
    ):
        return False
    with in_language(view.language):
        name = _("{one} vs {other}", one=presenter.raw_name(0), other=presenter.raw_name(1))
    minutes = _IDLE_MINUTES[view.pace or Pace.LIVE]
    try:
        thread = await app.channels.open_thread(view.place, view.message_id, name, minutes)
    except Undelivered as failure:
        log.info("game %d: no thread of its own: %s", view.id, failure)
        return False
    await game.move_into(thread)
    await app.boards.redraw(game)
    with in_language(view.language):
        pointer = _("This duel is played in {thread}.", thread=f"<#{thread.channel_id}>")
        screen = Screen(lines(presenter.heading(), pointer))
    with suppress(Undelivered):
        await app.channels.edit(view.place, view.message_id, screen, TIMEOUT_WHILE_LOCKED)
    return True
