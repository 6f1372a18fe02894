"""Times of day and time zones as people type them, and what they mean on a date."""

import re
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from seabattle.engine import Refusal
from seabattle.language import phrase

MAX_TIME_TEXT = 20
MAX_ZONE_TEXT = 64
DEFAULT_ZONE = "UTC"

_TIME = re.compile(
    r"(?P<hour>[0-9]{1,2})\s*(?:[:.h]?\s*(?P<minute>[0-9]{2}))?\s*(?:h|(?P<half>[ap])\.?\s?m?\.?)?"
)
_NAMED_TIMES = {"noon": "12:00", "midday": "12:00", "midnight": "0:00"}
_OFFSET = re.compile(r"(?:utc|gmt)\s*([+-])\s*0?([1-9][0-9]?)(?::00)?")
_WELL_KNOWN = (
    "UTC America/New_York America/Chicago America/Denver America/Los_Angeles America/Sao_Paulo "
    "Europe/London Europe/Berlin Europe/Moscow Africa/Lagos Asia/Kolkata Asia/Singapore "
    "Asia/Tokyo Australia/Sydney"
)


class BadTime(Refusal):
    """The text is not a time of day."""


class UnknownZone(Refusal):
    """The text names no one time zone."""


def parse_time(text: str) -> int:
    """Minutes after midnight.

    >>> [parse_time(text) for text in ("9:00", "09.00", "9am", "9:30 PM", "21h")]
    [540, 540, 540, 1290, 1260]
    """
    text = text.strip().lower()
    match = _TIME.fullmatch(_NAMED_TIMES.get(text, text)) if len(text) <= MAX_TIME_TEXT else None
    if match is None:
        raise BadTime(phrase("That is not a time of day. Write it as 9:00, 9:30 PM or 21h."))
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    if match["half"]:
        if not 1 <= hour <= 12:
            raise BadTime(
                phrase("With AM or PM, hours run from 1 to 12. Write it as 9:30 PM or 21:30.")
            )
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    if hour > 23 or minute > 59:
        raise BadTime(
            phrase(
                "There is no {time} in a day. Pick a time from 0:00 to 23:59.",
                time=f"{hour}:{minute:02}",
            )
        )
    return hour * 60 + minute


def parse_zone(text: str) -> str:
    """A zone's proper name, from that name or its city, in any case.

    >>> [parse_zone(text) for text in ("europe/berlin", "new york", "UTC+2")]
    ['Europe/Berlin', 'America/New_York', 'Etc/GMT-2']
    """
    wanted = _plain(text[:MAX_ZONE_TEXT])
    if offset := _OFFSET.fullmatch(wanted):
        # The zone database writes these with the sign reversed.
        wanted = f"etc/gmt{'-' if offset[1] == '+' else '+'}{offset[2]}"
    if wanted in _zones():
        return _zones()[wanted]
    cities = [name for plain, name in _zones().items() if plain.endswith(f"/{wanted}")]
    # Many cities are listed twice, under an old name and a new one.
    seasons = [datetime(2026, month, 15, tzinfo=UTC) for month in (1, 7)]
    offsets = {
        tuple(at.astimezone(ZoneInfo(name)).utcoffset() for at in seasons) for name in cities
    }
    if len(offsets) == 1:
        return cities[0]
    if cities:
        raise UnknownZone(
            phrase("That could be any of {zones}. Pick one from the list.", zones=", ".join(cities))
        )
    raise UnknownZone(
        phrase(
            "I don't know that time zone. Type a big city near you, such as Berlin or New York, "
            "and pick from the list."
        )
    )


def suggest_zones(text: str) -> list[str]:
    """Zones that contain the text, those whose city starts with it first."""
    wanted = _plain(text[:MAX_ZONE_TEXT])
    if not wanted:
        return _WELL_KNOWN.split()
    found = [plain for plain in _zones() if wanted in plain]
    found.sort(key=lambda plain: not plain.rpartition("/")[2].startswith(wanted))
    return [_zones()[plain] for plain in found]


def date_in(zone: str | None, now: datetime) -> date:
    return now.astimezone(ZoneInfo(zone or DEFAULT_ZONE)).date()


def end_of(day: date, zone: str | None) -> datetime:
    return _instant(day + timedelta(days=1), time(), zone)


def moment(day: date, minute: int, zone: str | None) -> datetime:
    """When a time of day comes on a date: exactly once, and always within that date.

    A time that the clocks skip comes that much later, and a repeated one at its first pass.
    """
    at = _instant(day, time(*divmod(minute, 60)), zone)
    return min(at, end_of(day, zone) - timedelta(minutes=1))


def _instant(day: date, at: time, zone: str | None) -> datetime:
    return datetime.combine(day, at, ZoneInfo(zone or DEFAULT_ZONE)).astimezone(UTC)


def _plain(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())


@cache
def _zones() -> dict[str, str]:
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return {_plain(name): name for name in sorted(names) if name != "Factory"}
