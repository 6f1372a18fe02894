"""Taking a shot: by button, by the Type box or by command."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.controls import Control
from bot.handlers import display
from bot.handlers.call import Call
from bot.screens import keypad, prompts
from seabattle.engine import Square, parse_square
from seabattle.sessions import battles, matches
from seabattle.sessions.model import Match, Mode, Phase


def asks_for_status(text: str) -> bool:
    text = text.strip().lower()
    return bool(text) and "status".startswith(text)


async def column(call: Call, control: Control) -> None:
    """The first of two taps. It stores nothing and uploads nothing."""
    async with _current_board(call, control) as match:
        if match:
            index = parse_square(f"{control.detail}1", match.rules.size).column
            handle = await call.reply.update_buttons(keypad.squares(match, index))
            call.app.boards.keep(match, handle)


async def back(call: Call, control: Control) -> None:
    async with _current_board(call, control) as match:
        if match:
            call.app.boards.keep(match, await call.reply.update_buttons(keypad.columns(match)))


async def square(call: Call, control: Control) -> None:
    async with _current_board(call, control) as match:
        if match:
            at = parse_square(control.detail, match.rules.size)
            await _fire_in_place(call, match, match.game.turn, at)


async def open_form(call: Call, control: Control) -> None:
    # Read without the game's lock: a form cannot wait, as it cannot follow a deferral.
    match = await matches.load(call.context, control.subject)
    call.side_in(match)
    matches.require_unfinished(match)
    await call.reply.form(prompts.square_form(match))


async def typed(call: Call, control: Control) -> None:
    async with call.clicked_game(control) as (match, side):
        if match.is_private and match.turn != control.version:
            await display.in_place(call, match)  # The device may have changed hands since.
        elif asks_for_status(call.typed):
            await display.status(call, match, side)
        else:
            at = parse_square(call.typed, match.rules.size)
            clicked = call.interaction.message
            if match.is_private or (clicked and clicked.id == match.message_id):
                await _fire_in_place(call, match, side, at)
            else:
                await display.anew(call, await battles.fire(call.context, match, side, at))


async def command(call: Call, text: str) -> None:
    async with call.own_game() as (match, side):
        if asks_for_status(text):
            await display.status(call, match, side)
        else:
            at = parse_square(text, match.rules.size)
            await display.anew(call, await battles.fire(call.context, match, side, at))


async def suggestions(call: Call, text: str) -> list[str]:
    """Untried squares that fit what has been typed, a wounded ship's first."""
    match_id = await call.own_game_id()
    if match_id is None:
        return []
    if asks_for_status(text):
        return ["status"]
    match = await matches.load(call.context, match_id)
    if match.phase is not Phase.BATTLE or match.mode is Mode.PASS_AND_PLAY:
        return []
    chart = match.game.target_of(matches.side_of(match, call.member.id))
    letters = "".join(filter(str.isalpha, text)).upper()
    digits = "".join(filter(str.isdigit, text))
    names = map(str, dict.fromkeys([*chart.leads, *sorted(chart.open_water)]))
    return [name for name in names if name.startswith(letters) and name[1:].startswith(digits)]


async def _fire_in_place(call: Call, match: Match, side: int, at: Square) -> None:
    after = await battles.fire(call.context, match, side, at)
    await display.in_place(call, after, uncovered=after.game.turn == side)


@asynccontextmanager
async def _current_board(call: Call, control: Control) -> AsyncIterator[Match | None]:
    """The game, if it is the member's turn and the click is not stale.

    A stale click is answered here, by bringing the board up to date, and yields None.
    """
    async with call.clicked_game(control) as (match, side):
        if (live := await display.live_board(call, match)) is None:
            yield None
        elif live.is_over or live.turn != control.version:
            await display.in_place(call, live)
            if not live.is_private:
                matches.require_unfinished(live)
            yield None
        else:
            battles.require_turn(call.context, live, side)
            yield live
