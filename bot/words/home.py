"""What the home screen and the lists of games say and offer."""

from seabattle.language import Phrase, _, phrase
from seabattle.model import Phase, Place, PlaceKind
from seabattle.play.overview import OpenGame

from .offers import FrontEnd, Offer, Shortcut, Tone
from .private_duel import someone_offer


def start_offers(place: Place) -> list[Offer]:
    """The ways to start playing."""
    anyone = [Offer("challenge", Shortcut.CHALLENGE.label, only_on=FrontEnd.DISCORD)]
    return [
        Offer("play-computer", Shortcut.COMPUTER.label, tone=Tone.MAIN),
        Offer("today", Shortcut.DAILY.label, tone=Tone.STRONG),
        someone_offer(),
        *(anyone if place.kind is not PlaceKind.BOT_DM else []),
        Offer("pass-and-play", Shortcut.PASS_AND_PLAY.label, only_on=FrontEnd.PAGE),
        Shortcut.TRAIN.offer().only(FrontEnd.PAGE),
    ]


def waiting_for(game: OpenGame) -> str:
    """Say whether an open game is waiting for the member or for their opponent."""
    if game.view.phase is Phase.OFFERED and game.view.has_own_places:
        return _("No opponent yet")
    if game.view.phase is Phase.OFFERED:
        return _("Your answer") if game.is_their_turn else _("Challenge sent")
    if game.view.is_ahead and game.view.side_to_fire == game.view.side:
        return _("You can fire ahead")
    return _("Your turn") if game.is_their_turn else _("Their turn")


def sign_out_offer(user_id: int) -> Offer:
    return Offer("sign-out", _("Sign out everywhere"), {"member": user_id})


def signed_out() -> Phrase:
    return phrase("You are signed out of the touch board on every device.")
