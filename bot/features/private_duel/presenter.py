"""How a private duel is shown on its players' panels, and the pings that it sends."""

from seabattle.features.duel import challenges
from seabattle.features.private_duel import FOUND, INVITED
from seabattle.language import _
from seabattle.model import Notice, Phase
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from ...interactions.request import Request
from ...screens.screen import Screen, in_rows
from ...screens.wording import small
from ...words.private_duel import FoundWords, InvitedWords, PrivateDuelWords
from ...words.terms import lines
from ..duel.presenter import DuelPresenter
from ..play.keypad import open_board, play


class PrivateDuelPresenter(DuelPresenter, PrivateDuelWords):
    async def panel(self, context: Context, session: Session) -> Screen:
        view = self.view
        if view.phase is not Phase.OFFERED or view.is_placing(0):
            return await super().panel(context, session)
        await self.load_while_offered(context)
        pings = _("I will ping you here.") if self._can_be_pinged else None
        text = lines(self.heading(), self.waiting_text(), pings)
        return Screen(text, in_rows([*self.buttons(), *open_board(view)]))

    async def offer_rematch(self, request: Request, session: Session) -> None:
        if new_id := await challenges.ask_rematch(request.context, session):
            async with request.enter(new_id) as rematch:
                await request.app.panels.open(request.reply, rematch)
        else:
            await request.app.panels.open(request.reply, session)

    def private_notice(self, side: int) -> Screen | None:
        """One side's ping. It is public, so it names no opponent and gives no result."""
        view = self.view
        player, pinged = self._address((side,))
        if side not in self.called_sides() or not pinged:
            return None
        buttons = [play(view)]
        if view.notice is Notice.RESULT:
            text = _("{player}, your private duel is over.", player=player)
            buttons = [play(view)._replace(label=_("Result")), *self.replay_buttons()]
        elif view.notice is Notice.REMATCH:
            text = _("{player}, your opponent in a private duel wants a rematch.", player=player)
        else:
            text = self.with_deadline(_("{player}, your private duel needs you.", player=player))
        return Screen(text, [buttons], ping_users=pinged)

    def setup_heading(self) -> str:
        if self.view.phase is Phase.OFFERED:
            return lines(small(self.heading()), _("**Place your fleet**"))
        return super().setup_heading()


class FoundPresenter(PrivateDuelPresenter, FoundWords, mode=FOUND):
    pass


class InvitedPresenter(PrivateDuelPresenter, InvitedWords, mode=INVITED):
    pass
