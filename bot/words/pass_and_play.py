"""What a game of two people on one device says and offers."""

from seabattle.features.pass_and_play import PASS_AND_PLAY
from seabattle.language import _

from .coaching import review_label
from .game import GameWords
from .offers import FrontEnd, Offer


class PassAndPlayWords(GameWords, mode=PASS_AND_PLAY):
    def title(self) -> str:
        return _("**Pass and play**")

    def raw_name(self, side: int) -> str:
        return _("Player {number}", number=side + 1)

    def cost_of_resigning(self) -> str:
        if not self.view.shots_fired:
            return super().cost_of_resigning()
        return _("{name} would win.", name=self.name(1 - self.view.own_side))

    def review_offers(self) -> list[Offer]:
        """A review for each player. The page has one, which leads to the other."""
        sides = list(filter(self.has_review, (0, 1)))
        each = [
            self.offer("review", review_label(self.name(side)), side=side).only(FrontEnd.DISCORD)
            for side in sides
        ]
        first = [self.offer("review", _("Review"), side=side) for side in sides[:1]]
        return [*each, *(offer.only(FrontEnd.PAGE) for offer in first)]
