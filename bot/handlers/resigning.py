"""Resigning, which always asks first."""

from bot.controls import Control
from bot.handlers import display, starting
from bot.handlers.call import Call
from bot.screens import prompts
from seabattle.sessions import battles
from seabattle.sessions.model import Match


async def resign_command(call: Call) -> None:
    async with call.own_game(or_shared=True) as (match, _):
        battles.require_resignable(match)
        await call.reply.private(prompts.confirm_resign(match))


async def ask_to_resign(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, _):
        if await display.may_go_on(call, control, match):
            battles.require_resignable(match)
            await call.reply.panel(prompts.confirm_resign(match))


async def resign(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        if not await display.may_go_on(call, control, match):
            return
        if _has_come_to_count(control, match):
            await call.reply.panel(prompts.confirm_resign(match))
            return
        match = await battles.resign(call.context, match, side)
        if match.is_private:
            await display.in_place(call, match)
        else:
            await call.reply.panel("You resigned." if match.turn else "The game is called off.")
            await call.app.boards.redraw(match, call.reply)


async def restart(call: Call, control: Control) -> None:
    rules, level = prompts.restart_settings(control)
    async with call.clicked_game(control) as (match, side):
        if _has_come_to_count(control, match):
            await call.reply.panel(prompts.confirm_restart(match, rules, level))
            return
        if not match.is_over:
            match = await battles.resign(call.context, match, side)
    await starting.new(call, rules, level)
    async with call.game(match.id) as match:
        await call.app.boards.redraw(match)


async def keep_playing(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, _):
        if match.is_private:
            await display.in_place(call, match)
        else:
            await call.reply.panel("Play on! `/seabattle board` brings your board down.")


def _has_come_to_count(control: Control, match: Match) -> bool:
    """The question promised no loss, but the first shot has been fired since."""
    return control.version == 0 and match.turn > 0 and not match.is_over
