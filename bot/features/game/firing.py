"""Typing a shot or a salvo in the Type box."""

from seabattle.engine import MAX_SQUARE_TEXT, MAX_SQUARES_TEXT, Square
from seabattle.language import _, lettered, ngettext, pgettext
from seabattle.model import MatchView
from seabattle.sessions.session import peek

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.names import plain
from ...screens.screen import Form
from ...words.terms import dotted
from ...words.typed import asks_for_status, read_shots
from .entering import clicked_game, is_on_panel, letters_seen, send_board
from .tapping import fire_in_place
from .viewing import show_status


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


def read_squares(request: Request, view: MatchView, text: str) -> list[Square]:
    if view.rules.salvo:
        # Shown under any refusal, so that the player need not think out the whole salvo again.
        typed = _("You typed: {text}", text=plain(" ".join(text[:MAX_SQUARES_TEXT].split())))
        request.footnote = dotted(request.footnote, typed)
    request.letters = letters_seen(request, view)
    with lettered(request.letters):
        return read_shots(text, view.rules)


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
