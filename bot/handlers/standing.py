"""Stats and leaderboards."""

import discord

from bot.controls import Action, Control, UnknownControl
from bot.handlers.call import Call, member_of
from bot.screens.leaderboard import leaderboard as leaderboard_screen
from bot.screens.screen import Screen
from bot.screens.stats import stats as stats_screen
from seabattle.sessions import leaderboards, preferences
from seabattle.sessions.leaderboards import Leaderboard
from seabattle.sessions.stats import stats_of


async def stats(call: Call, player: discord.User | discord.Member | None) -> None:
    subject = member_of(player) if player else call.member
    figures = await stats_of(call.context, call.place.guild_id, subject.id, call.member.id)
    text_mode = (await preferences.of(call.context, call.member.id)).text_mode
    screen = await call.context.quick.run(stats_screen, subject.name, figures, text_mode)
    await call.reply.private(screen)


async def leaderboard(call: Call, board: Leaderboard | None) -> None:
    await call.reply.public(await _page(call, board, 0))


async def browse(call: Call, control: Control) -> None:
    """Its caller pages the message. Anyone else gets a private copy, with their own place."""
    name = call.chosen if control.action is Action.LEADERBOARD else control.detail
    if name not in list(Leaderboard):
        raise UnknownControl
    screen = await _page(call, Leaderboard(name), control.version)
    await (call.reply.update if control.subject == call.member.id else call.reply.private)(screen)


async def _page(call: Call, board: Leaderboard | None, number: int) -> Screen:
    board, page = await leaderboards.read(
        call.context, call.place.guild_id, call.member.id, board, number
    )
    return leaderboard_screen(board, page, *call.member, call.context.now())
