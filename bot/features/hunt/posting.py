"""Keeping an open hunt's post current.

Its closing is only an edit, which is harmless twice. Whoever shows a hunt holds its lock from
reading to editing, so that older standings never replace newer ones.
"""

import logging

from bot.delivery.failures import Code, Undelivered
from bot.features.daily.posting import CLOCK_SKEW
from bot.features.hunt.post import join_control, post
from bot.interactions.app import App
from bot.interactions.request import Request
from bot.screens.screen import Screen
from seabattle.community import hunt_posts
from seabattle.model.hunts import Hunt
from seabattle.sessions import hunts
from seabattle.sessions.holding import lock_of

log = logging.getLogger(__name__)

_GONE = (Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL, Code.UNKNOWN_SERVER)


async def publish(request: Request, hunt_id: int, instead: Screen) -> bool:
    """Answer with a new hunt's post. If Discord makes it private, it says `instead`."""
    app, context = request.app, request.context
    async with lock_of(context, hunt_id):
        hunt, screen = await _draw(app, hunt_id)
        handle = await request.reply.public(screen)
        if handle.is_private:
            await hunt_posts.take_back(context, hunt_id)
            await handle.edit(instead)
            return False
        app.boards.handles.keep(handle.message_id, handle)
        await hunt_posts.record(context, hunt_id, request.place, handle.message_id)
        await hunt_posts.mark_shown(context, hunt)
    return True


async def update_clicked(request: Request, hunt_id: int) -> None:
    """Answer a click by bringing the post up to date. The click's token then reaches the post."""
    async with lock_of(request.context, hunt_id):
        _hunt, screen = await _draw(request.app, hunt_id)
        handle = await request.reply.update(screen)
        request.app.boards.handles.keep(handle.message_id, handle)


async def wake(app: App, hunt_id: int) -> None:
    """Close a hunt whose time is up, and show that at once."""
    if await hunts.wake(app.context, hunt_id):
        await refresh(app, hunt_id)


async def refresh(app: App, hunt_id: int) -> None:
    """A failure that may pass is raised, which leaves the edit to be claimed again."""
    context = app.context
    async with lock_of(context, hunt_id):
        await find_unrecorded(app, await hunts.load(context, hunt_id))
        hunt, screen = await _draw(app, hunt_id)
        try:
            if hunt.message_id:
                await _edit(app, hunt, hunt.message_id, screen)
        except Undelivered as failure:
            if not failure.lasting:
                raise
            # A post that is only out of reach is brought up to date by the next click on it.
            log.info("hunt %d: its post could not be edited: %s", hunt_id, failure)
            if failure.code in _GONE:
                await hunt_posts.mark_lost(context, hunt)
        await hunt_posts.mark_shown(context, hunt)


async def find_unrecorded(app: App, hunt: Hunt) -> bool:
    """Look for a post that went out just before a crash, and say whether one was found.

    Where the bot cannot look, the first click on the post records it.
    """
    if hunt.message_id is not None:
        return False
    try:
        since = hunt.opened_at - CLOCK_SKEW
        found = await app.channels.find(hunt.place, join_control(hunt.id), since)
    except Undelivered as failure:
        if not failure.lasting:
            raise
        found = None
    if found:
        await hunt_posts.record(app.context, hunt.id, hunt.place, found)
    else:
        await hunt_posts.mark_lost(app.context, hunt)
    return found is not None


async def _draw(app: App, hunt_id: int) -> tuple[Hunt, Screen]:
    bulletin = await hunt_posts.bulletin(app.context, hunt_id)
    return bulletin.hunt, await app.context.turn_workers.run(post, bulletin)


async def _edit(app: App, hunt: Hunt, message_id: int, screen: Screen) -> None:
    """With the latest token while that lasts, since it needs no access to the channel."""
    if handle := app.boards.handles.get(message_id):
        try:
            await handle.edit(screen)
            return
        except Undelivered as failure:
            if not failure.lasting or failure.code == Code.UNKNOWN_MESSAGE:
                raise
            app.boards.handles.take(message_id)
    await app.channels.edit(hunt.place, message_id, screen)
