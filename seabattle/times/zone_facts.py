"""Facts about each time zone, from tzdata: its country, its offsets and how well known it is."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files

import tzdata  # type: ignore[import-untyped]
from babel.core import get_global

from seabattle.times.local_time import offset_at, tzinfo_of

WELL_KNOWN = (
    "UTC America/New_York America/Chicago America/Denver America/Los_Angeles America/Sao_Paulo "
    "Europe/London Europe/Berlin Europe/Moscow Africa/Lagos Asia/Kolkata Asia/Singapore "
    "Asia/Tokyo Australia/Sydney"
)

# Zones are compared by their offsets in each week of the year after tzdata's release, by which
# time all of its newest rules apply.
_JANUARY = datetime(int(tzdata.IANA_VERSION[:4]) + 1, 1, 15, tzinfo=UTC)
_WEEKS = [_JANUARY + timedelta(weeks=week) for week in range(52)]


@cache
def tzdata_names() -> dict[str, str]:
    """Map each zone's name as typed, such as "america/new york", to its name in tzdata."""
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    return {name.lower().replace("_", " "): name for name in sorted(names) if name != "Factory"}


@cache
def countries() -> dict[str, str]:
    """Map each zone to its country's code. Old names and fixed offsets are left out."""
    return {row[2]: row[0] for row in table("zone.tab")}


def distinct_zones(zones: Iterable[str]) -> list[str]:
    """Drop each zone that shows the same time all year as an earlier one in the list."""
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
    """List a zone's abbreviations in January and July, such as CET and CEST, but not "+03"."""
    names = (at.astimezone(tzinfo_of(zone)).tzname() or "" for at in _WEEKS[::26])
    return [name for name in names if name.isalpha()]


@cache
def zones_in(country: str) -> list[str]:
    """List the zones of the country with that code, best known first."""
    return sorted(
        (zone for zone, code in countries().items() if code == country), key=popularity_key
    )


@cache
def popularity_key(zone: str) -> tuple[bool, bool, bool, int]:
    """Return a sort key that puts the best-known zones first.

    After `WELL_KNOWN` come the zones that tzdata, and then Windows, list to stand for a region.
    """
    listed = [*countries(), zone]
    return (
        zone not in WELL_KNOWN.split(),
        zone not in _most_populous(),
        zone not in _listed_by_windows(),
        listed.index(zone),
    )


def current_name(zone: str) -> str:
    """Return a zone's present name. Babel uses some old ones, such as Asia/Calcutta."""
    return zone if zone in countries() else str(get_global("zone_aliases").get(zone, zone))


def table(name: str) -> list[list[str]]:
    """Read the rows of one of tzdata's tab-separated files, such as zone.tab."""
    lines = files("tzdata").joinpath("zoneinfo", name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@cache
def _most_populous() -> set[str]:
    """Return the most populous zone of each group whose clocks agree from now on."""
    return {row[2] for row in table("zonenow.tab")}


@cache
def _listed_by_windows() -> set[str]:
    return set(map(current_name, get_global("windows_zone_mapping").values()))


@cache
def _offsets(zone: str) -> tuple[timedelta, ...]:
    return tuple(offset_at(zone, at) for at in _WEEKS)
