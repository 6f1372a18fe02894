"""Reading delays, such as "1h30" or "in half an hour", in any of the bot's languages.

The patterns are for folded text, which has no capitals and no accents.
"""

import re
from datetime import timedelta
from functools import cache

from seabattle.times.calendar_words import unit_words

IN = "in|en|dentro de|dans|em|daqui a|daqui|через"
"""The words that come before a delay."""

_UNITS = {"weeks": (), "days": (), "hours": ("hrs", "hs"), "minutes": ("mins", "mn", "м")}
"""Each unit, with the spellings that Babel lacks."""
# Each of these is rewritten in turn, to leave only numbers and units.
_IN_DIGITS = {
    r"^(?:(?:a )?quarter of an |(?:einer? )?viertel|un cuarto de |un quart d'|четверть )": "0.25 ",
    r"^(?:half an? |(?:einer? )?halben? |media |(?:une )?demi[ -]|meia |пол ?(?=часа))": "0.5 ",
    r"^(?:anderthalb|eineinhalb|полтора) ": "1.5 ",
    r"^(?:an?|one|eine[mr]?|un[ae]?|uma?) ": "1 ",
    r"(?:and a half|y media|et demie?|e meia)$": "30",
    r"^([0-9]+)(?::|[.,](?=15|30|45))([0-9]{2}) ?(?:h[a-z]*|std|ч)\.?$": r"\1h\2",  # 1:30 h
}
_ONLY_A_TIME_OF_DAY = re.compile(
    r"(?:0[0-9]|1[3-9]|2[0-3]) ?h ?[0-9]{2}|0[0-9] ?h|[0-9]{4} ?h[a-z]*"
)
"""Such as 20h30, 08h and 2000 hours."""


def read_delay(text: str) -> timedelta | None:
    """Read folded text as a delay, or return None if it is not one.

    >>> {str(read_delay(text)) for text in ("1h30", "1,5 std", "in an hour and a half")}
    {'1:30:00'}
    """
    text, says_in = re.subn(rf"^(?:(?:{IN}) |\+ ?)", "", text)
    for words, digits in _IN_DIGITS.items():
        text = re.sub(words, digits, text)
    if says_in and text[:1].isalpha():
        text = f"1 {text}"  # Russian says "in hour".
    found = _pattern().fullmatch(text)
    if not text or not found or (not says_in and _ONLY_A_TIME_OF_DAY.fullmatch(text)):
        return None
    return timedelta(**{unit: float((found[unit] or "0").replace(",", ".")) for unit in _UNITS})


@cache
def _pattern() -> re.Pattern[str]:
    """Match a number of each unit, largest first. Any of them may be left out."""
    pattern = ""
    for unit, spellings in _UNITS.items():
        words = "|".join([*unit_words(unit), *spellings])
        if unit == "minutes":
            words += "|(?(hours)|(?!))"  # After hours, as in 1h30, minutes need no word.
        number = rf"(?P<{unit}>[0-9]{{1,5}}(?:[.,][0-9]+)?)"
        pattern += rf"(?:{number} ?(?:{words})\.?,? ?(?:(?:and|und|et|y|e|и) )?)?"
    return re.compile(pattern)
