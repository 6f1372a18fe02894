"""Normalise typed or pasted text, as the first step in reading it."""

import re
import unicodedata

# Characters that show nothing, but that Unicode does not class as formatting: emoji style
# selectors, the frame of a keycap digit, and the grapheme joiner.
_INVISIBLE = re.compile("[\ufe00-\ufe0f\u20e3\u034f]")
_PLAIN = {
    **dict.fromkeys("\r\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\u115f\u1160\u3164\uffa0\u2800", " "),  # Blank Hangul and Braille.
    **dict.fromkeys("−⁃➖ー", "-"),
    **dict.fromkeys("‘’‚ʼ´", "'"),
    **dict.fromkeys("“”„«»", '"'),
    "➕": "+",
    "。": ".",
    "、": ",",
}


def tidy(text: str) -> str:
    r"""The text with plain letters, digits, spaces and dashes, and nothing invisible.

    Line breaks are kept, and so are raised digits and fractions: A² is not A2.

    >>> tidy(" Ｂ４\u200b \u00a0– A² ")
    'B4 - A²'
    """
    plain = unicodedata.normalize("NFC", "".join(map(_plain, text)))
    return re.sub(" +", " ", plain).strip()


def fold(text: str) -> str:
    """Return the text as `tidy` does, without capitals or accents, for comparing words.

    >>> fold("São Paulo")
    'sao paulo'
    """
    letters = unicodedata.normalize("NFD", tidy(text).casefold())
    return "".join(char for char in letters if not unicodedata.combining(char))


def _plain(char: str) -> str:
    if " " <= char <= "~" or char == "\n":
        return char
    if char in _PLAIN:
        return _PLAIN[char]
    if char.isspace():
        return " "
    category = unicodedata.category(char)
    if category == "Cf" or _INVISIBLE.match(char):
        return ""
    if category == "Pd":
        return "-"
    return char if category == "No" else unicodedata.normalize("NFKC", char)
