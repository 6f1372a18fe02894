"""Typing a shot or a salvo: in the Type box, or with the command."""

from discord import app_commands

from seabattle.engine import MAX_SQUARE_TEXT, MAX_SQUARES_TEXT, Square, parse_square, parse_squares
from seabattle.engine.squares import in_capitals
from seabattle.engine.typed import fold, tidy
from seabattle.language import _, marked, ngettext, pgettext
from seabattle.model import MatchView, Phase
from seabattle.sessions import current
from seabattle.sessions.session import peek

from ...interactions.commands import Choice, choices, command, suggesting
from ...interactions.request import Request
from ...screens.controls import Action, Control
from ...screens.names import plain
from ...screens.screen import Form
from ...screens.wording import dotted
from .entering import clicked_game, current_game, send_board
from .presenter import present
from .tapping import fire_in_place, is_on_aiming_panel
from .viewing import show_status

STATUS = "status"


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
    if view.rules.salvo:
        form = form._replace(
            label=ngettext("{count} square", "{count} squares", view.shots_due),
            help=_("Such as A1 B2 C3. Or type status to have both fleets read out."),
            max_length=MAX_SQUARES_TEXT,
            default=" ".join(map(str, view.visible_picks)) or None,
        )
    await request.open_form(view.id, form)


async def fire_as_typed(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        if asks_for_status(request.typed):
            await show_status(request, session)
            return
        view, squares = session.view, _read(request, session.view, request.typed)
        is_on_board = view.is_private or request.reply.clicked_id == view.message_id
        if is_on_board or is_on_aiming_panel(request, view):
            await fire_in_place(request, session, squares, seen=None)
        else:
            await session.fire_salvo(squares, seen=None)
            await send_board(request, session)


async def _suggest_squares(request: Request, text: str) -> list[Choice]:
    """Untried squares that fit what has been typed, a wounded ship's first."""
    match_id = await current.game_id(request.context, request.member.id, request.place)
    if match_id is None:
        return []
    if asks_for_status(text):
        return [Choice(name=_status_word(), value=STATUS)]
    view = (await peek(request.context, match_id, request.member, request.place)).view
    present(view).before_command()
    if view.phase is not Phase.BATTLE:
        return []
    chart = view.board.target_of(view.own_side)
    # In a salvo, it is the last square that is being typed.
    done, space, text = in_capitals(text).rpartition(" ") if view.rules.salvo else ("", "", text)
    letters = "".join(filter(str.isalpha, in_capitals(text)))
    digits = "".join(filter(str.isdigit, tidy(text)))
    names = map(str, dict.fromkeys([*chart.leads, *sorted(chart.open_water)]))
    fitting = (one for one in names if one.startswith(letters) and one[1:].startswith(digits))
    offered = (done + space + one for one in fitting if one not in done.replace(",", " ").split())
    return choices(one for one in offered if len(one) <= MAX_SQUARES_TEXT)


@command("fire", marked("Fire at a square"))
@app_commands.describe(
    square=marked("Such as B4, or A1 B2 C3 in Salvo. Or type status to have the fleets read out")
)
@app_commands.autocomplete(square=suggesting(_suggest_squares))
async def fire_command(request: Request, square: str) -> None:
    async with current_game(request) as session:
        present(session.view).before_command()
        if asks_for_status(square):
            await show_status(request, session)
        else:
            await session.fire_salvo(_read(request, session.view, square), seen=None)
            await send_board(request, session)


def _read(request: Request, view: MatchView, text: str) -> list[Square]:
    if not view.rules.salvo:
        return [parse_square(text, view.rules.size)]
    # Shown under any refusal, so that the player need not think out the whole salvo again.
    typed = _("You typed: {text}", text=plain(" ".join(text[:MAX_SQUARES_TEXT].split())))
    request.footnote = dotted(request.footnote, typed)
    return parse_squares(text, view.rules.size)


def asks_for_status(text: str) -> bool:
    text = fold(text)
    # A translation's first letter alone may be a column.
    is_translated = len(text) > 1 and fold(_status_word()).startswith(text)
    return is_translated or (bool(text) and STATUS.startswith(text))


def _status_word() -> str:
    # Translators: one word, typed in place of a square. The English one works too.
    return pgettext("typed instead of a square", "status")
