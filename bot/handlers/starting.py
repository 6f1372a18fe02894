"""Starting a game against the computer or for one device, and rematches."""

from bot.controls import Control
from bot.handlers import display, duels
from bot.handlers.call import Call
from bot.screens import prompts
from seabattle.engine import Level, Rules
from seabattle.sessions import solo
from seabattle.sessions.model import Mode
from seabattle.sessions.refusals import AlreadyPlaying, NotNow


async def new(call: Call, rules: Rules, level: Level) -> None:
    try:
        match = await solo.play_computer(call.context, call.member, call.place, rules, level)
    except AlreadyPlaying as refusal:
        await call.reply.private(prompts.confirm_restart(refusal.running, rules, level))
        return
    async with call.game(match.id) as match:
        if match.has_public_board and call.reply.is_on_private_message:
            await call.reply.panel("Your new game is below.")
        await display.anew(call, match)


async def pass_and_play(call: Call, rules: Rules) -> None:
    match = await solo.pass_and_play(call.context, call.member, call.place, rules)
    async with call.game(match.id) as match:
        await display.anew(call, match)


async def rematch(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        if not match.is_over:
            raise NotNow("This game is still going. Finish it first.")
        if match.mode is Mode.DUEL:
            await duels.rematch(call, match, side)
            return
    if match.level:
        await new(call, match.rules, match.level)
    else:
        await pass_and_play(call, match.rules)
