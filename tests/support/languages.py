"""Made-up languages, which show what has been through gettext and how long it can get."""

import re
from gettext import NullTranslations
from string import ascii_letters

from seabattle import locales
from seabattle.language import Language

_KEPT = re.compile(r"(\{\w+\}|`[^`]*`)")
CYRILLIC, GREEK = "абцдефгхийклмнопщрстувшжыз", "αβψδεφγηιξκλμνοπθρστυωςχύζ"


class Bracketing(NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, meaning, message):
        return message if meaning == "date pattern" else self.gettext(message)


class Respelling(Bracketing):
    """English in another alphabet, so any Latin word that is left was never marked."""

    def __init__(self, alphabet):
        super().__init__()
        self.letters = str.maketrans(ascii_letters, alphabet + alphabet.upper())

    def gettext(self, message):
        parts = _KEPT.split(message)
        parts[::2] = [part.translate(self.letters) for part in parts[::2]]
        return "".join(parts)


class Longest(NullTranslations):
    """Each text in whichever real language has it longest."""

    def __init__(self):
        super().__init__()
        self.real = [locales.find_language(code).catalogue for code in locales.available()]

    def gettext(self, message):
        return max((one.gettext(message) for one in self.real), key=len)

    def ngettext(self, singular, plural, count):
        return max((one.ngettext(singular, plural, count) for one in self.real), key=len)

    def pgettext(self, meaning, message):
        return max((one.pgettext(meaning, message) for one in self.real), key=len)


def offer_only(monkeypatch, **catalogues):
    """Put made-up languages in place of the real ones, by code."""
    made_up = {code: Language(code, one) for code, one in catalogues.items()}
    monkeypatch.setattr(locales, "available", lambda: ["en", *made_up])
    monkeypatch.setattr(locales, "_load", made_up.get)
    locales.find_language.cache_clear()
