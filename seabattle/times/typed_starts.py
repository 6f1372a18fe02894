"""Reading and describing when something starts: after a delay, at a time, or at a moment.

A text can have several *readings*: 20h is a time of day or a delay. All are kept, so that the
member can be asked which one they meant.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from babel.dates import format_timedelta

from seabattle.engine.typed import fold
from seabattle.language import _, current_locale, day_name, either, phrase, plural_phrase
from seabattle.times.days import ONE_DAY
from seabattle.times.local_time import date_in, to_utc, tzinfo_of, zone_label
from seabattle.times.typed_dates import possible_days
from seabattle.times.typed_delays import IN, read_delay
from seabattle.times.typed_moments import read_moment
from seabattle.times.typed_times import MINUTES_A_DAY, BadTime, possible_times

LONGEST_DELAY = timedelta(days=7)

_MAX_START_TEXT = 100  # The most that Discord allows in the name of a suggestion.
_EARLIEST_USUAL_HOUR = 7
"""Few events start before this hour, so 2h is more likely a delay, and 20h a time of day."""

_EVENING = re.compile(
    r"\b(?:tonight|(?:this )?evening|night|abend|nacht|(?:ce )?soir|(?:esta|por la) noche"
    r"|(?:a|esta) noite|вечером)$"
)


class UnclearStart(BadTime):
    """The text could mean several starts. `readings` lists them, likeliest first."""

    def __init__(self, readings: list[datetime], now: datetime, zone: str | None) -> None:
        starts = either([describe_start(at, now, zone) for at in readings])
        super().__init__(phrase("That could be {starts}. Which do you mean?", starts=starts))
        self.readings = readings


def parse_start(text: str, now: datetime, zone: str | None) -> datetime:
    """Read a start as `read_start` does, but raise `UnclearStart` if it has several readings."""
    readings = read_start(text, now, zone)
    if len(readings) > 1:
        raise UnclearStart(readings, now, zone)
    return readings[0]


def read_start(text: str, now: datetime, zone: str | None) -> list[datetime]:
    """List every start that the text could mean, in UTC and likeliest first.

    All are after `now` and within `LONGEST_DELAY` of it. Raises `BadTime` if there is none.

    >>> now = datetime(2026, 3, 2, 18, tzinfo=UTC)
    >>> for text in ("in 90 minutes", "demain à 20h30", "20h"):
    ...     print([f"{at:%a %H:%M}" for at in read_start(text, now, "UTC")])
    ['Mon 19:30']
    ['Tue 20:30']
    ['Mon 20:00', 'Tue 14:00']
    """
    now = now.astimezone(UTC)
    readings = _readings(text, now, zone) if len(text) <= _MAX_START_TEXT else []
    if allowed := [at for at in dict.fromkeys(readings) if now < at <= now + LONGEST_DELAY]:
        return allowed
    if not readings:
        raise BadTime(
            phrase(
                "I can't tell when that is. Write a time, such as 20:30 or tomorrow 8 PM, with no "
                "time zone, or a delay, such as 30m or in 2 hours."
            )
        )
    if max(readings) < now:
        raise BadTime(
            phrase("That time has passed in {zone}. Pick a later one.", zone=zone_label(zone))
        )
    raise BadTime(
        plural_phrase(
            "Pick a start from one minute to {count} day from now.",
            "Pick a start from one minute to {count} days from now.",
            LONGEST_DELAY.days,
        )
    )


def describe_start(at: datetime, now: datetime, zone: str | None) -> str:
    """Describe a start in the reader's language, in at most 100 characters.

    >>> now = datetime(2026, 3, 2, 18, tzinfo=UTC)
    >>> describe_start(now + timedelta(hours=2), now, "UTC")
    'today 20:00 (in 2 hours)'
    """
    local, today = at.astimezone(tzinfo_of(zone)), date_in(zone, now)
    # Translators: each comes before a time, as in "today 20:00 (in 2 hours)".
    near_days = {today: _("today"), today + ONE_DAY: _("tomorrow")}
    # With this threshold, 90 minutes is not rounded to 2 hours.
    wait = format_timedelta(at - now, "minute", 2, add_direction=True, locale=current_locale())
    return f"{near_days.get(local.date()) or day_name(local.date())} {local:%H:%M} ({wait})"


def start_text(at: datetime) -> str:
    """Write a start so that `read_start` reads exactly that moment, in any language and zone.

    >>> start_text(datetime(2026, 3, 2, 18, 30, tzinfo=UTC))
    '20260302T183000Z'
    """
    return f"{at.astimezone(UTC):%Y%m%dT%H%M%S.%f}".removesuffix(".000000") + "Z"


def _readings(text: str, now: datetime, zone: str | None) -> list[datetime]:
    """List what the text could mean, likeliest first, whether or not it is in range."""
    if moment := read_moment(text):
        return [moment]
    text = re.sub("(?<=^[0-9]{4}-[0-9]{2}-[0-9]{2})T(?=[0-9])", " ", text)  # ISO, with no offset.
    # Once a command is edited, Discord sends a suggestion's name, which ends "(in 2 hours)".
    text = re.sub(rf" \((?:{IN}) [0-9].*\)$", "", " ".join(fold(text).split()))
    if possible_days(text, date_in(zone, now), ahead=True):
        raise BadTime(
            phrase(
                "That looks like a day with no time. Add a time after it, such as 20:30. "
                "If you meant a time, write it with a colon."
            )
        )
    times = _time_of_day_readings(text, now, zone)
    times.sort(key=lambda at: at.astimezone(tzinfo_of(zone)).hour in range(1, _EARLIEST_USUAL_HOUR))
    # These are the bare numbers that people would type both as an hour and as minutes.
    delay = read_delay(f"{text} min" if text in ("5", "10", "15", "20") else text)
    if delay is None:
        return times
    if delay < timedelta(minutes=1):
        return times or [now]  # Which is out of range.
    is_short = delay < timedelta(hours=_EARLIEST_USUAL_HOUR) and not text.isdigit()
    # Nobody means a time of day by 120m or "12 hours", nor in English by 2h.
    if re.search("^[0-9]{3}|hour", text) or (is_short and current_locale() == "en"):
        return [now + delay]
    return [now + delay, *times] if is_short else [*times, now + delay]


def _time_of_day_readings(text: str, now: datetime, zone: str | None) -> list[datetime]:
    """Read a time of day, with any day before or after it. With no day, it is the next one."""
    today, words = date_in(zone, now), text.split()
    with suppress(BadTime):
        return sorted(
            _next_occurrence(minute % MINUTES_A_DAY, now, zone) for minute in possible_times(text)
        )
    for size in range(1, len(words)):
        for day, time in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            with suppress(BadTime):
                if found := _on_day(" ".join(day), " ".join(time).rstrip(","), today, zone):
                    return found
    return []


def _next_occurrence(minute: int, now: datetime, zone: str | None) -> datetime:
    """Find the first moment after `now` at which the zone's clocks show that time of day."""
    at = to_utc(date_in(zone, now), minute, zone)
    return at if at > now else to_utc(date_in(zone, now) + ONE_DAY, minute, zone)


def _on_day(day_text: str, time_text: str, today: date, zone: str | None) -> list[datetime]:
    """Read a day and a time. An evening, as in "tonight", allows only 16:00 to 4:00."""
    minutes = possible_times(time_text)
    day_text, is_evening = _EVENING.subn("", day_text.rstrip(","))
    if is_evening:
        minutes = [one for one in minutes if not 4 * 60 <= one < 16 * 60]
        minutes = [one + MINUTES_A_DAY for one in minutes if one < 4 * 60] + minutes
    return [
        to_utc(day + minute // MINUTES_A_DAY * ONE_DAY, minute % MINUTES_A_DAY, zone)
        for day in possible_days(day_text or "today", today, ahead=True)
        for minute in minutes
    ]
