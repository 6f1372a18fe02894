"""`/seabattle stats`, and the buttons that turn its pages."""

from contextlib import suppress

from discord import app_commands

from seabattle.coaching import accuracy
from seabattle.community import names, preferences
from seabattle.community.stats import stats_of
from seabattle.language import _, marked
from seabattle.model import Member
from seabattle.model.refusals import Busy

from ...interactions.actions import action
from ...interactions.commands import Someone, command
from ...interactions.request import Request, member_of
from ...screens.controls import Control
from .screens import SUMMARY, stats_screen


@command("stats", marked("Records, ratings and streaks"))
@app_commands.describe(player=marked("Whose to show. Usually your own"))
async def stats_command(request: Request, player: Someone | None = None) -> None:
    await _show(request, member_of(player) if player else request.member, SUMMARY)


@action("stats-page", "accuracy")
async def turn_stats_page(request: Request, control: Control) -> None:
    subject = request.member
    if control.subject != subject.id:
        name = await names.stored(request.context, request.place.home_id, control.subject)
        subject = Member(control.subject, name or _("Player"))
    await _show(request, subject, control.detail or "accuracy")


async def _show(request: Request, subject: Member, page: str) -> None:
    context, guild_id, viewer = request.context, request.place.home_id, request.member
    text_mode = (await preferences.of(context, viewer.id)).text_mode
    if subject.id == viewer.id and page in (SUMMARY, "accuracy"):
        with suppress(Busy):  # The rest are worked out in the background.
            await accuracy.catch_up(context, viewer.id, 1 if page == SUMMARY else None)
    async with context.queues.stats.turn(viewer.id):
        await names.update(context, guild_id, viewer)
        figures = await stats_of(context, guild_id, subject.id, viewer.id)
        screen = await context.analysis_workers.run(stats_screen, subject, figures, page, text_mode)
    await request.reply.panel(screen)
