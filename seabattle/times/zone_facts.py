"""What tzdata knows of each time zone: its country, its clock and how well known it is."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files

import tzdata  # type: ignore[import-untyped]
from babel.core import get_global

from seabattle.times.local_time import clock_of, offset_at

WELL_KNOWN = (
    "UTC America/New_York America/Chicago America/Denver America/Los_Angeles America/Sao_Paulo "
    "Europe/London Europe/Berlin Europe/Moscow Africa/Lagos Asia/Kolkata Asia/Singapore "
    "Asia/Tokyo Australia/Sydney"
)

# Clocks are compared week by week, in the first year that all of tzdata's newest rules cover.
_JANUARY = datetime(int(tzdata.IANA_VERSION[:4]) + 1, 1, 15, tzinfo=UTC)
_WEEKS = [_JANUARY + timedelta(weeks=week) for week in range(52)]


@cache
def tzdata_names() -> dict[str, str]:
    """By their lower-case spelling, with spaces for underscores."""
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return {name.lower().replace("_", " "): name for name in sorted(names) if name != "Factory"}


@cache
def countries() -> dict[str, str]:
    """The code of each zone's country. Old names and fixed offsets are not in it."""
    return {row[2]: row[0] for row in table("zone.tab")}


def one_per_clock(zones: Iterable[str]) -> list[str]:
    """The first of each set of zones that show the same time all year."""
    zones = list(dict.fromkeys(zones))
    if len(zones) == 1:
        return zones
    first: dict[tuple[timedelta, ...], str] = {}
    for zone in zones:
        first.setdefault(_offsets(zone), zone)
    return list(first.values())


def has_summer_time(zone: str) -> bool:
    return len(set(_offsets(zone))) > 1


def abbreviations(zone: str) -> list[str]:
    """Those for January and July. Many zones have only numbers, which are left out."""
    names = (at.astimezone(clock_of(zone)).tzname() or "" for at in _WEEKS[::26])
    return [name for name in names if name.isalpha()]


@cache
def zones_in(country: str) -> list[str]:
    return sorted((zone for zone, code in countries().items() if code == country), key=fame)


@cache
def fame(zone: str) -> tuple[bool, bool, bool, int]:
    """Sorts the best-known zones first: those that tzdata or Windows picks to stand for a clock."""
    listed = [*countries(), zone]
    return (
        zone not in WELL_KNOWN.split(),
        zone not in _largest(),
        zone not in _in_windows(),
        listed.index(zone),
    )


def current_name(zone: str) -> str:
    """Babel knows some zones by an old name, such as Asia/Calcutta."""
    return zone if zone in countries() else str(get_global("zone_aliases").get(zone, zone))


def table(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath("zoneinfo", name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _largest() -> set[str]:
    return {row[2] for row in table("zonenow.tab")}


@cache
def _in_windows() -> set[str]:
    return set(map(current_name, get_global("windows_zone_mapping").values()))


@cache
def _offsets(zone: str) -> tuple[timedelta, ...]:
    return tuple(offset_at(zone, at) for at in _WEEKS)
