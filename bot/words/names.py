"""Members' names, as they are stored and shown."""

import re
import unicodedata

from seabattle.language import _
from seabattle.model.seats import DELETED_NAME

MAX_NAME = 32


# Invisible, but part of a spelling: joiners, and the tags that make a black flag Scotland's.
_SPELLING = re.compile("[\u200c\u200d]|\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f")


# Hangul fillers and the empty Braille cell count as letters or symbols, and draw nothing.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"


def clean_name(name: str) -> str:
    """A display name fit to store: one line, with nothing that redirects the text round it."""
    name = " ".join(name.split())
    spelling = {at for found in _SPELLING.finditer(name) for at in range(*found.span())}
    kept = (
        char
        for at, char in enumerate(name)
        if at in spelling or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return visible("".join(kept).strip()[:MAX_NAME])


def visible(name: str) -> str:
    """The name, or a stand-in for a member who may not be named, or whose name shows as nothing."""
    if name == DELETED_NAME:
        return _("A former player")
    draws = (char not in _BLANKS and unicodedata.category(char)[0] not in "CMZ" for char in name)
    return name if any(draws) else _("Player")
