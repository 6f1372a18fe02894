"""What the setup panel's buttons do."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from seabattle.engine import MAX_FLEET_TEXT, Refusal, Ship
from seabattle.engine.typed_fleets import read_fleet
from seabattle.language import _
from seabattle.model import MatchView, PlayerAction
from seabattle.model.refusals import Outdated, OutdatedDraft
from seabattle.play.session import Draft, Session, peek

from ...interactions.actions import action
from ...interactions.refusals import explain
from ...interactions.request import Answered, Request
from ...screens.controls import Control, UnknownControl
from ...words.terms import lines
from .entering import clicked_game, send_board, show_change, update_board
from .presenter import present
from .setup_panel import STEPS, TO_COLUMN, TO_ROW, TURN, fleet_form, own_fleet

_QUOTED = re.compile(r"^```\n([^`]+)\n```$", re.MULTILINE)


class _Click(NamedTuple):
    session: Session
    seen: Draft
    selected: int | None
    step: str


@action("pick")
async def pick(request: Request, control: Control) -> None:
    async with _clicked_panel(request, control) as click:
        await show_panel(request, click.session, _ship(click.session.view, request.chosen))


@action("move")
async def move(request: Request, control: Control) -> None:
    """Move or turn the selected ship. Once its row is chosen, the next ship is selected."""
    async with _clicked_panel(request, control) as (session, seen, index, step):
        if index is None:
            raise UnknownControl
        fleet, size = own_fleet(session.view), session.view.rules.size
        await session.place_ship(index, _after_step(fleet[index], step, size), seen)
        if re.fullmatch(rf"{TO_ROW}\d", step):
            await show_panel(request, session, index + 1 if index + 1 < len(fleet) else None)
        else:
            await show_panel(request, session, index, asks_row=step.startswith(TO_COLUMN))


@action("shuffle")
async def shuffle(request: Request, control: Control) -> None:
    async with _clicked_panel(request, control) as click:
        await click.session.shuffle(click.seen)
        await show_panel(request, click.session)


@action("type-fleet", can_defer=False)
async def open_form(request: Request, control: Control) -> None:
    session = await peek(request.context, control.subject, request.member, request.place)
    if not control.detail.startswith(f"{session.side}."):
        raise UnknownControl
    session.require_draft(Draft(session.side, session.view.seats[session.side].draft))
    panel = request.interaction.message
    unused = _unused_in(panel.content) if panel else None
    await request.open_form(session.id, fleet_form(session.view, unused))


@action("typed-fleet")
async def place_as_typed(request: Request, control: Control) -> None:
    unused = _quote_unused(request.typed)
    async with _clicked_panel(request, control, unused) as (session, seen, _selected, _step):
        try:
            fleet = read_fleet(request.typed, session.view.rules)
        except Refusal as refusal:
            request.app.metrics.trouble("refusal")
            await show_panel(request, session, warning=lines(explain(refusal), unused))
        else:
            await session.place_fleet(fleet, seen)
            await show_panel(request, session)


@action("start")
async def start_battle(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    async with _clicked_panel(request, control) as (session, seen, _selected, _step):
        if PlayerAction.HIDE_FLEET in session.view.actions:
            await present(session.view).hide_fleet(request, session)
            return
        had_board = session.view.has_public_board
        await session.confirm_fleet(seen)
        view = session.view
        request.app.panels.forget(session.id, request.member.id)
        if view.replaced_by:
            async with request.enter(view.replaced_by) as replacement:
                await request.app.panels.open(request.reply, replacement)
        elif view.is_private:
            await update_board(request, session)
        elif view.has_public_board and not had_board:
            await request.reply.panel(_("Anchors aweigh! Your board is below."))
            await send_board(request, session)
        else:
            await show_change(request, session)


async def show_panel(
    request: Request,
    session: Session,
    selected: int | None = None,
    warning: str | None = None,
    *,
    asks_row: bool = False,
) -> None:
    draw = present(session.view).setup_panel
    screen = await request.context.turn_workers.run(draw, selected, warning, asks_row)
    request.app.boards.keep(session, await request.app.panels.show(request.reply, session, screen))


@asynccontextmanager
async def _clicked_panel(
    request: Request, control: Control, unused: str | None = None
) -> AsyncIterator[_Click]:
    """Enter the game of a clicked setup panel, and parse the click.

    A click on an outdated panel only brings it up to date, with any `unused` text quoted.
    """
    side, selected, step = [*control.detail.split("."), "", ""][:3]
    async with clicked_game(request, control) as session:
        if side not in ("0", "1"):
            raise UnknownControl
        seen = Draft(int(side), control.version)
        index = _ship(session.view, selected) if selected else None
        try:
            session.require_draft(seen)
        except OutdatedDraft:
            warning = _(
                "This panel was behind: your fleet or game was changed on another one. "
                "Here it is as it stands, so check it and tap again."
            )
            await show_panel(request, session, index, lines(warning, unused))
            raise Answered from None
        except Outdated:
            raise UnknownControl from None
        yield _Click(session, seen, index, step)


def _after_step(ship: Ship, step: str, size: int) -> Ship:
    if step == TURN:
        return ship.turned(size)
    if step in STEPS:
        return ship.moved(*STEPS[step], size)
    if not re.fullmatch(rf"[{TO_COLUMN}{TO_ROW}][0-9]", step):
        raise UnknownControl
    if step[0] == TO_COLUMN:
        return ship.moved(int(step[1]) - ship.start.column, 0, size)
    return ship.moved(0, int(step[1]) - ship.start.row, size)


def _ship(view: MatchView, text: str) -> int:
    if text not in map(str, range(len(view.rules.ships))):
        raise UnknownControl
    return int(text)


def _quote_unused(typed: str) -> str | None:
    """Quote a typed fleet that could not be used, for the player to correct.

    It is read back from their private panel, so it outlives a restart and is stored nowhere.
    """
    # A backtick could end the code block. In a fleet, an apostrophe reads the same.
    text = typed[:MAX_FLEET_TEXT].replace("`", "'").strip()
    if not text:
        return None
    return f"{_('Your text is kept. Tap **Type** again to correct it.')}\n```\n{text}\n```"


def _unused_in(panel_text: str) -> str | None:
    """Return the typed fleet that `_quote_unused` put on a panel, if any."""
    found = _QUOTED.search(panel_text)
    return found[1] if found else None
