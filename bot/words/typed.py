"""Reading what a player types in place of a tap."""

from seabattle.engine import Rules, Square, parse_square, parse_squares
from seabattle.engine.typed import fold
from seabattle.language import current_language, pgettext

STATUS = "status"


def asks_for_status(text: str) -> bool:
    """True if the text is the word `status` or its start, in English or the reader's language."""
    text = fold(text)
    # A translation's first letter alone may be a column.
    is_translated = len(text) > 1 and fold(status_word()).startswith(text)
    return is_translated or (bool(text) and STATUS.startswith(text))


def status_word() -> str:
    # Translators: one word, typed in place of a square. The English one works too.
    return pgettext("typed instead of a square", "status")


def read_shots(text: str, rules: Rules) -> list[Square]:
    """Read a typed square, or in Salvo, several."""
    if rules.salvo:
        return parse_squares(text, rules.size, current_language().letters)
    return [read_square(text, rules)]


def read_square(text: str, rules: Rules) -> Square:
    """Read a typed square as the reader's columns are lettered."""
    return parse_square(text, rules.size, current_language().letters)
