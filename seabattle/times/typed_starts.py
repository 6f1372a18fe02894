"""When something is to start, as people type it: a delay, or a time of day."""

import re
from datetime import datetime, timedelta

from seabattle.engine.typed import fold
from seabattle.language import phrase, plural_phrase
from seabattle.times import local_time
from seabattle.times.typed_times import MAX_TIME_TEXT, BadTime, parse_time

LONGEST_DELAY = timedelta(days=7)

_UNITS = {
    "days": r"d|days?|tag|tage|tagen|dias?|j|jours?|д|день|дня|дне[ий]",
    "hours": r"h|hrs?|hours?|std|stunden?|heures?|horas?|ч|час|часа|часов",
    "minutes": r"m|mins?|minutes?|minuten|minutos?|м|мин|минут[ауы]?",
}
_DELAY = re.compile(
    r"(?:(?:in|en|dans|em|через) |\+)?"
    + "".join(
        rf"(?:(?P<{unit}>[0-9]+(?:[.,][0-9]+)?) ?(?:{words})\.?,? ?(?:(?:and|und|et|y|e|и) )?)?"
        for unit, words in _UNITS.items()
    )
)


def parse_start(text: str, now: datetime, zone: str | None) -> datetime:
    """A time of day means its next coming. A number with a unit, even "21h", is a delay."""
    found = _DELAY.fullmatch(" ".join(fold(text).split())) if len(text) <= MAX_TIME_TEXT else None
    if found and any(found.groups()):
        return now + _delay(found)
    try:
        minute = parse_time(text)
    except BadTime:
        raise BadTime(
            phrase(
                "I can't tell when that is. Write a time of day, such as 20:30 or 8 PM, "
                "or a delay, such as 30m or 2h."
            )
        ) from None
    today = local_time.date_in(zone, now)
    at = local_time.moment(today, minute, zone)
    return at if at > now else local_time.moment(today + timedelta(days=1), minute, zone)


def _delay(found: re.Match[str]) -> timedelta:
    days, hours, minutes = (float((found[unit] or "0").replace(",", ".")) for unit in _UNITS)
    minutes += 60 * (hours + 24 * days)
    if not 1 <= minutes <= LONGEST_DELAY / timedelta(minutes=1):
        raise BadTime(
            plural_phrase(
                "Pick a delay from one minute to {count} day.",
                "Pick a delay from one minute to {count} days.",
                LONGEST_DELAY.days,
            )
        )
    return timedelta(minutes=minutes)
