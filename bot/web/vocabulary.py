"""The page's own labels and sentences, translated from the same catalogues as Discord's."""

from contextlib import AbstractContextManager
from functools import cache
from gettext import NullTranslations

from seabattle.language import Language, _, pgettext, speaking
from seabattle.locales import find_language

from ..words.typed import status_word


def vocabulary() -> dict[str, str]:
    """The page's words, by the names that its scripts use. It fills in the placeholders."""
    square = {"square": "{square}"}
    count = {"line": "{line}", "left": "{left}", "total": "{total}"}
    return {
        "seaBattle": _("Sea Battle"),
        # Translators: these say what is on a square, after its name, as in "E5, untried".
        "untried": pgettext("a square", "untried"),
        "miss": pgettext("a square", "miss"),
        "hit": pgettext("a square", "hit"),
        "sunk": pgettext("a square", "sunk"),
        "crossedOff": pgettext("a square", "crossed off"),
        "picked": pgettext("a square", "picked"),
        "marked": pgettext("a square", "marked as water"),
        "clash": _("too close to another ship"),
        "shotMissed": _("{square}: miss", **square),
        "shotHit": _("{square}: hit", **square),
        "shotSank": _("{square}: sank the {ship}", ship="{ship}", **square),
        "firedAt": _("{name} fired at {shots}.", name="{name}", shots="{shots}"),
        "youFiredAt": _("You fired at {shots}.", shots="{shots}"),
        "alreadyFired": _("You have already fired at {square}. Pick another square.", **square),
        "noShipThere": _("No ship can be at {square}, beside a wreck.", **square),
        "isWater": _("No ship can be at {square}.", **square),
        "isMarked": _("You marked {square} as water. Take the mark off to fire there.", **square),
        "markWater": _("Mark water"),
        "howToMark": _("Tap squares to mark them as water, or to take a mark off."),
        "rowCount": _("Row {line}: {left} of {total} left", **count),
        "columnCount": _("Column {line}: {left} of {total} left", **count),
        "shipSunk": _("{ship} SUNK!", ship="{ship}"),
        "salvoIsFull": _("That is the whole salvo. Tap a square that you picked to take it back."),
        "shipAt": _("{ship} at {squares}.", ship="{ship}", squares="{squares}"),
        "shipsOverlap": _("Ships overlap. Move one clear to start."),
        "shipsTouch": _("Ships may not touch, even at a corner. Move one clear."),
        "firing": _("Firing…"),
        "tapWater": _("Tap the water to move it there."),
        "ships": _("Ships"),
        "shuffle": _("Shuffle"),
        "startBattle": _("Start battle"),
        "fireSalvo": _("Fire salvo"),
        "typeSquare": _("Type a square, or status"),
        "status": status_word(),
        "typeFleet": _("Type your fleet"),
        "cancel": _("Cancel"),
        "copy": _("Copy the link"),
        "copyText": _("Copy the text"),
        "copied": _("Copied."),
        "close": _("Close"),
        "menu": _("Menu"),
        "more": _("More"),
        "sound": _("Sound"),
        "turnSoundOn": _("Turn sound on"),
        "vibration": _("Vibration"),
        "fullScreen": _("Full screen"),
        "clock": _("Clock"),
        "offline": _("Offline. Reconnecting…"),
        "tooManyPages": _("You have too many boards open, so this one has paused."),
        "notDone": _("The connection dropped, and your last move was not made. Make it again."),
        "maybeNotDone": _(
            "The connection dropped, so your last move may not have been made. "
            "Check, and make it again if need be."
        ),
        "reopen": _("The game has been updated. Close this Activity, and open it again."),
        "tryAgain": _("Try again"),
        "carryOn": _("Carry on"),
        "previous": _("Previous"),
        "next": _("Next"),
        "fullReview": _("Full review"),
        "stepThrough": _("Step through the shots, or tap one."),
        "highlights": _("Highlights"),
        "shots": _("Shots"),
        "keys": _("Keys"),
        "keysInBattle": _(
            "Arrows aim, and Enter or Space fires. H is a hint, N a new game and F full screen."
        ),
        "keysInSonar": _("In Sonar, M, a right click or a long press marks a square as water."),
        "keysInSetup": _(
            "In setup, a number lifts a ship and arrows move it. "
            "R turns it, S shuffles and B starts the battle."
        ),
        "signIn": _("Sign in"),
        "openBoard": _("Open board"),
        "howToSignIn": _("Tap **Open board** in Discord to sign in."),
        "code": _("Or type the code that comes with the link"),
        "activityFailed": _("Discord didn't sign you in. Use the link in the channel instead."),
    }


def without_markup(code: str | None) -> AbstractContextManager[None]:
    """Translate into a language during the block, dropping Discord's `**` from its messages.

    Values that fill placeholders, such as members' names, are left as they are.
    """
    return speaking(_plain(find_language(code)))


@cache
def _plain(language: Language) -> Language:
    catalogue = _Unmarked()
    catalogue.add_fallback(language.catalogue)
    return language._replace(catalogue=catalogue)


class _Unmarked(NullTranslations):
    def gettext(self, message: str) -> str:
        return super().gettext(message).replace("**", "")

    def ngettext(self, singular: str, plural: str, n: int) -> str:
        return super().ngettext(singular, plural, n).replace("**", "")
