"""One error class for each way a move or a fleet can be wrong."""

from seabattle.language import Phrase


class Refusal(Exception):
    """Something a player asked for cannot be done, and nothing has changed.

    The text is written for that player: it names the cause and the way out. It never
    repeats raw input, so it is safe to show as it is. `str()` gives it in English.
    """

    def translated(self) -> str:
        """Return the text in the reader's language."""
        text = self.args[0] if self.args else ""
        return text.translated() if isinstance(text, Phrase) else str(self)


class UnknownRules(Refusal, ValueError):
    """There is no such rule set, its options cannot go together, or its ships do not fit."""


class MalformedSquare(Refusal):
    """The text is not a square at all."""


class OffBoard(Refusal):
    """The square lies outside this board."""


class AlreadyFired(Refusal):
    """The square has been fired at before."""


class WrongSalvo(Refusal):
    """A salvo names a square twice, or has too many or too few shots."""


class OutOfTurn(Refusal):
    """It is the other side's turn."""


class GameOver(Refusal):
    """The game has ended."""


class MalformedFleet(Refusal):
    """The text does not describe the ships that the rules ask for."""


class IllegalFleet(Refusal):
    """A ship is missing or off the board, or ships overlap or touch where they may not."""
