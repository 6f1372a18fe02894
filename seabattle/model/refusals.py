"""Refusals beyond the engine's. Their texts are written for the player."""

from enum import Enum, auto

from seabattle.engine import GameOver, Refusal
from seabattle.language import Phrase, phrase
from seabattle.model.match import Match
from seabattle.model.places import Place


class NextStep(Enum):
    """What a refused member could do instead. Each front end words it with its own commands."""

    NEW_GAME = auto()
    CHALLENGE = auto()
    DAILY = auto()
    PASS_AND_PLAY = auto()
    BOARD = auto()
    FLEET = auto()
    RESIGN = auto()
    STATS = auto()
    TRAIN = auto()
    HUNT = auto()


class GuidedRefusal(Refusal):
    """A refusal that may point to a next step."""

    def __init__(self, *text: Phrase | str, next_step: NextStep | None = None) -> None:
        super().__init__(*text)
        self.next_step = next_step


class NoGame(GuidedRefusal):
    """There is no game to act on."""


class NotYours(GuidedRefusal):
    """The member has no part in this game, or not this part."""


class NotNow(GuidedRefusal):
    """The game is at another stage."""


class LimitReached(GuidedRefusal):
    """The member is at a limit, such as on open games or on taps a minute."""


class Busy(LimitReached):
    """Too much of this kind of work is waiting already."""


class MatchOver(GuidedRefusal, GameOver):
    """The game has ended."""


class SomeoneElses(NotYours):
    def __init__(self) -> None:
        super().__init__(phrase("This is someone else's game."), next_step=NextStep.NEW_GAME)


class WrongPlace(NotYours):
    def __init__(self, place: Place) -> None:
        super().__init__(phrase("That game is being played in another channel, not here."))
        self.place = place
        """Where it is being played."""


class Outdated(Refusal):
    """The game is no longer as it was when the action was chosen."""

    def __init__(self) -> None:
        super().__init__(
            phrase("The game moved on at that very moment. Check the board and try again.")
        )


class OutdatedDraft(Outdated):
    """The fleet has been changed since the setup panel was drawn."""


class AlreadyPlaying(GuidedRefusal):
    """The member has a game in this channel, which they may choose to give up."""

    def __init__(self, running: Match) -> None:
        text = phrase(
            "You already have a game in this channel. "
            "Finish it, or play in another channel or a thread."
        )
        super().__init__(text, next_step=NextStep.RESIGN)
        self.running = running.listing
