"""Converting between UTC and the local time of a stored time zone, and labelling that zone.

A zone is stored by its tzdata name. An offset that has none is stored as `UTC+5:30`.
"""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

DEFAULT_ZONE = "UTC"

_OFFSET = re.compile(r"UTC([+-])([0-9]{1,2})(?::([0-9]{2}))?")
# Fixed offsets under misleading names. tzdata writes UTC+2 as Etc/GMT-2, and its EST and MST
# have no summer time, unlike the clocks that people mean by them.
_MISLEADING = re.compile(r"Etc/.*|GMT[+-]?0|EST|MST")


def tzinfo_of(zone: str | None) -> tzinfo:
    """Return the `tzinfo` for a stored zone or for its label. None means UTC."""
    if offset := _OFFSET.fullmatch(zone or ""):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    return ZoneInfo(zone or DEFAULT_ZONE)


def zone_label(stored: str | None) -> str:
    """Return the name to show for a stored zone. `parse_zone` reads it back as an equal zone.

    >>> [zone_label(zone) for zone in ("Europe/Berlin", "Etc/GMT-2", "UTC+5:30", "EST", None)]
    ['Europe/Berlin', 'UTC+2', 'UTC+5:30', 'UTC-5', 'UTC']
    """
    if stored and _MISLEADING.fullmatch(stored):
        any_date = datetime(2026, 1, 1, tzinfo=UTC)
        return offset_label(offset_at(stored, any_date))
    return stored or DEFAULT_ZONE


def offset_label(ahead: timedelta) -> str:
    """Write an offset from UTC, as in UTC+2 or UTC-3:30."""
    hours, minutes = divmod(abs(ahead) // timedelta(minutes=1), 60)
    sign = "-" if ahead < timedelta() else "+"
    return f"UTC{sign}{hours}:{minutes:02}".removesuffix(":00") if ahead else "UTC"


def offset_at(zone: str | None, now: datetime) -> timedelta:
    """Return how far the zone is ahead of UTC at that moment."""
    return now.astimezone(tzinfo_of(zone)).utcoffset() or timedelta()


def date_in(zone: str | None, now: datetime) -> date:
    return now.astimezone(tzinfo_of(zone)).date()


def end_of(day: date, zone: str | None) -> datetime:
    """Return the midnight that ends that date in the zone, in UTC."""
    return _in_utc(day + timedelta(days=1), time(), zone)


def to_utc(day: date, minute: int, zone: str | None) -> datetime:
    """Convert a local date and time, given as minutes after midnight, to UTC.

    If the clocks go forward over that time, it moves forward with them, but never into the next
    date. If they go back and show it twice, the first is taken.
    """
    at = _in_utc(day, time(*divmod(minute, 60)), zone)
    return min(at, end_of(day, zone) - timedelta(minutes=1))


def _in_utc(day: date, at: time, zone: str | None) -> datetime:
    return datetime.combine(day, at, tzinfo_of(zone)).astimezone(UTC)
