"""What a challenge, a duel and its rematch say and offer."""

from seabattle.features.duel import DUEL
from seabattle.features.duel.ratings import MAX_RATED_WINS_A_DAY, MIN_RATED_SHOTS
from seabattle.language import _, ngettext
from seabattle.members import preferences
from seabattle.model import Ending, Pace, Phase, timers
from seabattle.runtime.context import Context

from .game import GameWords, play_offer
from .offers import FrontEnd, Offer, Shortcut, Tone
from .terms import (
    dotted,
    duration,
    lines,
    rating_text,
)


class DuelWords(GameWords, mode=DUEL):
    _has_public_review = False

    @property
    def is_open(self) -> bool:
        return self.view.seats[1].user_id is None

    def title(self) -> str:
        return (
            _("**{name}**'s open challenge", name=self.name(0)) if self.is_open else super().title()
        )

    def details(self) -> list[str]:
        """Live pace goes without saying."""
        pace = [Pace.DAILY.label] if self.view.pace is Pace.DAILY else []
        return [*pace, _("rated") if self.view.rated else _("unrated")]

    def time_a_turn(self) -> str:
        allowed = timers.allowance(Phase.BATTLE, self.view.pace)
        return _("{time} a turn", time=duration(int(allowed.total_seconds())))

    def instruction(self) -> str:
        view = self.view
        if view.phase is Phase.OFFERED:
            call = _("You are challenged!") if view.side == 1 else _("Waiting for an answer.")
            return f"{call} {self.time_a_turn()}"
        if view.is_over and view.rematch_side is not None and not view.rematch_id:
            return _("{name} wants a rematch.", name=self.name(view.rematch_side))
        return super().instruction()

    def playing_offers(self) -> list[Offer]:
        view, offers = self.view, []
        if view.phase is not Phase.OFFERED:
            return super().playing_offers()
        if view.side != 0:
            offers.append(self.offer("accept", _("Accept"), Tone.MAIN))
            if not self.is_open:
                offers.append(self.offer("decline", _("Decline"), Tone.DANGER))
        if view.side != 1:
            offers.append(self.offer("withdraw", _("Withdraw")))
        return offers

    async def load_for_spectator(self, context: Context) -> None:
        for side, seat in enumerate(() if self.view.is_private else self.view.seats):
            if seat.user_id and self.has_review(side):
                self._has_public_review |= (await preferences.of(context, seat.user_id)).listed

    def spectator_offers(self) -> list[Offer]:
        """Review, if either player has one that others may see."""
        return [self.offer("review", _("Review"))] if self._has_public_review else []

    def rematch_offers(self) -> list[Offer]:
        view = self.view
        if not view.rematch_id:
            return super().rematch_offers()
        # Where the bot cannot post, either player may need Play to put the rematch's board up.
        post = [] if view.place.has_bot else [play_offer(view.rematch_id).only(FrontEnd.DISCORD)]
        return [*post, *self.next_game_offers()]

    def called_off_offers(self) -> list[Offer]:
        if self.view.ending is not Ending.EXPIRED:
            return [Shortcut.CHALLENGE.offer(Tone.MAIN), Shortcut.COMPUTER.offer()]
        return [
            self.offer("try-again", _("Try again"), Tone.MAIN).only(FrontEnd.DISCORD),
            self.offer("computer-instead", Shortcut.COMPUTER.label).only(FrontEnd.DISCORD),
        ]

    def verdict(self) -> str:
        if self.view.ending is Ending.WITHDRAWN:
            return _("Challenge withdrawn.")
        if self.view.ending is Ending.EXPIRED:
            return _("This challenge expired unanswered.")
        return super().verdict()

    def outcome(self) -> str:
        return lines(super().outcome(), self._rating_changes())

    def _rating_changes(self) -> str | None:
        view = self.view
        if not view.rated or view.winner is None:
            return None
        changes = [
            f"{self.name(side)} {rating_text(new.rating, new.provisional)} "
            f"({round(new.rating) - round(new.rating - new.change):+})"
            for side, seat in enumerate(view.seats)
            if (new := seat.rating)
        ]
        if changes:
            return f"📈 {dotted(*changes)}"
        if view.shots_fired < MIN_RATED_SHOTS:
            return ngettext(
                "No rating change: the game ended before {count} shot was fired.",
                "No rating change: the game ended before {count} shots were fired.",
                MIN_RATED_SHOTS,
            )
        return ngettext(
            "No rating change: only {count} win a day over one member is rated.",
            "No rating change: only {count} wins a day over one member are rated.",
            MAX_RATED_WINS_A_DAY,
        )
