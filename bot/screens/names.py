"""Members' names, which must stay text wherever they are shown."""

import re
import unicodedata

from seabattle.language import _

MAX_NAME = 32

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:]|^[-+]|(?<=[0-9])\.(?= )")
# Discord makes an invite of `discord.gg/name` however it is escaped, so the address is broken.
_LINK_OR_MENTION = re.compile(r"@|(?<=\w)\.(?=[^\W\d]{2})")
_ZERO_WIDTH_SPACE = "\u200b"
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
    """The name, or a stand-in for one that would show as nothing."""
    draws = (char not in _BLANKS and unicodedata.category(char)[0] not in "CMZ" for char in name)
    return name if any(draws) else _("Player")


def plain(name: str) -> str:
    """Escape a name so it shows as typed: no markdown, link, mention or reordering of its row."""
    text = _MARKUP.sub(r"\\\g<0>", visible(name))
    text = _LINK_OR_MENTION.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", text)
    if not name.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name):
        return f"\u2068{text}\u2069"
    return text
