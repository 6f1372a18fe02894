"""What a screen offers to do next. Discord and the page each lay an offer out as a button.

An offer's verb is the name of a handler: an `@action` in Discord, and a `Command` on the page.
"""

from collections.abc import Iterable, Mapping
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from seabattle.language import phrase


class FrontEnd(Enum):
    DISCORD = auto()
    PAGE = auto()


class Tone(Enum):
    """How much an offer stands out."""

    PLAIN = auto()
    MAIN = auto()
    """The thing to do next."""
    STRONG = auto()
    DANGER = auto()


class Offer(NamedTuple):
    verb: str
    label: str
    arguments: Mapping[str, int | str | None] = {}
    """Such as `{"game": 7, "seen": 12}`. Each front end passes on those that it needs."""
    tone: Tone = Tone.PLAIN
    only_on: FrontEnd | None = None
    """The one front end that shows it, or None for both."""
    is_done: bool = False
    """True if it can be taken only once, and has been."""
    warning: str = ""
    """What to ask the member before acting on it."""

    def only(self, front_end: FrontEnd) -> "Offer":
        """Return this offer for one front end alone."""
        return self._replace(only_on=front_end)


class Entry(NamedTuple):
    """An offer in a list, with what is said about it."""

    offer: Offer
    about: str = ""
    state: str = ""
    """A few words on how it stands, such as "Your turn"."""
    is_due: bool = False
    """Whether it is waiting for the member, and so stands out."""
    icon: str = ""
    """The page's picture for it: a name in `static/sheets/icons.js`, or a level."""


class Question(NamedTuple):
    """A request to confirm giving up a game."""

    reason: str
    """Why it is asked, if the member did not bring it up."""
    text: str
    cost: str
    yes: Offer
    no: Offer


def shown_on(front_end: FrontEnd, offers: Iterable[Offer]) -> list[Offer]:
    return [offer for offer in offers if offer.only_on in (None, front_end)]


def page_offer(label: str, subject: str, tone: Tone = Tone.PLAIN) -> Offer:
    """The offer to open one of the page's own screens."""
    return Offer("open", label, {"subject": subject}, tone, FrontEnd.PAGE)


class Shortcut(StrEnum):
    """A command that a button can run. Posted buttons hold these values, so never rename one."""

    PLAY = "play"
    COMPUTER = "computer"
    GRID = "grid"
    SALVO = "salvo"
    DAILY = "daily"
    CHALLENGE = "challenge"
    HUNT = "hunt"
    RAID = "raid"
    ARENA = "arena"
    TOURNAMENT = "tournament"
    PASS_AND_PLAY = "pass-and-play"
    TRAIN = "train"
    GAMES = "games"
    STATS = "stats"
    SETTINGS = "settings"
    DATA = "data"
    HELP = "help"

    @property
    def label(self) -> str:
        return _LABELS[self].translated()

    def offer(self, tone: Tone = Tone.PLAIN) -> Offer:
        """The offer to run this command, or on the page, to open the screen of this name."""
        only_on = FrontEnd.DISCORD if self in _WITHOUT_A_SCREEN else None
        return Offer("open", self.label, {"subject": self.value}, tone, only_on)


_WITHOUT_A_SCREEN = {
    *(Shortcut.PLAY, Shortcut.GRID, Shortcut.SALVO, Shortcut.DAILY, Shortcut.PASS_AND_PLAY)
}
_LABELS = {
    Shortcut.PLAY: phrase("Play"),
    Shortcut.COMPUTER: phrase("Play the computer"),
    # Translators: a button that starts a game by the Grid rules.
    Shortcut.GRID: phrase("Quick game"),
    Shortcut.SALVO: phrase("Try Salvo"),
    Shortcut.DAILY: phrase("Play today"),
    Shortcut.CHALLENGE: phrase("Challenge anyone"),
    Shortcut.HUNT: phrase("New hunt"),
    Shortcut.RAID: phrase("New raid"),
    Shortcut.ARENA: phrase("New arena"),
    Shortcut.TOURNAMENT: phrase("New tournament"),
    Shortcut.PASS_AND_PLAY: phrase("Pass and play"),
    # Translators: a button that opens a practice position.
    Shortcut.TRAIN: phrase("Train"),
    Shortcut.GAMES: phrase("My games"),
    Shortcut.STATS: phrase("My stats"),
    Shortcut.SETTINGS: phrase("Settings"),
    Shortcut.DATA: phrase("My data"),
    Shortcut.HELP: phrase("Help"),
}
