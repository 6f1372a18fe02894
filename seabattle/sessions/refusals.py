"""Refusals that sessions add to the engine's. Their texts are written for the player."""

from seabattle.engine import Refusal
from seabattle.sessions.model import Match


class NoGame(Refusal):
    """There is no game to act on."""


class NotYours(Refusal):
    """The member has no part in this game, or not this part."""


class NotNow(Refusal):
    """The game is at another stage."""


class LimitReached(Refusal):
    """The member has too much going on."""


class Outdated(Refusal):
    def __init__(self) -> None:
        super().__init__("The game moved on at that very moment. Check the board and try again.")


class AlreadyPlaying(Refusal):
    """The member has a game in this channel, which they may choose to resign."""

    def __init__(self, running: Match) -> None:
        super().__init__(
            "You already have a game in this channel. Finish it, use `/seabattle resign`, "
            "or play in another channel or a thread."
        )
        self.running = running
