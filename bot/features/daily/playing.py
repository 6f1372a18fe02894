"""Opening the daily, and sharing a result."""

from seabattle.community import daily_posts
from seabattle.community.sharing import note_message, sharing
from seabattle.language import marked
from seabattle.modes.daily import day_of
from seabattle.sessions import daily, puzzles

from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control
from ..game.entering import clicked_game, send_board
from .presenter import DailyPresenter
from .scheduling import paused_text


@command("daily", marked("Hunt today's fleet, the same for everyone"))
async def daily_command(request: Request) -> None:
    await _play(request, resume=True)


async def play_today(request: Request, control: Control) -> None:
    await _play(request, resume=False)


async def share(request: Request, control: Control) -> None:
    async with (
        clicked_game(request, control) as session,
        sharing(request.context, session, request.place) as is_first,
    ):
        presenter = DailyPresenter(session.view)
        await request.reply.update_buttons([presenter.result_buttons(shared=True)])
        if is_first:
            puzzle = await puzzles.puzzle_for(request.context, day_of(session.view))
            async with request.in_public():
                screen = presenter.shared_result(puzzle)
            handle = await request.reply.public(screen)
            await note_message(request.context, session, request.place, handle.message_id)


async def _play(request: Request, *, resume: bool) -> None:
    match_id = await daily.begin(request.context, request.member, request.place, resume=resume)
    async with request.enter(match_id) as session:
        await send_board(request, session)
    if request.interaction.permissions.manage_guild:
        server = await daily_posts.settings(request.context, request.place.home_id)
        if server.paused:
            await request.reply.private(paused_text(server))
