"""What Play someone, a waiting fleet, an invitation and their duels say and offer."""

from seabattle.features.private_duel import FOUND, INVITED, choices
from seabattle.features.private_duel.choices import Choices
from seabattle.language import _, ngettext, pgettext
from seabattle.model import Ending, Phase
from seabattle.model.seats import is_guest
from seabattle.runtime.context import Context

from .duel import DuelWords, find_offer
from .offers import Entry, Offer, Shortcut, Tone
from .terms import lines, rules_text


class PrivateDuelWords(DuelWords):
    def title(self) -> str:
        return self.offer_title() if self.is_open else super().title()

    def offer_title(self) -> str:
        """What the game is called until it has its second player."""
        raise NotImplementedError

    def details(self) -> list[str]:
        return [] if self.is_open else [*super().details(), _("private")]

    def waiting_text(self) -> str:
        """What its maker is told while it waits for its second player."""
        raise NotImplementedError

    def instruction(self) -> str:
        is_waiting = self.view.phase is Phase.OFFERED and not self.view.is_placing(0)
        return self.waiting_text() if is_waiting else super().instruction()

    def playing_offers(self) -> list[Offer]:
        if self.view.phase is Phase.OFFERED:
            return [*self.waiting_offers(), self.offer("withdraw-offer", _("Withdraw"))]
        return super().playing_offers()

    def waiting_offers(self) -> list[Offer]:
        raise NotImplementedError

    def rematch_offers(self) -> list[Offer]:
        if len(self.view.players) < 2 or self.view.rematch_id:
            return self.next_game_offers()
        return super().rematch_offers()

    def called_off_offers(self) -> list[Offer]:
        onwards = [] if is_guest(self._own_seat.user_id) else [someone_offer()]
        return [*self.rematch_offers(), *onwards]


class FoundWords(PrivateDuelWords, mode=FOUND):
    _choices: Choices | None = None

    async def load_while_offered(self, context: Context) -> None:
        self._choices = await choices.look(context, self.view.players[0], self.view.place)

    def offer_title(self) -> str:
        return _("**Finding an opponent**")

    def waiting_text(self) -> str:
        return _(
            "Nobody is waiting just now, so your fleet is left for whoever looks next. It waits a "
            "week. Once someone has taken it, you have a day to fire back."
        )

    def waiting_offers(self) -> list[Offer]:
        if self.view.is_placing(0):
            return []
        offers = [
            Offer("play-computer", Shortcut.COMPUTER.label, tone=Tone.MAIN),
            Offer("today", Shortcut.DAILY.label, tone=Tone.STRONG),
        ]
        if self._choices and self._choices.plays_other_servers is False:
            offers.append(someone_offer()._replace(label=_("Other servers"), tone=Tone.PLAIN))
        return offers

    def ending_offers(self) -> list[Offer]:
        another = find_offer()._replace(tone=Tone.PLAIN)
        return [*super().ending_offers(), another, *self._block_offers()]

    def called_off_offers(self) -> list[Offer]:
        return [*super().called_off_offers(), *self._block_offers()]

    def remark_offers(self) -> list[Offer]:
        return [*super().remark_offers(), *self._block_offers()]

    def verdict(self) -> str:
        if self.view.ending is Ending.WITHDRAWN:
            return _("Your fleet is withdrawn.")
        if self.view.ending is Ending.EXPIRED:
            return _("Nobody took this fleet within a week.")
        return super().verdict()

    def _block_offers(self) -> list[Offer]:
        return [block_offer(self.view.id, is_blocked=True)] if len(self.view.players) == 2 else []


class InvitedWords(PrivateDuelWords, mode=INVITED):
    def offer_title(self) -> str:
        return _("**Invitation**")

    def waiting_text(self) -> str:
        return _("Waiting for your friend to open the link.")

    def waiting_offers(self) -> list[Offer]:
        return [Offer("invitation", _("Show the link"), {"game": self.view.id}, Tone.STRONG)]

    def verdict(self) -> str:
        if self.view.ending is Ending.WITHDRAWN:
            return _("This invitation was withdrawn.")
        if self.view.ending is Ending.EXPIRED:
            return _("This invitation has expired.")
        return super().verdict()


def someone_offer() -> Offer:
    return Offer("play-someone", _("Play someone"), tone=Tone.STRONG)


def someone_text(found: Choices) -> str:
    """Explain the private duels under Play someone."""
    waiting = ngettext(
        "You have {count} fleet waiting, which is listed with your games.",
        "You have {count} fleets waiting, which are listed with your games.",
        found.fleets_left,
    )
    return lines(
        _("**Nobody has to be online.** You fire all your shots now, and they fire theirs later."),
        _("Rules: {rules}", rules=rules_text(found.rules)),
        waiting if found.fleets_left else None,
    )


def someone_entries(found: Choices) -> list[Entry]:
    """The ways to a private duel. What it says of other servers is what a member agrees to."""
    about = _("Take a fleet that someone has left, or leave yours.")
    entries = [Entry(find_offer(), about, icon="find")]
    if found.can_invite:
        about = _("An invitation is a link for someone who has no Discord.")
        entries.append(
            Entry(Offer("invite", _("Invite a friend"), tone=Tone.STRONG), about, icon="link")
        )
    if (agrees := found.plays_other_servers) is not None:
        label = _("Stop playing other servers") if agrees else _("Play other servers too")
        told = (
            _("You also meet members of other servers.")
            if agrees
            else _("You can also meet members of other servers that have this bot.")
        )
        terms = _("Those games are unrated and private, and each of you sees only a ship's name.")
        offer = Offer("other-servers", label, {"on": not agrees})
        entries.append(Entry(offer, f"{told} {terms}", icon="world"))
    return entries


def invitation_text(context: Context) -> str:
    text = _(
        "Send this link to one friend. It lasts a week, and needs no account. Your fleet is "
        "dealt, and you can rearrange it until they join."
    )
    if context.touch_board and not context.touch_board.is_lasting:
        warning = _(
            "This bot has a trial address, so a restart ends the link, and your friend's way "
            "back to the game."
        )
        return f"{text} {warning}"
    return text


def invitation_offers(game_id: int) -> list[Offer]:
    about = {"game": game_id}
    return [Offer("play", _("My fleet"), about), Offer("withdraw-offer", _("Withdraw"), about)]


def block_offer(game_id: int, *, is_blocked: bool) -> Offer:
    label = _("Never meet again") if is_blocked else _("Undo")
    return Offer("block", label, {"game": game_id, "on": is_blocked})


def blocked_text(*, is_blocked: bool) -> str:
    if is_blocked:
        return _("You will never be matched with this opponent again. They are not told.")
    return _("You can be matched with this opponent again.")


def welcome_words(host: str) -> dict[str, str]:
    """What an invitation's page says to someone who has yet to join."""
    return {
        "heading": _("{name} invites you to Sea Battle", name=host),
        "about": _("You can play right now, whether or not they are online."),
        "label": _("Your name"),
        "button": pgettext("take a seat in a game", "Join"),
        "terms": _(
            "Only they see your name. Keep this link to come back in this browser: a turn lasts a "
            "day. Your name is deleted after 30 days, or sooner from the menu."
        ),
    }
