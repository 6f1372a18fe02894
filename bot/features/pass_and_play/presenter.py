"""How pass and play is shown: in one private message, which hides both fleets between turns.

A second message could still be showing a fleet when the device changes hands.
"""

from dataclasses import replace

from discord import ButtonStyle

from seabattle.features.pass_and_play import PASS_AND_PLAY
from seabattle.language import _, phrase
from seabattle.model import Listing
from seabattle.model.refusals import NextStep, NotNow
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from ...interactions.request import Answered, Request
from ...screens.controls import Control
from ...screens.offers import button_for
from ...screens.screen import Screen
from ...screens.wording import small
from ...words.pass_and_play import PassAndPlayWords
from ...words.terms import COLOURS, dotted, lines, rules_text
from ..play import setup_panel
from ..play.keypad import button
from ..play.presenter import Presenter, present

_GIVING_UP = ("resign-yes", "restart")
_COMING_BACK = ("dismissed", "resign-no", "board", "play")
"""Buttons on other messages. Either player could be tapping one, so they lead to the cover."""


class PassAndPlayPresenter(Presenter, PassAndPlayWords, mode=PASS_AND_PLAY):
    @classmethod
    def listed(cls, game: Listing) -> str:
        return _("Pass and play, started by {member}", member=f"<@{game.player_0}>")

    def setup_heading(self) -> str:
        call = _("**{name}, place your fleet**", name=self.name(self.view.own_side))
        return dotted(call, rules_text(self.view.rules))

    def cover(self) -> Screen:
        """The screen that hides both boards until the next player taps."""
        call, uncover = self.handover()
        text = lines(
            small(self.heading()), self.news(), f"### {COLOURS[self.view.own_side]} {call}"
        )
        return Screen(text, [[button_for(uncover)]])

    def board(self) -> Screen:
        return self.cover() if self.view.covered else super().board()

    async def panel(self, context: Context, session: Session) -> Screen:
        """Show the cover after a move made elsewhere, since either player may be looking here."""
        return await self.private_board(context, session) if self.view.is_over else self.cover()

    async def show_board(self, request: Request, session: Session, *, in_place: bool) -> None:
        if not in_place:
            await self._delete_old_message(request, session)
            # Nothing is hidden from whoever has only just asked for a game.
            if self.view.version:
                await session.cover()
        if not (session.view.covered or session.view.is_over):
            await session.set_uncovered(True)
        await Presenter.show_board(present(session.view), request, session, in_place=in_place)
        if session.view.covered:
            await session.set_uncovered(False)

    async def show_privately(self, request: Request, screen: Screen) -> None:
        if self.view.is_over:
            await super().show_privately(request, screen)
        else:
            back = button(self.view, _("Back"), "uncover", str(self.view.side))
            await request.reply.update(replace(screen, rows=[[back]]))

    async def show_fleet(self, request: Request, session: Session) -> None:
        screen = await request.context.turn_workers.run(self.fleet_panel)
        await self.show_privately(request, screen)

    async def before_click(self, request: Request, session: Session, control: Control) -> None:
        """Make the clicked message the game's only one, and answer a stale click with the cover."""
        view, clicked_id = self.view, request.reply.clicked_id
        if view.is_over or control.action in _GIVING_UP or clicked_id is None:
            return
        if clicked_id != view.message_id:
            # With no message on record, a board that is clicked can only be the game's own.
            is_own = view.message_id is None and control.action != "resign-no"
            if control.action != "dismissed" and not is_own:
                await self._delete_old_message(request, session)
            await session.set_uncovered(True)
            await request.app.boards.adopt(session, clicked_id)
        if control.action in setup_panel.ACTIONS:
            is_current = control.detail.startswith(f"{view.side}.") and view.is_placing(
                view.own_side
            )
        else:
            is_current = control.version == view.shots_fired
        is_covered = view.covered and control.action != "uncover"
        if not is_current or is_covered or control.action in _COMING_BACK:
            await session.cover()
            await self.show_board(request, session, in_place=True)
            raise Answered

    def before_command(self) -> None:
        raise NotNow(phrase("Pass and play uses its own buttons."), next_step=NextStep.BOARD)

    async def _delete_old_message(self, request: Request, session: Session) -> None:
        """Delete the earlier message. If that fails and it may show a fleet, ask to dismiss it."""
        view = self.view
        is_gone = view.message_id and await request.app.channels.delete(None, view.message_id)
        if view.uncovered and not is_gone and not view.is_over:
            text = _(
                "This game's earlier message may still be showing a fleet, and I can't remove "
                "it. Tap **Dismiss message** under it, or carry on playing there."
            )
            done = button(view, _("I've dismissed it"), "dismissed", style=ButtonStyle.primary)
            await request.reply.panel(Screen(lines(self.heading(), text), [[done]]))
            raise Answered
