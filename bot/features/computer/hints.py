"""Hints, always private, and firing from one."""

from discord import ButtonStyle

from bot.features.game import keypad
from bot.features.game.entering import clicked_game, current_game
from bot.features.presenters import present
from bot.interactions.commands import command
from bot.interactions.request import Request
from bot.screens.controls import Action, Control
from bot.screens.screen import Screen, lines
from bot.screens.wording import small
from renderers import heat_picture
from renderers.words import percent
from seabattle.engine import parse_square
from seabattle.language import _, marked, ngettext
from seabattle.model import MatchView, PlayerAction
from seabattle.model.refusals import Outdated
from seabattle.sessions.analysis import Hint
from seabattle.sessions.session import take_hint


@command("hint", marked("See the likeliest square, against the computer"))
async def hint_command(request: Request) -> None:
    async with current_game(request) as session:
        session.require(PlayerAction.HINT)
    await _give_hint(request, session.id)


async def hint(request: Request, control: Control) -> None:
    async with clicked_game(request, control) as session:
        session.require(PlayerAction.HINT)
    await _give_hint(request, session.id)


async def fire_at_hint(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    async with clicked_game(request, control) as session:
        session.require(PlayerAction.HINT)
        try:
            await session.fire(
                parse_square(control.detail, session.view.rules.size), control.version
            )
        except Outdated:
            note = _("That hint was for an earlier turn. This is how the game stands now.")
            await request.reply.panel(_after_the_shot(session.public_view, note))
            return
        await request.reply.panel(_after_the_shot(session.public_view))
        await request.app.boards.redraw(session, request.reply)


async def _give_hint(request: Request, match_id: int) -> None:
    context, member = request.context, request.member
    async with context.queues.hints.turn(member.id):
        view, found = await take_hint(context, match_id, member, request.place)
        screen = await context.analysis_workers.run(_screen, view, found)
    await request.reply.private(screen)


def _screen(view: MatchView, found: Hint) -> Screen:
    presenter = present(view)
    best = found.likeliest(3 if presenter.wants_words else 1)
    told = ", ".join(f"**{square}** ({percent(found.chances[square])})" for square in best)
    cost = ngettext(
        "{count} hint this game. A game with hints sets no record.",
        "{count} hints this game. A game with hints sets no record.",
        view.hints,
    )
    text = lines(
        presenter.title(), _("Likeliest to hold a ship: {squares}.", squares=told), small(cost)
    )
    buttons = [
        keypad.button(
            view, _("Fire at {square}", square=at), Action.HINT_FIRE, str(at), ButtonStyle.danger
        )
        for at in best
    ]
    files = [heat_picture(found.chart, found.chances, best[0])] if presenter.wants_picture else []
    return Screen(text, [buttons], files)


def _after_the_shot(view: MatchView, note: str | None = None) -> Screen:
    presenter = present(view)
    text = lines(note, presenter.latest_shots(), presenter.outcome() if view.is_over else None)
    next_steps = presenter.ending_buttons() if view.is_over else []
    return Screen(text, [[keypad.show_board(view), *next_steps]])
