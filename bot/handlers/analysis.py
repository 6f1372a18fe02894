"""Hints and reviews, both always private."""

from bot.controls import Control, UnknownControl
from bot.handlers.call import Call
from bot.screens import analysis as screens
from bot.screens.position import latest_shots
from seabattle.engine import parse_square
from seabattle.sessions import analysis, battles, lobby, matches
from seabattle.sessions.model import Match, Mode
from seabattle.sessions.refusals import LimitReached, NoGame


async def hint_command(call: Call) -> None:
    async with call.own_game() as (match, _):
        await _hint(call, match)


async def hint(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, _):
        await _hint(call, match)


async def fire_at_hint(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        if match.mode is not Mode.COMPUTER:
            raise UnknownControl
        if match.turn != control.version:
            await call.reply.panel("That hint was for an earlier turn, so no shot was taken.")
            return
        at = parse_square(control.detail, match.rules.size)
        match = await battles.fire(call.context, match, side, at)
        await call.reply.panel(latest_shots(match, match.public_view()))
        await call.app.boards.redraw(match, call.reply)


async def review_command(call: Call) -> None:
    match_id = await lobby.last_finished(call.context, call.member.id)
    if match_id is None:
        raise NoGame("You have no finished game to review. Play one with `/seabattle new`.")
    match = await matches.load(call.context, match_id)
    await _review(call, match, matches.side_of(match, call.member.id))


async def review(call: Call, control: Control) -> None:
    match = await matches.load(call.context, control.subject)
    side = call.side_in(match)
    if match.mode is Mode.PASS_AND_PLAY:
        side = int(control.detail == "1")
    await _review(call, match, side)


async def _hint(call: Call, match: Match) -> None:
    match, found = await analysis.hint(call.context, match)
    await call.reply.private(await call.context.quick.run(screens.hint, match, found))


async def _review(call: Call, match: Match, side: int) -> None:
    call.about = f"game {match.id}: "
    if call.member.id in call.app.reviewing:
        raise LimitReached("Your last review is still being worked out. It will be here shortly.")
    call.app.reviewing.add(call.member.id)
    try:
        report = await analysis.review(call.context, match, side)
        screen = await call.context.slow.run(screens.review, match, side, report)
    finally:
        call.app.reviewing.discard(call.member.id)
    await call.reply.private(screen)
