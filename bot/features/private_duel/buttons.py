"""What the buttons under Play someone do."""

from seabattle.features.duel import challenges
from seabattle.features.private_duel import finding, invitations
from seabattle.model import Ending, Phase
from seabattle.play.session import peek

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.offers import buttons_for
from ...screens.screen import Screen
from ...words.private_duel import (
    block_offer,
    blocked_text,
    invitation_offers,
    invitation_text,
)
from ...words.terms import lines
from ..home.choosing import someone_screen
from ..play.entering import clicked_game


@action("find-opponent")
async def find(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    await _open_panel(request, await finding.begin(request.context, request.member, request.place))


@action("other-servers")
async def choose_other_servers(request: Request, control: Control) -> None:
    who, agrees = (request.context, request.member), bool(control.version)
    if match_id := await finding.choose_other_servers(*who, agrees=agrees):
        await _open_panel(request, match_id)
    else:
        await request.reply.panel(await someone_screen(request))


@action("invite")
async def invite(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    match_id = await invitations.invite(request.context, request.member, request.place)
    await show_link(request, control._replace(subject=match_id))


@action("invitation")
async def show_link(request: Request, control: Control) -> None:
    """Send the link in a message of its own, which no later screen replaces."""
    session = await peek(request.context, control.subject, request.member, request.place)
    link = invitations.link_to(request.context, session)
    text = lines(invitation_text(request.context), f"<{link}>")
    await request.reply.private(Screen(text, [buttons_for(invitation_offers(session.id))]))


@action("withdraw-offer")
async def withdraw(request: Request, control: Control) -> None:
    """Withdraw a waiting fleet or an invitation. If it has just been taken, show the game."""
    async with clicked_game(request, control) as session:
        if session.view.has_own_places and session.view.phase is Phase.OFFERED:
            await challenges.call_off(request.context, session, Ending.WITHDRAWN)
        await request.app.panels.open(request.reply, session)


@action("block")
async def block(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    is_blocked = bool(control.version)
    async with request.enter(control.subject, as_current=False) as session:
        await finding.block_opponent(request.context, session, is_blocked=is_blocked)
    text = blocked_text(is_blocked=is_blocked)
    if is_blocked:
        undo = buttons_for([block_offer(session.id, is_blocked=False)])
        await request.reply.private(Screen(text, [undo]))
    else:
        await request.reply.panel(text)


async def _open_panel(request: Request, match_id: int) -> None:
    async with request.enter(match_id) as session:
        await request.app.panels.open(request.reply, session)
