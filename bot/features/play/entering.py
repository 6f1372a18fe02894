"""Finding the game that a click or a command is about, and showing its board."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from seabattle.language import _
from seabattle.locales import in_language
from seabattle.model import MatchView, Phase
from seabattle.play.session import Session

from ...interactions.request import Answered, Request
from ...screens.controls import Control, UnknownControl
from ...screens.screen import Screen
from ...screens.wording import link_to
from . import keypad
from .presenter import present
from .typed_squares import letters_seen


@asynccontextmanager
async def clicked_game(request: Request, control: Control) -> AsyncIterator[Session]:
    """Lock the game that a button belongs to, for the member who clicked it."""
    async with request.enter(control.subject) as session:
        if session.view.is_private and not request.reply.is_on_private_message:
            raise UnknownControl
        request.letters = letters_seen(request, session.view)
        await present(session.view).before_click(request, session, control)
        yield session


async def update_board(request: Request, session: Session) -> None:
    """Bring the clicked board up to date."""
    await present(session.view).show_board(request, session, in_place=True)


async def send_board(request: Request, session: Session) -> None:
    """Answer with a new board, and delete the old one."""
    await present(session.view).show_board(request, session, in_place=False)


async def require_live_board(request: Request, session: Session) -> None:
    """End the handler unless the click was on the current board. An old one becomes a link."""
    view, clicked_id = session.public_view, request.reply.clicked_id
    if view.is_private:
        return
    if clicked_id is None or request.reply.is_on_private_message or not view.has_public_board:
        raise UnknownControl
    if clicked_id >= (view.message_id or 0) and view.place == request.place:
        # A newer one was posted, but a crash or a dropped answer kept that from being stored.
        await request.app.boards.adopt(session, clicked_id)
    elif clicked_id != view.message_id:
        with in_language(view.language):
            text = _(
                "This game has a [newer board]({link}). `/seabattle board` fetches it.",
                link=link_to(view.place, view.message_id),
            )
            rows = [[keypad.play(view)]] if view.place.is_user_installed else []
        await request.reply.update(Screen(f"-# {text}", rows))
        raise Answered


async def update_if_stale(request: Request, session: Session, control: Control) -> None:
    """Bring the clicked public board up to date if it is behind, before a private answer."""
    view = session.public_view
    left_setup = control.detail == Phase.SETUP and view.phase is not Phase.SETUP
    is_stale = left_setup or view.is_over or control.version != view.shots_fired
    if is_stale and view.has_public_board and request.reply.clicked_id == view.message_id:
        await update_board(request, session)


async def repost_board(request: Request, session: Session) -> None:
    """Answer with a new board, unless the opponent is using the old one's buttons."""
    view = session.view
    if not view.has_public_board or view.board.shots_ahead or request.app.boards.may_move(session):
        await send_board(request, session)
        return
    await request.app.boards.redraw(session, request.reply)  # In case it has been deleted.
    text = _(
        "**{name}** is taking their turn, so [the board]({link}) stays where it is.",
        name=present(view).name(view.side_needed),
        link=link_to(view.place, session.public_view.message_id),
    )
    await request.reply.private(text)


def is_on_panel(request: Request, view: MatchView) -> bool:
    """Whether a click on a public game came from its player's private panel."""
    return not view.is_private and request.reply.is_on_private_message


async def show_change(request: Request, session: Session) -> None:
    """Update the clicked message. If it is a private panel, update the public board too."""
    if session.view.board.shots_ahead or not is_on_panel(request, session.view):
        await update_board(request, session)
        return
    try:
        await request.app.panels.open(request.reply, session)
    finally:
        await request.app.boards.redraw(session, request.reply)
