"""`/seabattle daily`, and the Play today button."""

from seabattle.features.daily import attempts, daily_posts
from seabattle.language import marked

from ...interactions.actions import action
from ...interactions.commands import command
from ...interactions.request import Request
from ...screens.controls import Control
from ..play.entering import send_board
from .scheduling import paused_text


@command("daily", marked("Hunt today's fleet, the same for everyone"))
async def daily_command(request: Request) -> None:
    await _play(request, resume=True)


@action("today")
async def play_today(request: Request, control: Control) -> None:
    await open_today(request)


async def open_today(request: Request) -> None:
    """Open today's fleet, even if yesterday's can still be finished. The command resumes that."""
    await _play(request, resume=False)


async def _play(request: Request, *, resume: bool) -> None:
    match_id = await attempts.begin(request.context, request.member, request.place, resume=resume)
    async with request.enter(match_id) as session:
        await send_board(request, session)
    if request.is_manager:
        server = await daily_posts.settings(request.context, request.place.home_id)
        if server.paused:
            await request.reply.private(paused_text(server))
