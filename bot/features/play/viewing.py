"""Seeing a game: its board, one's own fleet, or its status in words."""

from seabattle.language import lettered, phrase
from seabattle.model import MatchView, Phase, PlayerAction
from seabattle.model.refusals import NotNow
from seabattle.play import watching
from seabattle.play.session import Session

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.screen import Screen
from ...screens.wording import small
from ...words.terms import lines
from .entering import clicked_game, repost_board, send_board, update_board, update_if_stale
from .presenter import present
from .typed_squares import letters_seen


@action("board")
async def board(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        await (update_board if session.view.is_private else repost_board)(request, session)


@action("play")
async def play(request: Request, control: Control) -> None:
    """Show the board, or the setup panel. A tap on the latest ping turns that into the board."""
    request.ignore_double_tap()
    async with clicked_game(request, control) as session:
        view, clicked_id = session.view, request.reply.clicked_id or 0
        if view.is_placing(view.own_side) and not view.is_private:
            if view.has_public_board and view.message_id is None:
                await send_board(request, session)
            await show_fleet(request, session)
            return
        is_ping = clicked_id == view.ping_id and not request.reply.is_on_private_message
        is_lower = view.has_public_board and clicked_id > (view.message_id or 0)
        if is_ping and is_lower and request.app.boards.may_move(session):
            await session.set_ping(None, unsent=view.notice)
            await request.app.boards.take_over(request.reply, session)
        elif clicked_id == view.message_id or view.is_private:
            await update_board(request, session)
        else:
            await repost_board(request, session)


@action("fleet", "refresh")
async def fleet(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        await update_if_stale(request, session, control)
        await show_fleet(request, session)


@action("status")
async def status(request: Request, control: Control) -> None:
    """Read a game out: to a player as they know it, and to anyone else as the channel does."""
    view = await watching.look_from(request.context, control.subject, request.member, request.place)
    if view.side is None:
        await request.reply.private(_status_screen(request, view))
        return
    async with clicked_game(request, control) as session:
        await update_if_stale(request, session, control)
        await show_status(request, session)


async def show_status(request: Request, session: Session) -> None:
    await present(session.view).show_privately(request, _status_screen(request, session.view))


def _status_screen(request: Request, view: MatchView) -> Screen:
    presenter = present(view)
    with lettered(letters_seen(request, view)):
        return Screen(lines(presenter.status(), *map(small, presenter.footnotes())))


async def show_fleet(request: Request, session: Session) -> None:
    session.require(PlayerAction.SEE_FLEET)
    presenter = present(view := session.view)
    if view.phase is Phase.OFFERED and view.side == 1:
        raise NotNow(phrase("Accept the challenge first."))
    if view.is_placing(view.own_side):
        screen = await request.context.turn_workers.run(presenter.setup_panel)
        await request.app.panels.show(request.reply, session, screen)
    elif view.phase is Phase.OFFERED and not (view.seats[0].ready or view.has_own_places):
        raise NotNow(phrase("Fleets are placed once the challenge is accepted."))
    else:
        await presenter.show_fleet(request, session)
