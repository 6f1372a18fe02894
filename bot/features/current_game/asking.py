"""Asking which game a command was for, with buttons that keep what was typed."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from discord import ButtonStyle

from seabattle.engine import Refusal, Square, parse_squares
from seabattle.features.coaching import training
from seabattle.language import Phrase, _, lettered
from seabattle.model import MatchView
from seabattle.model.refusals import NextStep
from seabattle.play import current, overview
from seabattle.play.current import WhichGame
from seabattle.play.session import Session

from ...interactions.actions import action
from ...interactions.refusals import NEXT_STEPS
from ...interactions.request import Answered, Request
from ...screens.controls import Control
from ...screens.offers import button_for, shortcut_row
from ...screens.screen import Button, Screen, in_rows
from ...screens.wording import small
from ...words.coaching import training_title
from ...words.offers import Shortcut
from ...words.terms import dotted, lines
from ...words.typed import read_square
from ..play import keypad
from ..play.entering import clicked_game, send_board, update_board
from ..play.lists import is_playable_here
from ..play.presenter import present
from ..play.typed_squares import echo_typed, letters_seen

MOST_OFFERED = 5
"""With the longest names and every option, five games still fit in a message."""


async def target_game(request: Request, shot: str | None = None) -> int:
    """The game that a command is for. If there is any doubt, ask, and end the handler."""
    try:
        return await current.meant(request.context, request.member.id, request.place)
    except WhichGame as doubt:
        await ask(request, doubt, shot)
        raise Answered from None


@asynccontextmanager
async def entering(
    request: Request, match_id: int, *, as_current: bool = True
) -> AsyncIterator[Session]:
    """Enter a game for a command, and have any refusal name that game."""
    async with request.enter(match_id, as_current=as_current) as session:
        request.footnote = present(session.view).heading()
        yield session


async def ask(request: Request, doubt: WhichGame, shot: str | None = None) -> None:
    """Ask which game was meant, with a button for each that fires the typed shot in it."""
    offered = list(enumerate(doubt.offered[:MOST_OFFERED], 1))
    names = [present(view).heading() for _number, view in offered]
    buttons = [_button(request, number, view, shot) for number, view in offered]
    if doubt.or_training:
        names.append(f"**{training_title()}**")
        buttons.append(await _training_button(request, len(names), shot))
    text = lines(
        doubt.translated(),
        *(f"`{number}.` {name}" for number, name in enumerate(names, 1)),
        small(dotted(_("Nothing was fired."), echo_typed(shot))) if shot else None,
        None if names else NEXT_STEPS[NextStep.NEW_GAME].translated(),
    )
    if len(doubt.offered) > MOST_OFFERED:
        buttons.append(button_for(Shortcut.GAMES.offer()))
    await request.reply.private(Screen(text, in_rows(buttons or shortcut_row(Shortcut.COMPUTER))))


async def refuse_outside_a_game(request: Request, why: Phrase) -> None:
    """Say that training or a raid takes no such command, with buttons to the member's games."""
    games = await overview.open_games(request.context, request.member.id)
    here = [one.view for one in games if is_playable_here(request, one.view)]
    await ask(request, WhichGame(why, here))


@action("fire-in")
async def fire_in_chosen(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    async with clicked_game(request, control) as session:
        squares = keypad.salvo_in(control, session.view.rules.size)
        await session.fire_salvo(squares, control.version)
        if session.view.is_private:
            await update_board(request, session)
        else:
            await request.reply.panel(present(session.view).heading())
            await send_board(request, session)


def _button(request: Request, number: int, view: MatchView, shot: str | None) -> Button:
    """Return a button that fires the typed shot in a game if it can, or else opens the game."""
    with suppress(Refusal), lettered(letters := letters_seen(request, view)):
        squares = parse_squares(shot or "", view.rules.size, letters)
        if current.is_to_fire(view) and len(squares) == view.shots_due and not view.covered:
            label, detail = _fire_label(squares, number), keypad.detail_for(squares)
            return keypad.button(view, label, "fire-in", detail, ButtonStyle.danger)
    return Button(_("Play {number}", number=number), Control("play", view.id), ButtonStyle.success)


async def _training_button(request: Request, number: int, shot: str | None) -> Button:
    """Return a button that answers the training position with the typed square, or opens it."""
    with suppress(Refusal):
        trainee, position, _solution = await training.current(request.context, request.member.id)
        at = read_square(shot or "", position.rules)
        if trainee.owes_answer:
            control = Control("train-square", request.member.id, trainee.number, str(at))
            return Button(_fire_label([at], number), control, ButtonStyle.danger)
    return button_for(Shortcut.TRAIN.offer())


def _fire_label(squares: Sequence[Square], number: int) -> str:
    named = " ".join(map(Square.translated, squares))
    return _("Fire {squares} in {number}", squares=named, number=number)
