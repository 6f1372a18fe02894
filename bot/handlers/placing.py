"""The setup panel."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.controls import Control, UnknownControl
from bot.handlers import display
from bot.handlers.call import Call
from bot.screens import panels
from seabattle.engine import parse_fleet
from seabattle.sessions import matches, setup
from seabattle.sessions.model import Match, Mode


class _Draft(NamedTuple):
    match: Match
    side: int
    selected: int | None
    step: str


async def pick(call: Call, control: Control) -> None:
    async with _draft(call, control) as draft:
        if draft:
            await display.setup_panel(
                call, draft.match, draft.side, _ship(draft.match, call.chosen)
            )


async def move(call: Call, control: Control) -> None:
    async with _draft(call, control) as draft:
        if draft:
            match, side, index, step = draft
            if index is None or step not in (*panels.STEPS, panels.TURN):
                raise UnknownControl
            ship, size = match.game.fleets[side][index], match.rules.size
            ship = (
                ship.turned(size) if step == panels.TURN else ship.moved(*panels.STEPS[step], size)
            )
            match = await setup.place(call.context, match, side, index, ship)
            await display.setup_panel(call, match, side, index)


async def shuffle(call: Call, control: Control) -> None:
    async with _draft(call, control) as draft:
        if draft:
            match = await setup.shuffle(call.context, draft.match, draft.side)
            await display.setup_panel(call, match, draft.side)


async def open_form(call: Call, control: Control) -> None:
    # Read without the game's lock: a form cannot wait, as it cannot follow a deferral.
    match = await matches.load(call.context, control.subject)
    side = call.side_in(match)
    if not control.detail.startswith(f"{side}."):
        raise UnknownControl
    setup.require_placing(match, side)
    await call.reply.form(panels.fleet_form(match, side))


async def typed(call: Call, control: Control) -> None:
    async with _draft(call, control) as draft:
        if draft:
            fleet = parse_fleet(call.typed, draft.match.rules)
            match = await setup.redraft(call.context, draft.match, draft.side, fleet)
            await display.setup_panel(call, match, draft.side)


async def start(call: Call, control: Control) -> None:
    async with _draft(call, control) as draft:
        if draft is None:
            return
        match = await setup.confirm(call.context, draft.match, draft.side)
        if match.mode is Mode.PASS_AND_PLAY:
            await display.in_place(call, match)
        elif match.mode is Mode.COMPUTER:
            await call.reply.panel("Anchors aweigh! Your board is below.")
            await call.app.boards.post(call.reply, match)
        else:
            if match.started_at:
                await call.reply.panel("Both fleets are ready. The battle is on the public board.")
            else:
                await call.reply.panel(
                    "Your fleet is ready. The public board shows when theirs is."
                )
            await call.app.boards.redraw(match, call.reply)


@asynccontextmanager
async def _draft(call: Call, control: Control) -> AsyncIterator[_Draft | None]:
    """The draft that was clicked. An outdated panel is brought up to date, and yields None."""
    clicked_side, selected, step = [*control.detail.split("."), "", ""][:3]
    async with call.clicked_game(control) as (match, side):
        if match.mode is Mode.PASS_AND_PLAY and (
            clicked_side != str(side) or not setup.is_placing(match, side)
        ):
            await display.in_place(call, match)
            yield None
            return
        setup.require_placing(match, side)
        index = _ship(match, selected) if selected else None
        if control.version == match.seats[side].draft:
            yield _Draft(match, side, index, step)
        else:
            await display.setup_panel(call, match, side, index)
            yield None


def _ship(match: Match, text: str) -> int:
    if text not in map(str, range(len(match.rules.ships))):
        raise UnknownControl
    return int(text)
