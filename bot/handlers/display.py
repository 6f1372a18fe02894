"""Showing a game's board: in public, or in private for the daily and pass and play."""

from contextlib import suppress
from dataclasses import replace

from bot.controls import Control, UnknownControl
from bot.delivery.failures import Undelivered
from bot.handlers.call import Call
from bot.screens import board, daily, keypad, panels, pass_and_play, position
from bot.screens.screen import Screen
from seabattle.sessions import daily as dailies
from seabattle.sessions import puzzles
from seabattle.sessions.model import Match, Mode, Phase


async def in_place(call: Call, match: Match, *, uncovered: bool = False) -> None:
    """Bring the clicked board up to date."""
    if match.is_private:
        screen = await _private_screen(call, match, uncovered)
        await call.app.boards.update_private(call.reply, match, screen)
    else:
        await call.app.boards.update(call.reply, match)


async def anew(call: Call, match: Match) -> None:
    """Answer with a new board, leaving no other live one."""
    if match.is_private:
        old = call.app.boards.handles.take(match.id, call.context.now())
        # Nothing is hidden from whoever has only just asked for a game.
        unseen = match.phase is Phase.SETUP and match.version == 0
        screen = await _private_screen(call, match, uncovered=unseen)
        call.app.boards.keep(match, await call.reply.private(screen))
        if old:
            with suppress(Undelivered):
                await old.delete()
    elif match.has_public_board:
        await call.app.boards.post(call.reply, match)
    else:
        await setup_panel(call, match, 0)


async def setup_panel(call: Call, match: Match, side: int, selected: int | None = None) -> None:
    await call.reply.panel(await call.context.quick.run(panels.setup, match, side, selected))


async def status(call: Call, match: Match, side: int) -> None:
    screen = position.status(match, side)
    if match.mode is Mode.PASS_AND_PLAY and not match.is_over:
        # A second message would still be on the screen when the device changes hands.
        await call.reply.panel(replace(screen, rows=[[keypad.back_to_board(match, side)]]))
    else:
        await call.reply.private(screen)


async def live_board(call: Call, match: Match) -> Match | None:
    """The match, if the click was on its live board. An old board is retired instead."""
    clicked = call.interaction.message
    if match.is_private:
        return match
    if clicked is None or call.reply.is_on_private_message or not match.has_public_board:
        raise UnknownControl
    if clicked.id == match.message_id:
        return match
    if clicked.id > (match.message_id or 0) and match.place == call.place:
        # It was posted, but a crash or a dropped answer kept that from being recorded.
        return await call.app.boards.adopt(match, clicked.id)
    await call.reply.update(board.moved(match))
    return None


async def may_go_on(call: Call, control: Control, match: Match) -> bool:
    """Bring a stale board up to date on the way to a private answer.

    In pass and play that is all: the device may have changed hands since.
    """
    if match.mode is Mode.PASS_AND_PLAY and control.version != match.turn:
        await in_place(call, match)
        return False
    clicked = call.interaction.message
    left_setup = control.detail == board.IN_SETUP and match.phase is not Phase.SETUP
    stale = left_setup or match.is_over or control.version != match.turn
    if stale and clicked and clicked.id == match.message_id:
        await in_place(call, match)
    return True


async def _private_screen(call: Call, match: Match, uncovered: bool) -> Screen:
    context, draw = call.context, call.context.quick.run
    if match.day is None:
        return await draw(pass_and_play.uncovered if uncovered else pass_and_play.covered, match)
    if match.winner is not None:
        result = await dailies.result_in(context, match, call.member, call.place.guild_id)
        return await draw(daily.result, match, result)
    puzzle = await puzzles.puzzle_for(context, match.day)
    return daily.expired(puzzle) if match.is_over else await draw(daily.hunt, match, puzzle)
