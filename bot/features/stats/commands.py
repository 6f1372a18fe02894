"""`/seabattle stats`."""

from dataclasses import replace

from discord import app_commands

from seabattle.coaching import accuracy
from seabattle.community import names, preferences
from seabattle.community.stats import stats_of
from seabattle.language import marked
from seabattle.model import Member

from ...interactions.commands import Someone, command
from ...interactions.request import Request, member_of
from ...screens.controls import Control
from ...screens.shortcuts import Shortcut, offering
from .screens import stats_screen, with_accuracy_button


@command("stats", marked("Records, ratings and streaks"))
@app_commands.describe(player=marked("Whose to show. Usually your own"))
async def stats_command(request: Request, player: Someone | None = None) -> None:
    await _show(request, member_of(player) if player else request.member)


async def work_out_accuracy(request: Request, control: Control) -> None:
    request.require_owner(control)
    request.ignore_double_tap()
    await accuracy.catch_up(request.context, request.member.id)
    await _show(request, request.member)


async def _show(request: Request, subject: Member) -> None:
    context, guild_id = request.context, request.place.home_id
    text_mode = (await preferences.of(context, request.member.id)).text_mode
    async with context.queues.stats.turn(request.member.id):
        await names.update(context, guild_id, request.member)
        figures = await stats_of(context, guild_id, subject.id, request.member.id)
        screen = await context.analysis_workers.run(stats_screen, subject.name, figures, text_mode)
    screen = replace(screen, rows=[offering(Shortcut.COMPUTER, Shortcut.TRAIN, Shortcut.GAMES)])
    if figures.lacks_accuracy:
        screen = with_accuracy_button(screen, subject.id)
    await request.reply.panel(screen)
