"""Reading times of day as people type them, in any of the bot's languages.

These languages' words for times do not clash, so all are read whatever the reader's language.
The patterns are for folded text, which has no capitals and no accents.
"""

import re

from seabattle.engine import Refusal
from seabattle.engine.typed import fold
from seabattle.language import current_locale, phrase

MAX_TIME_TEXT = 40
MINUTES_A_DAY = 24 * 60

_AT = r"at|um|a las?|al|ao|as?|в"
_HOURS = r"h|hr?s?|hours?|o'? ?clock|uhr|heures?|horas?|ч|час|часа|часов"
_MINUTES = r"m|mi?n|mins|minutes?|minuten|minutos?|м|мин|минут[аы]?"
_NOON = r"noon|midday|mittags?|(?:del )?medio ?dia|midi|(?:do )?meio[ -]?dia|полдень"
_MIDNIGHT = r"midnight|mitternacht|(?:de la )?media ?noche|minuit|(?:da )?meia[ -]?noite|полночь"

# Words before or after the hour, and the minutes that they add to it.
_BEFORE_HOUR = {
    "half past": 30,
    "(?:a )?quarter past|viertel nach": 15,
    "(?:a )?quarter to|viertel vor": -15,
    "halb": -30,
}
_AFTER_HOUR = {
    "y media|et demie?|e meia": 30,
    "y cuarto|et quart": 15,
    "menos cuarto|moins (?:le )?quart": -15,
}
# Each part of the day, and its hours. Those after midnight count on: 25 is 1 AM.
_PARTS_OF_DAY = {
    "(?:in the )?morning|morgens|vormittags|fruh|de la manana|du matin|da manha|утра": range(12),
    "(?:in the )?afternoon|nachmittags|de la tarde|de l'apres[ -]?midi|da tarde|дня": range(11, 22),
    "(?:in the )?evening|abends|du soir|вечера": range(16, 25),
    "(?:at )?night|nachts|de la noche|de la nuit|da noite|ночи": range(18, 30),
    "de la madrugada|da madrugada": range(24, 31),
    _NOON: range(12, 15),
    _MIDNIGHT: range(24, 25),
}

_TIME = re.compile(
    rf"""(?:(?P<before>{"|".join(_BEFORE_HOUR)}) )?(?P<hour>[0-9]{{1,2}}) ?"""
    rf"(?:(?:[:.,-]|(?:{_HOURS})\.?|(?:horas )?[ye])? ?(?P<minute>[0-9]{{2}})"
    rf"(?:[:.](?P<second>[0-9]{{2}}))? ?(?:{_MINUTES})?)? ?(?:{_HOURS})?\.? ?"
    rf"""(?P<after>{"|".join(_AFTER_HOUR)})? ?"""
    rf"""(?:(?P<half>[ap])\.? ?m?|(?P<part>{"|".join(_PARTS_OF_DAY)}))?[.!]?"""
)


class BadTime(Refusal):
    """The text does not name a time that can be used."""


def parse_time(text: str) -> int:
    """Read a time of day, as minutes after midnight. Unless it says otherwise, 9:00 is 9 AM.

    >>> [parse_time(text) for text in ("9:00", "09.00", "9am", "9:30 PM", "21h", "8 Uhr abends")]
    [540, 540, 540, 1290, 1260, 1200]
    """
    return possible_times(text)[0] % MINUTES_A_DAY


def possible_times(text: str) -> list[int]:
    """List the times that the text could mean on a given day, as minutes after that day begins.

    The most literal comes first. "At 8" could be morning or evening, and a day's midnight
    could be at either end of it. Raises `BadTime` if the text is not a time of day.

    >>> [possible_times(text) for text in ("08:00", "at 8", "midnight")]
    [[480], [480, 1200], [1440, 0]]
    """
    match = _TIME.fullmatch(_with_hour_first(text)) if len(text.strip()) <= MAX_TIME_TEXT else None
    if match is None or sum(bool(match[name]) for name in ("before", "minute", "after")) > 1:
        raise BadTime(
            phrase(
                "That is not a time of day. Write it as 9:00, 9:30 PM or 21h, with no time zone."
            )
        )
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    if match["half"]:
        if not 1 <= hour <= 12:
            raise BadTime(
                phrase("With AM or PM, hours run from 1 to 12. Write it as 9:30 PM or 21:30.")
            )
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    elif match["part"]:
        hour = _hour_in(match["part"], hour)
    if (hour > 23 and not match["part"]) or minute > 59:
        raise BadTime(
            phrase(
                "There is no {time} in a day. Pick a time from 0:00 to 23:59.",
                time=f"{int(match['hour'])}:{minute:02}",
            )
        )
    if int(match["second"] or 0):
        raise BadTime(phrase("Times go by whole minutes. Leave out the seconds, as in 21:30."))
    for words, minutes in (_BEFORE_HOUR | _AFTER_HOUR).items():
        if re.fullmatch(words, match["before"] or match["after"] or ""):
            minute = minutes
    literal = hour * 60 + minute
    if literal >= MINUTES_A_DAY:
        return [literal, literal - MINUTES_A_DAY]
    return [literal, literal + 12 * 60] if _could_be_pm(match) else [literal]


def _could_be_pm(match: re.Match[str]) -> bool:
    """Whether a time could be on the 12-hour clock, with its PM left out."""
    if match["half"] or match["part"] or not re.fullmatch("[1-9]|1[01]", match["hour"]):
        return False
    if re.search(r"[0-9] ?h(?![a-z])", match[0]):  # 8h and 8h30 belong to the 24-hour clock.
        return False
    # So does 8:30, except in English and in Latin American Spanish.
    return not match["minute"] or current_locale() in ("en", "es")


def _with_hour_first(text: str) -> str:
    """Fold the text, drop a leading "at", and put 12 before a bare "noon" or "midnight"."""
    text = re.sub(rf"^(?:{_AT}) (?!quarter)", "", " ".join(fold(text).split()))
    if named := re.fullmatch(rf"([^0-9]+ )??({_NOON}|{_MIDNIGHT})\b(.*?)[.!]?", text):
        return " ".join(f"{named[1] or ''} 12 {named[3]} {named[2]}".split())
    return text


def _hour_in(part: str, hour: int) -> int:
    """Convert an hour in a part of the day: 8 in the evening is 20, and 1 at night is 25."""
    hours = next(hours for words, hours in _PARTS_OF_DAY.items() if re.fullmatch(words, part))
    for meant in (hour, hour + 24, *([hour + 12] if 1 <= hour <= 12 else [])):
        if meant in hours and hour <= 24:
            return meant
    raise BadTime(
        phrase("That hour does not fit that part of the day. Use the 24-hour clock, as in 21:30.")
    )
