"""What a challenge, a duel and its rematch say and offer."""

from seabattle.features.duel import DUEL
from seabattle.features.duel.ratings import MAX_RATED_WINS_A_DAY, MIN_RATED_SHOTS
from seabattle.language import _, ngettext
from seabattle.members import preferences
from seabattle.model import Ending, MatchView, Pace, Phase, PlayerAction, Remark, Seat, timers
from seabattle.play.remarks import PHRASES
from seabattle.runtime.context import Context

from .game import GameWords, play_offer, words_for
from .offers import FrontEnd, Offer, Shortcut, Tone
from .terms import (
    dotted,
    duration,
    rating_text,
)

_REMARK_SHOTS = 6
"""How many shots a set phrase stays on a live game's board."""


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
        """Whether it is rated, and its pace unless that is live."""
        pace = [Pace.DAILY.label] if self.view.pace is Pace.DAILY else []
        return [*pace, _("rated") if self.view.rated else _("unrated")]

    def time_a_turn(self) -> str:
        allowed = timers.allowance(Phase.BATTLE, self.view.pace)
        return _("{time} a turn", time=duration(int(allowed.total_seconds())))

    def instruction(self) -> str:
        view = self.view
        if view.is_ahead:
            return self.ahead_text()
        if view.phase is Phase.OFFERED and not view.is_placing(view.side or 0):
            call = _("You are challenged!") if view.side == 1 else _("Waiting for an answer.")
            return f"{call} {self.time_a_turn()}"
        if view.is_over and view.rematch_side is not None and not view.rematch_id:
            return _("{name} wants a rematch.", name=self.name(view.rematch_side))
        return super().instruction()

    def stage(self) -> str:
        return self.ahead_text() if self.view.is_ahead else super().stage()

    def ahead_text(self) -> str:
        """Tell a player whose turn it is not that they can fire on, or else what happens next."""
        view, name = self.view, self.name(1 - self.view.own_side)
        if view.side_to_fire == view.side:
            return _("**Fire on!** {name} will meet your shots a turn at a time.", name=name)
        done = ngettext(
            "**All sunk in {count} shot.** Now {name} plays against that, turn by turn.",
            "**All sunk in {count} shots.** Now {name} plays against that, turn by turn.",
            view.shots_by(view.own_side),
            name=name,
        )
        if self._can_be_pinged:
            return f"{done} {_('I will ping you with the result and a replay.')}"
        return f"{done} {_('Come back later for the result and a replay.')}"

    def remarks(self) -> list[str]:
        view, said = self.view, []
        for side, seat in enumerate(view.seats):
            is_heard = side != view.side and view.seats[1 - side].preferences.remarks
            if is_heard and seat.remark and self._is_recent(seat.remark):
                said.append(f"💬 {self.name(side)}: {PHRASES[seat.remark.name].translated()}")
        return said

    def offers(self) -> list[Offer]:
        view = self.view
        has_listener = len(view.players) == 2 and (view.phase is Phase.BATTLE or view.shots_fired)
        if has_listener and PlayerAction.REMARK in view.actions:
            return [*super().offers(), Offer("remarks", _("Say"), {"game": view.id})]
        return super().offers()

    def ending_offers(self) -> list[Offer]:
        """The usual offers, and Replay on the page. In Discord, the review has the replay."""
        replay = Offer("replay", _("Replay"), only_on=FrontEnd.PAGE)
        return [*super().ending_offers(), *([replay] if self.view.fires_ahead else [])]

    def remark_offers(self) -> list[Offer]:
        """The set phrases, and the ways to hear no more of them."""
        about, hears = {"game": self.view.id}, self._own_seat.preferences.remarks
        said = [
            Offer("remark", one.translated(), {**about, "phrase": name}, Tone.STRONG)
            for name, one in PHRASES.items()
        ]
        return [*said, mute_offer(hears=not hears)]

    def playing_offers(self) -> list[Offer]:
        view, offers = self.view, []
        if view.phase is not Phase.OFFERED:
            if view.fires_ahead and view.phase is Phase.BATTLE and view.side is None:
                offers.append(self._panel_offer(_("Fire ahead"), Tone.STRONG, "ahead"))
            return [*offers, *super().playing_offers()]
        if view.side != 0:
            offers.append(self.offer("accept", _("Accept"), Tone.MAIN))
            if not self.is_open:
                offers.append(self.offer("decline", _("Decline"), Tone.DANGER))
        if view.side != 1:
            offers.append(self.offer("withdraw", _("Withdraw")))
        if view.side is None and view.is_placing(0):
            offers.append(self._panel_offer(_("My fleet"), Tone.PLAIN, "early"))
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
            self.offer("try-again", _("Try again"), Tone.MAIN),
            self.offer("computer-instead", Shortcut.COMPUTER.label),
            find_offer()._replace(tone=Tone.PLAIN),
        ]

    def verdict(self) -> str:
        if self.view.ending is Ending.WITHDRAWN:
            return _("Challenge withdrawn.")
        if self.view.ending is Ending.EXPIRED:
            return _("This challenge expired unanswered.")
        return super().verdict()

    def figures(self) -> list[str]:
        """Count no shots in a game that was cut short, since any fired ahead would be missing."""
        is_cut_short = self.view.fires_ahead and self.view.ending is not Ending.SUNK
        return [duration(self.view.seconds)] if is_cut_short else super().figures()

    def aftermath(self) -> str | None:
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

    @property
    def _own_seat(self) -> Seat:
        return self.view.seats[self.view.own_side]

    @property
    def _can_be_pinged(self) -> bool:
        place = self.view.place
        return bool(place.has_bot and place.channel_id and self._own_seat.preferences.pings)

    def _is_recent(self, remark: Remark) -> bool:
        """At daily pace a phrase stays until the next, since its reader may come much later."""
        view = self.view
        return view.pace is Pace.DAILY or view.shots_fired - remark.after_shots < _REMARK_SHOTS

    def _panel_offer(self, label: str, tone: Tone, why: str) -> Offer:
        """An offer on a public board that opens the player's private panel."""
        return self.offer("fleet", label, tone, why=why).only(FrontEnd.DISCORD)


def duel_words(view: MatchView) -> DuelWords:
    words = words_for(view)
    assert isinstance(words, DuelWords), "only a duel has set phrases"
    return words


def find_offer() -> Offer:
    return Offer("find-opponent", _("Find an opponent"), tone=Tone.MAIN)


def mute_offer(*, hears: bool) -> Offer:
    """The offer to hear opponents' set phrases from now on, or to hear none."""
    return Offer("hear-remarks", _("Unmute phrases") if hears else _("Mute phrases"), {"on": hears})


def remarks_title() -> str:
    return _("Send your opponent a word. They read it in their own language, and get no ping.")


def remark_sent(name: str) -> str:
    return _("💬 You said: {phrase}", phrase=PHRASES[name])


def muted_text(*, hears: bool) -> str:
    return _("You will see opponents' phrases.") if hears else _("You will see no more phrases.")
