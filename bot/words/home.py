"""What the home screen and the lists of games say and offer."""

from seabattle.language import Phrase, _, phrase
from seabattle.model import Phase, Place, PlaceKind
from seabattle.play.overview import OpenGame

from .offers import FrontEnd, Offer, Shortcut, Tone


def start_offers(place: Place) -> list[Offer]:
    """The ways to start playing."""
    anyone = [Offer("challenge", Shortcut.CHALLENGE.label, only_on=FrontEnd.DISCORD)]
    return [
        Offer("play-computer", Shortcut.COMPUTER.label, tone=Tone.MAIN),
        Offer("today", Shortcut.DAILY.label, tone=Tone.STRONG),
        *(anyone if place.kind is not PlaceKind.BOT_DM else []),
        Offer("pass-and-play", Shortcut.PASS_AND_PLAY.label, only_on=FrontEnd.PAGE),
        Shortcut.TRAIN.offer().only(FrontEnd.PAGE),
    ]


def waiting_for(game: OpenGame) -> str:
    """Say whether an open game is waiting for the member or for their opponent."""
    if game.view.phase is Phase.OFFERED:
        return _("Your answer") if game.is_their_turn else _("Challenge sent")
    return _("Your turn") if game.is_their_turn else _("Their turn")


def sign_out_offer(user_id: int) -> Offer:
    return Offer("sign-out", _("Sign out everywhere"), {"member": user_id})


def signed_out() -> Phrase:
    return phrase("You are signed out of the touch board on every device.")
