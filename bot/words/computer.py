"""What a game against the computer says and offers."""

from renderers import Side
from renderers.words import shots_as_emoji, shots_text
from seabattle.engine import Level
from seabattle.features.computer import COMPUTER_MODE
from seabattle.features.computer.firing import COMPUTER, MEMBER
from seabattle.language import _
from seabattle.model import MatchView, PlayerAction
from seabattle.play import sharing
from seabattle.play.session import Session
from seabattle.runtime.context import Context

from .coaching import hint_cost_text
from .game import GameWords
from .offers import Offer
from .terms import dotted, hints_text, lines


class ComputerWords(GameWords, mode=COMPUTER_MODE):
    is_shared = False

    def title(self) -> str:
        return _("**{name}** vs **the computer**", name=self.name(MEMBER))

    def details(self) -> list[str]:
        level, hints = self.view.computer_level.label, self.view.hints
        return [level, hints_text(hints)] if hints else [level]

    def raw_name(self, side: int) -> str:
        return _("The computer") if side == COMPUTER else super().raw_name(side)

    def public_side(self, side: int) -> Side:
        if side == COMPUTER:
            return Side(_("COMPUTER"), _("The computer's fleet"), self.view.computer_level)
        return super().public_side(side)

    def figures(self) -> list[str]:
        if not self.view.hints or self.view.winner != MEMBER:
            return super().figures()
        return [*super().figures(), _("no record, with hints")]

    def own_outcome(self) -> str:
        is_helped = self.view.hints and self.view.winner == MEMBER
        return lines(super().own_outcome(), hint_cost_text(self.view.hints) if is_helped else None)

    async def load_result(self, context: Context, session: Session) -> None:
        if self.view.winner == MEMBER:
            self.is_shared = await sharing.is_shared(context, session, session.place)

    async def shared_text(self, context: Context, name: str) -> str:
        view = self.view
        return lines(
            _("🏆 **{name}** beat the computer!", name=self.escape(name)),
            dotted(self.subtitle(), shots_text(view.shots_by(MEMBER))),
            shots_as_emoji(view.board.target_of(MEMBER)),
        )

    def ending_offers(self) -> list[Offer]:
        """The usual offers, and after a win, the next level up and Share."""
        view, levels = self.view, list(Level)
        if view.winner != MEMBER:
            return super().ending_offers()
        harder = [
            self.offer("rematch", _("Next level: {level}", level=level.label), level=level)
            for level in levels[levels.index(view.computer_level) + 1 :][:1]
        ]
        share = self.share_offer(is_done=self.is_shared)
        return [*self.rematch_offers(), *harder, *self.review_offers(), share]


def audience_label(view: MatchView) -> str | None:
    """The label for showing a private game, or for keeping private one that has no board yet."""
    if PlayerAction.CHOOSE_AUDIENCE not in view.actions or view.has_public_board:
        return None
    return _("Show in channel") if view.is_private else _("Keep private")
