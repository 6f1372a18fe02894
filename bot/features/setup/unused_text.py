"""A typed fleet that could not be used, kept for the player to correct.

It is quoted on their private panel and read back from there, so it outlives a restart and is
stored nowhere.
"""

import re

from seabattle.engine import MAX_FLEET_TEXT
from seabattle.language import _

_QUOTED = re.compile(r"^```\n([^`]+)\n```$", re.MULTILINE)


def quote_unused(typed: str) -> str | None:
    # A backtick could end the code block. In a fleet, an apostrophe reads the same.
    text = typed[:MAX_FLEET_TEXT].replace("`", "'").strip()
    if not text:
        return None
    return f"{_('Your text is kept. Tap **Type** again to correct it.')}\n```\n{text}\n```"


def unused_in(panel_text: str) -> str | None:
    found = _QUOTED.search(panel_text)
    return found[1] if found else None
