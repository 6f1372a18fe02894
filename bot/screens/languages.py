"""The menu of languages, for a member and for a server."""

from seabattle import locales
from seabattle.language import _

from ..words.settings import AUTOMATIC
from .controls import Control, UnknownControl
from .screen import Menu


def language_menu(control: Control, chosen: str, automatic: str | None = None) -> Menu:
    """A menu of the languages. `automatic` labels an extra first entry, which chooses none."""
    options = {AUTOMATIC: automatic} if automatic else {}
    options |= {code: f"🌐 {locales.own_name(code)}" for code in locales.on_offer()}
    return Menu(_("Language"), control, options, chosen)


def language_from(value: str) -> str | None:
    if value not in (AUTOMATIC, *locales.on_offer()):
        raise UnknownControl
    return None if value == AUTOMATIC else value
