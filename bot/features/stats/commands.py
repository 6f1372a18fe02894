"""`/seabattle stats`."""

from discord import app_commands

from bot.features.stats.screens import stats_screen
from bot.interactions.commands import Someone, command
from bot.interactions.request import Request, member_of
from seabattle.community import names, preferences
from seabattle.community.stats import stats_of
from seabattle.language import marked


@command("stats", marked("Records, ratings and streaks"))
@app_commands.describe(player=marked("Whose to show. Usually your own"))
async def stats_command(request: Request, player: Someone | None = None) -> None:
    context, guild_id = request.context, request.place.home_id
    subject = member_of(player) if player else request.member
    text_mode = (await preferences.of(context, request.member.id)).text_mode
    async with context.queues.stats.turn(request.member.id):
        await names.update(context, guild_id, request.member)
        figures = await stats_of(context, guild_id, subject.id, request.member.id)
        screen = await context.analysis_workers.run(stats_screen, subject.name, figures, text_mode)
    await request.reply.private(screen)
