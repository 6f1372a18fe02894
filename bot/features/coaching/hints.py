"""Hints, always private, and firing from one."""

from dataclasses import replace

from discord import ButtonStyle

from renderers import battle_picture, heat_picture
from seabattle.features.coaching.hints import HINT_QUEUE, Hint, take_hint
from seabattle.language import _, current_language, lettered
from seabattle.locales import find_language
from seabattle.model import MatchView, PlayerAction
from seabattle.model.refusals import Outdated

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.offers import buttons_for
from ...screens.screen import Screen
from ...screens.wording import small
from ...words.coaching import hint_cost_text, hint_text
from ...words.terms import lines
from ..play import keypad
from ..play.entering import clicked_game, update_board
from ..play.presenter import present
from ..play.typed_squares import letters_seen

_AS_PUBLIC_BOARD = "public."
"""Begins a button's detail if its hint is lettered as the public board, and not as its reader's."""


@action("hint")
async def hint(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        session.require(PlayerAction.HINT)
    await give_hint(request, session.id)


@action("hint-fire")
async def fire_at_hint(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    async with clicked_game(request, control) as session:
        session.require(PlayerAction.HINT)
        if control.detail.startswith(_AS_PUBLIC_BOARD):
            request.letters = find_language(session.view.language).letters
            control = control._replace(detail=control.detail.removeprefix(_AS_PUBLIC_BOARD))
        try:
            squares = keypad.salvo_in(control, session.view.rules.size)
            await session.fire_salvo(squares, control.version)
        except Outdated:
            note = _("That hint was for an earlier turn. This is how the game stands now.")
            await request.reply.panel(_after_the_shot(request, session.public_view, note))
            return
        if session.view.is_private:
            await update_board(request, session)
            return
        await request.reply.panel(_after_the_shot(request, session.public_view))
        await request.app.boards.redraw(session, request.reply)


async def give_hint(request: Request, match_id: int) -> None:
    context, member = request.context, request.member
    async with HINT_QUEUE.slot(context, member.id):
        view, found = await take_hint(context, match_id, member, request.place)
        letters = letters_seen(request, view)
        mark = "" if letters == current_language().letters else _AS_PUBLIC_BOARD
        with lettered(letters):
            screen = await context.analysis_workers.run(_screen, view, found, mark)
    await request.reply.private(screen)


def _screen(view: MatchView, found: Hint, mark: str) -> Screen:
    presenter = present(view)
    best = found.salvo or found.likeliest(3 if presenter.wants_text else 1)
    advice, cost = hint_text(found, best), hint_cost_text(view.hints)
    if found.salvo:
        offers = {_("Fire salvo"): keypad.detail_for(best)}
    else:
        offers = {_("Fire at {square}", square=at): str(at) for at in best}
    buttons = [
        keypad.button(view, label, "hint-fire", mark + detail, ButtonStyle.danger)
        for label, detail in offers.items()
    ]
    screen = Screen(lines(presenter.title(), advice, small(cost)), [buttons])
    if not presenter.wants_picture:
        return screen
    if found.deduction:
        return replace(screen, files=[battle_picture(view.board, presenter.sides(), 1, best)])
    likeliest = max(best, key=lambda square: found.chances[square])
    picture = heat_picture(found.chart, found.chances, likeliest, salvo=found.salvo)
    return replace(screen, files=[picture])


def _after_the_shot(request: Request, view: MatchView, note: str | None = None) -> Screen:
    presenter = present(view)
    with lettered(request.letters or current_language().letters):
        text = lines(note, presenter.latest_shots(), presenter.outcome() if view.is_over else None)
    next_steps = buttons_for(presenter.offers()) if view.is_over else []
    return Screen(text, [[keypad.show_board(view), *next_steps]])
