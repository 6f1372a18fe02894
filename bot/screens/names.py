"""Members' names, which must stay text wherever they are shown."""

import re
import unicodedata

from ..words.names import visible

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:]|^[-+]|(?<=[0-9])\.(?= )")
# Discord makes an invite of `discord.gg/name` however it is escaped, so the address is broken.
_LINK_OR_MENTION = re.compile(r"@|(?<=\w)\.(?=[^\W\d]{2})")
_ZERO_WIDTH_SPACE = "\u200b"


def escape_name(name: str) -> str:
    """Escape a name so it shows as typed: no markdown, link, mention or reordering of its row."""
    text = _MARKUP.sub(r"\\\g<0>", visible(name))
    text = _LINK_OR_MENTION.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", text)
    if not name.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name):
        return f"\u2068{text}\u2069"
    return text
