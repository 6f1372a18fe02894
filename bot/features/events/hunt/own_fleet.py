"""A hunt whose fleet a member hides: their setup panel, and posting the hunt from it."""

from contextlib import suppress

from renderers import describe_fleet
from seabattle.features.events.hunt import HIDING, hiding
from seabattle.language import _
from seabattle.model import Ending, Listing, MatchView
from seabattle.model.refusals import NoGame
from seabattle.play.session import Session

from ....delivery.failures import Undelivered
from ....interactions.request import Answered, Request
from ....screens.controls import Control
from ....screens.screen import Screen
from ....screens.wording import small
from ....words.events.hunt import HidingWords
from ....words.terms import hunt_title, lines
from ...play.presenter import Presenter
from ...play.setup_panel import own_fleet
from .commands import publish
from .post import HuntPoster


class HidingPresenter(Presenter, HidingWords, mode=HIDING):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return hunt_title()

    def setup_heading(self) -> str:
        when = _("**Start battle** posts the hunt in this channel, and starts its time.")
        return lines(self.heading(), small(when))

    def called_off(self) -> Screen:
        is_hidden = self.view.ending is Ending.HIDDEN
        return hidden_panel(self.view) if is_hidden else super().called_off()

    async def hide_fleet(self, request: Request, session: Session) -> None:
        await _post_own_fleet(request, session)

    async def before_click(self, request: Request, session: Session, control: Control) -> None:
        """Close a setup panel that still has its buttons although its hunt has been posted."""
        if self.view.ending is Ending.HIDDEN:
            await request.reply.panel(hidden_panel(self.view))
            raise Answered


def hidden_panel(view: MatchView) -> Screen:
    """What the setup panel becomes once its hunt is posted."""
    return Screen(lines(HidingWords(view).hidden(), small(describe_fleet(own_fleet(view)))))


async def _post_own_fleet(request: Request, session: Session) -> None:
    """Post a hunt with the member's fleet, in this channel even if they began it in another."""
    context = request.context
    hunt_id = await hiding.hunt_for(context, session.id)
    if await _was_posted_before_a_crash(request, hunt_id):
        await request.reply.panel(hidden_panel(session.view))
        return
    await hiding.open_hunt(context, session.id, request.member, request.place)
    way_out = _(
        "So the hunt has not begun, and your fleet is kept. "
        "To post it in another channel, open it there with `/seabattle games`."
    )
    is_posted = await publish(request, hunt_id, way_out)
    # The post was this click's answer, so the panel is reached by the click before it.
    if is_posted and (panel := request.app.channels.handles.take(request.reply.clicked_id)):
        with suppress(Undelivered):
            await panel.edit(hidden_panel(session.view))
        request.app.panels.forget(session.id, request.member.id)


async def _was_posted_before_a_crash(request: Request, hunt_id: int) -> bool:
    try:
        return bool(await (await HuntPoster.of(request, hunt_id)).message_id())
    except NoGame:
        return False
