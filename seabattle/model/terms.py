"""What kind of game is asked for."""

from enum import StrEnum
from typing import NamedTuple

from seabattle.engine import Level, Rules
from seabattle.language import _


class Pace(StrEnum):
    LIVE = "live"
    DAILY = "daily"

    @property
    def label(self) -> str:
        """Its name in the reader's language."""
        return _("live pace") if self is Pace.LIVE else _("daily pace")


class NewGame(NamedTuple):
    """A game that one member can start alone."""

    mode: str
    rules: Rules
    level: Level | None = None
    private: bool = False
    public: bool = False
    """Whether the member has asked outright for a public game. Only that opens up a private one."""


class Terms(NamedTuple):
    """What a challenge offers."""

    rules: Rules
    pace: Pace
    rated: bool
