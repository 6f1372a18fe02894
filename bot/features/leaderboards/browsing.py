"""Opening a leaderboard, and paging through it."""

from contextlib import nullcontext

from discord import app_commands

from bot.features.leaderboards.screens import leaderboard_screen, title_of
from bot.interactions.commands import choices_of, command
from bot.interactions.request import Request
from bot.screens.controls import Action, Control, UnknownControl
from bot.screens.screen import Screen
from seabattle.community import leaderboards, names
from seabattle.community.leaderboards import Leaderboard
from seabattle.language import marked


@command("leaderboard", marked("Who is best in this server"))
@app_commands.describe(board=marked("Which one to open first"))
@app_commands.choices(board=choices_of(Leaderboard, title_of))
async def leaderboard_command(request: Request, board: str | None = None) -> None:
    async with request.in_public():
        screen = await _page(request, Leaderboard(board) if board else None, 0)
    await request.reply.public(screen)


async def browse(request: Request, control: Control) -> None:
    """Whoever opened it pages the message. Anyone else gets a private copy, with their place."""
    name = request.chosen if control.action is Action.LEADERBOARD else control.detail
    if name not in list(Leaderboard):
        raise UnknownControl
    is_own = control.subject == request.member.id
    is_public = is_own and not request.reply.is_on_private_message
    async with request.in_public() if is_public else nullcontext():
        screen = await _page(request, Leaderboard(name), control.version)
    await (request.reply.update if is_own else request.reply.private)(screen)


async def _page(request: Request, board: Leaderboard | None, number: int) -> Screen:
    context, guild_id, member = request.context, request.place.home_id, request.member
    await names.update(context, guild_id, member)
    board, page = await leaderboards.read(context, guild_id, member.id, board, number)
    return leaderboard_screen(board, page, member, context.now())
