"""A pseudo-language, which shows what has been through gettext."""

from gettext import NullTranslations


class Bracketing(NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, meaning, message):
        return message if meaning == "date pattern" else self.gettext(message)
