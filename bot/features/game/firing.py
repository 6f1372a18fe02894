"""Taking a shot: by button, by the Type box or by command."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import app_commands

from bot.features.game import keypad
from bot.features.game.entering import (
    clicked_game,
    current_game,
    require_live_board,
    send_board,
    update_board,
)
from bot.features.game.viewing import show_status
from bot.features.presenters import present
from bot.interactions.commands import Choice, choices, command, suggesting
from bot.interactions.request import Answered, Request
from bot.screens.controls import Action, Control
from bot.screens.screen import Form
from seabattle.engine import MAX_SQUARE_TEXT, GameOver, Square, parse_square
from seabattle.engine.squares import in_capitals
from seabattle.engine.typed import fold, tidy
from seabattle.language import _, marked, pgettext
from seabattle.model import Phase
from seabattle.model.refusals import Outdated
from seabattle.sessions import current
from seabattle.sessions.session import Session, peek

STATUS = "status"


async def choose_column(request: Request, control: Control) -> None:
    """The first of two taps. It stores nothing and uploads nothing."""
    async with _keypad(request, control) as session:
        index = parse_square(f"{control.detail}1", session.view.rules.size).column
        rows = keypad.squares(session.view, index)
        await request.app.boards.update_buttons(request.reply, session, rows)


async def back_to_columns(request: Request, control: Control) -> None:
    async with _keypad(request, control) as session:
        await request.app.boards.update_buttons(
            request.reply, session, keypad.columns(session.view)
        )


async def choose_square(request: Request, control: Control) -> None:
    async with _keypad(request, control) as session:
        at = parse_square(control.detail, session.view.rules.size)
        await _fire_in_place(request, session, at, control.version)


async def open_form(request: Request, control: Control) -> None:
    session = await peek(request.context, control.subject, request.member, request.place)
    session.require_unfinished()
    view = session.view
    form = Form(
        title=pgettext("shoot", "Fire"),
        control=Control(Action.TYPED, view.id, view.shots_fired),
        label=_("Square"),
        help=_(
            "A1 to {last}. Or type status to have both fleets read out.",
            last=view.rules.squares[-1],
        ),
        max_length=MAX_SQUARE_TEXT,
    )
    await request.open_form(view.id, form)


async def fire_as_typed(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        if _asks_for_status(request.typed):
            await show_status(request, session)
            return
        view = session.view
        at = parse_square(request.typed, view.rules.size)
        if view.is_private or request.reply.clicked_id == view.message_id:
            await _fire_in_place(request, session, at, seen=None)
        else:
            await session.fire(at, seen=None)
            await send_board(request, session)


async def _suggest_squares(request: Request, text: str) -> list[Choice]:
    """Untried squares that fit what has been typed, a wounded ship's first."""
    match_id = await current.game_id(request.context, request.member.id, request.place)
    if match_id is None:
        return []
    if _asks_for_status(text):
        return choices([STATUS])
    view = (await peek(request.context, match_id, request.member, request.place)).view
    present(view).before_command()
    if view.phase is not Phase.BATTLE:
        return []
    chart = view.board.target_of(view.own_side)
    letters = "".join(filter(str.isalpha, in_capitals(text)))
    digits = "".join(filter(str.isdigit, tidy(text)))
    names = map(str, dict.fromkeys([*chart.leads, *sorted(chart.open_water)]))
    return choices(one for one in names if one.startswith(letters) and one[1:].startswith(digits))


@command("fire", marked("Fire at a square"))
@app_commands.describe(square=marked("Such as B4. Or type status to have both fleets read out"))
@app_commands.autocomplete(square=suggesting(_suggest_squares))
async def fire_command(request: Request, square: str) -> None:
    async with current_game(request) as session:
        present(session.view).before_command()
        if _asks_for_status(square):
            await show_status(request, session)
        else:
            await session.fire(parse_square(square, session.view.rules.size), seen=None)
            await send_board(request, session)


def _asks_for_status(text: str) -> bool:
    text = fold(text)
    return bool(text) and STATUS.startswith(text)


async def _fire_in_place(request: Request, session: Session, at: Square, seen: int | None) -> None:
    side = session.side
    await session.fire(at, seen)
    await update_board(request, session, same_player=session.side == side)


@asynccontextmanager
async def _keypad(request: Request, control: Control) -> AsyncIterator[Session]:
    """The game, if it is the member's turn. A stale click only brings the board up to date."""
    async with clicked_game(request, control) as session:
        await require_live_board(request, session)
        try:
            session.require_turn(control.version)
        except (Outdated, GameOver):
            await update_board(request, session)
            if not session.view.is_private:
                session.require_unfinished()
            raise Answered from None
        yield session
