"""Opening the daily, and sharing a result."""

from bot.controls import Control
from bot.handlers import display
from bot.handlers.call import Call
from bot.screens import daily as screens
from bot.screens.admin import daily_state
from seabattle.sessions import daily, daily_posts, puzzles
from seabattle.sessions.refusals import NotNow


async def play(call: Call, *, resume: bool = True) -> None:
    match = await daily.open_attempt(call.context, call.member, call.place, resume=resume)
    async with call.game(match.id) as match:
        await display.anew(call, match)
    if call.interaction.permissions.manage_guild:
        server = await daily_posts.settings(call.context, call.place.guild_id)
        if server.paused:
            await call.reply.private(daily_state(server))


async def play_today(call: Call, _: Control) -> None:
    await play(call, resume=False)


async def share(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, _):
        if match.day is None or match.winner is None:
            raise NotNow("Only a finished daily can be shared. `/seabattle daily` opens it.")
        puzzle = await puzzles.puzzle_for(call.context, match.day)
        await call.reply.update_buttons([screens.result_buttons(match, shared=True)])
        await call.reply.public(screens.share(match, puzzle))
