"""What the scheduler does for a game: reminders, timeouts and repairs."""

from bot.features.duel.threads import open_game
from bot.interactions.app import App
from seabattle.model import Notice
from seabattle.sessions.holding import hold


async def wake(app: App, match_id: int) -> None:
    async with hold(app.context, match_id) as game:
        before = game.public_view
        is_shown = before.redraw_at is None or app.boards.redraws.is_drawn(before)
        stranded = game.is_forfeit_due and await app.channels.is_stranded(before.place)
        await game.wake(stranded=stranded)
        if game.public_view.version == before.version:
            return
        if is_shown and game.public_view.notice is Notice.REMINDER:
            # A redraw would change the buttons under a finger that is about to fire.
            app.boards.update_panels_and_ping(game)
        else:
            await app.boards.redraw(game)
    await app.boards.wait_for_ping(match_id)


async def repair(app: App, match_id: int) -> None:
    async with hold(app.context, match_id) as game:
        view = game.public_view
        if view.redraw_at is None or app.context.uptime.is_unavailable(view.place.guild_id):
            return
        if view.notice is Notice.BEGUN:
            await open_game(app, game)
        elif app.boards.redraws.is_drawn(view):
            app.boards.update_panels_and_ping(game)
        else:
            await app.boards.redraw(game)
    await app.boards.wait_for_ping(match_id)
