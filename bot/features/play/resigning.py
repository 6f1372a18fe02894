"""Resigning, which always asks first."""

from seabattle.language import _
from seabattle.model import MatchView, PlayerAction
from seabattle.model.refusals import Outdated
from seabattle.play.session import Session

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.offers import buttons_for, shortcut_row
from ...screens.screen import Screen
from ...words.offers import Question, Shortcut
from ...words.terms import lines
from . import keypad
from .entering import clicked_game, is_on_panel, show_change, update_board, update_if_stale
from .presenter import present

_FROM_PANEL = "panel"
"""Marks a question that took the place of a player's panel, which comes back after it."""


@action("resign")
async def ask_to_resign(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        await update_if_stale(request, session, control)
        await ask_first(request, session)


@action("resign-yes")
async def resign(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    async with clicked_game(request, control) as session:
        try:
            await session.resign(control.version)
        except Outdated:
            await ask_first(request, session)
            return
        if session.view.is_private or control.detail == _FROM_PANEL:
            await show_change(request, session)
        else:
            is_loss = session.view.winner is not None
            done = _("You resigned.") if is_loss else _("The game is called off.")
            await request.reply.panel(_after_the_end(session.view, done))
            await request.app.boards.redraw(session, request.reply)


@action("resign-no")
async def keep_playing(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        presenter = present(view := session.view)
        if view.is_private:
            await update_board(request, session)
        elif control.detail == _FROM_PANEL:
            await request.app.panels.open(request.reply, session)
        elif view.is_over:
            text = lines(_("This game is over."), presenter.verdict())
            await request.reply.panel(_after_the_end(view, text))
        else:
            text = lines(presenter.heading(), _("Play on!"))
            await request.reply.panel(Screen(text, [[keypad.show_board(view)]]))


def confirmation(view: MatchView, question: Question, detail: str = "") -> Screen:
    """Ask a player to confirm giving up. Any `detail` goes in both buttons' ids."""
    asked = " ".join(filter(None, (question.reason, question.text, question.cost)))
    buttons = buttons_for([question.yes, question.no])
    if detail:
        buttons = [one._replace(control=one.control._replace(detail=detail)) for one in buttons]
    return Screen(lines(present(view).heading(), asked), [buttons])


def _after_the_end(view: MatchView, text: str) -> Screen:
    presenter = present(view)
    buttons = [*shortcut_row(Shortcut.COMPUTER), *buttons_for(presenter.review_offers())]
    return Screen(lines(presenter.heading(), text), [buttons])


async def ask_first(request: Request, session: Session) -> None:
    session.require_unfinished()
    session.require(PlayerAction.RESIGN)
    detail = _FROM_PANEL if is_on_panel(request, session.view) else ""
    question = present(session.view).resign_question()
    await request.reply.panel(confirmation(session.view, question, detail))
