"""Firing from the keypad or the Type box, on a board or on a player's private panel.

A salvo in a duel is always aimed on the panel, since the opponent sees the board.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from seabattle.engine import MAX_SQUARE_TEXT, MAX_SQUARES_TEXT, GameOver, Square, parse_square
from seabattle.language import _, current_language, lettered, ngettext, pgettext
from seabattle.locales import in_language
from seabattle.model import MatchView
from seabattle.model.refusals import Outdated
from seabattle.play.session import Session, peek

from ...interactions.actions import action
from ...interactions.request import Answered, Request
from ...screens.controls import Control
from ...screens.screen import Form, Row
from ...words.typed import asks_for_status
from . import keypad
from .entering import (
    clicked_game,
    is_on_panel,
    require_live_board,
    send_board,
    show_change,
    update_board,
)
from .presenter import present
from .typed_squares import letters_seen, read_squares
from .viewing import show_status


@action("column")
async def choose_column(request: Request, control: Control) -> None:
    """Show a column's squares. This is the first of a shot's two taps, and fires nothing."""
    async with _keypad(request, control) as session:
        index = parse_square(f"{control.detail}1", session.view.rules.size).column
        await _show_keys(request, session, lambda view: keypad.squares(view, index))


@action("back")
async def back_to_columns(request: Request, control: Control) -> None:
    async with _keypad(request, control) as session:
        await _show_keys(request, session, keypad.columns)


@action("fire")
async def choose_square(request: Request, control: Control) -> None:
    async with _keypad(request, control) as session:
        view = session.view
        at = parse_square(control.detail, view.rules.size)
        if not view.rules.salvo:
            await fire_in_place(request, session, [at], control.version)
            return
        if at not in view.visible_picks and len(view.visible_picks) < view.shots_due:
            await session.pick([*view.visible_picks, at], control.version)
        await _show_picks(request, session)


@action("unpick")
async def unpick(request: Request, control: Control) -> None:
    async with _keypad(request, control) as session:
        at = parse_square(control.detail, session.view.rules.size)
        await session.pick(
            [one for one in session.view.visible_picks if one != at], control.version
        )
        await _show_picks(request, session)


@action("salvo")
async def fire_salvo(request: Request, control: Control) -> None:
    async with _keypad(request, control) as session:
        squares = keypad.salvo_in(control, session.view.rules.size)
        await fire_in_place(request, session, squares, control.version)


async def fire_in_place(
    request: Request, session: Session, squares: Sequence[Square], seen: int | None
) -> None:
    await session.fire_salvo(squares, seen)
    await show_change(request, session)


async def _show_keys(
    request: Request, session: Session, keys: Callable[[MatchView], list[Row]]
) -> None:
    view = session.view
    if is_on_panel(request, view):
        request.app.panels.keep(
            session, await request.reply.update_buttons(keys(view), is_current=False)
        )
        return
    if view.aims_in_private or view.is_ahead:
        panel = await request.context.turn_workers.run(present(view).battle)
        await request.app.panels.show(request.reply, session, replace(panel, rows=keys(view)))
        return
    with in_language(current_language().code if view.is_private else view.language):
        rows = keys(view if view.is_private else session.public_view)
    await request.app.boards.update_buttons(
        request.reply, session, rows, is_aiming=keys is not keypad.columns
    )


async def _show_picks(request: Request, session: Session) -> None:
    if session.view.aims_in_private:
        await request.app.panels.open(request.reply, session)
    else:
        await show_change(request, session)


@asynccontextmanager
async def _keypad(request: Request, control: Control) -> AsyncIterator[Session]:
    """Enter the game if it is the member's turn. A stale click only updates its message."""
    async with clicked_game(request, control) as session:
        if not (on_panel := is_on_panel(request, session.view)):
            await require_live_board(request, session)
        view, is_shot = session.view, control.action == "fire"
        try:
            if view.fires_ahead and not on_panel:
                await _require_own_keys(request, session, control)
            aimed = [parse_square(control.detail, view.rules.size)] if is_shot else []
            session.require_turn(control.version, aimed)
        except (Outdated, GameOver):
            if on_panel:
                await request.app.panels.open(request.reply, session)
                raise Answered from None
            await update_board(request, session)
            if not session.view.is_private:
                session.require_unfinished()
            raise Answered from None
        yield session


async def _require_own_keys(request: Request, session: Session, control: Control) -> None:
    """Take no shot from a public board's keys unless they were drawn for this player's turn."""
    if control.version != session.public_view.shots_fired:
        raise Outdated
    if session.view.is_ahead and control.action == "fire":
        await request.app.panels.open(request.reply, session)
        raise Answered


@action("type", can_defer=False)
async def open_form(request: Request, control: Control) -> None:
    session = await peek(request.context, control.subject, request.member, request.place)
    session.require_unfinished()
    view = session.view
    with lettered(letters_seen(request, view)):
        form = _form(view)
    await request.open_form(view.id, form)


@action("typed")
async def fire_as_typed(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        if asks_for_status(request.typed):
            await show_status(request, session)
            return
        view, squares = session.view, read_squares(request, session.view, request.typed)
        is_on_board = view.is_private or request.reply.clicked_id == view.message_id
        if is_on_board or is_on_panel(request, view):
            await fire_in_place(request, session, squares, seen=None)
        else:
            await session.fire_salvo(squares, seen=None)
            await send_board(request, session)


def _form(view: MatchView) -> Form:
    form = Form(
        title=pgettext("shoot", "Fire"),
        control=Control("typed", view.id, view.shots_fired),
        label=_("Square"),
        help=_(
            "A1 to {last}. Or type status to have both fleets read out.",
            last=view.rules.squares[-1],
        ),
        max_length=MAX_SQUARE_TEXT,
    )
    if view.rules.salvo:
        form = form._replace(
            label=ngettext("{count} square", "{count} squares", view.shots_due),
            help=_("Such as A1 B2 C3. Or type status to have both fleets read out."),
            max_length=MAX_SQUARES_TEXT,
            default=" ".join(map(Square.translated, view.visible_picks)) or None,
        )
    return form
