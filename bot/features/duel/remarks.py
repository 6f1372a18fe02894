"""Say: sending an opponent a set phrase, and muting theirs."""

from seabattle.members import preferences
from seabattle.model import PlayerAction
from seabattle.play.session import peek

from ...interactions.actions import action
from ...interactions.request import Request
from ...screens.controls import Control
from ...screens.offers import buttons_for
from ...screens.screen import Screen, in_rows
from ...words.duel import duel_words, mute_offer, muted_text, remark_sent, remarks_title
from ..play.entering import clicked_game


@action("remarks")
async def offer_phrases(request: Request, control: Control) -> None:
    session = await peek(request.context, control.subject, request.member, request.place)
    session.require(PlayerAction.REMARK)
    buttons = buttons_for(duel_words(session.view).remark_offers())
    rows = [buttons[:3], buttons[3:6], *in_rows(buttons[6:])]
    await request.reply.private(Screen(remarks_title(), rows))


@action("remark")
async def say(request: Request, control: Control) -> None:
    request.ignore_double_tap()
    async with clicked_game(request, control) as session:
        await session.say(control.detail)
        await request.reply.panel(remark_sent(control.detail))


@action("hear-remarks")
async def mute(request: Request, control: Control) -> None:
    hears = bool(control.version)
    await preferences.change(request.context, request.member.id, "remarks", hears)
    undo = buttons_for([mute_offer(hears=not hears)])
    await request.reply.panel(Screen(muted_text(hears=hears), [undo]))
