"""An index of the names that people use for time zones, built from tzdata and Babel."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

from seabattle.engine.typed import fold
from seabattle.times.local_time import zone_label
from seabattle.times.zone_facts import (
    abbreviations,
    countries,
    current_name,
    distinct_zones,
    has_summer_time,
    popularity_key,
    table,
    tzdata_names,
    zones_in,
)

# What people mean by Eastern Time, CET and the like, though some places that go by the same
# name have no summer time, or change their clocks on other days.
_USUAL = (
    "America/New_York America/Chicago America/Denver America/Los_Angeles "
    "Europe/Berlin Europe/Athens Europe/Lisbon"
)
# Everyday names that tzdata and Babel lack, by the country's code or the zone that they mean.
_EXTRA_NAMES = {
    "US": "US, USA, America, United States of America, EEUU, EUA, США",
    "GB": "UK, Britain, Great Britain, England, Scotland, Wales, Northern Ireland",
    "AE": "UAE",
    "KR": "Korea",
    "NL": "Holland",
    "America/New_York": "Georgia",  # The state, so that it is never taken for the country.
    "America/Sao_Paulo": "BRT, Brasília",
    "Asia/Manila": "PHT",
    "Asia/Shanghai": "Beijing",
    "Asia/Singapore": "SGT",
    "Europe/Moscow": "МСК",
}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})

Named = Iterator[tuple[str, Iterable[str]]]
"""Pairs of a name and the zones that it could mean."""


class Names(NamedTuple):
    """Two indexes from a name to the zones that it could mean."""

    zones: dict[str, list[str]]
    """For reading a whole name, keyed by `lookup_key`. The likeliest zone comes first."""
    searchable: dict[str, list[str]]
    """For suggestions, keyed by `normalised_name`. The best-known zones come first."""


def normalised_name(name: str) -> str:
    """Reduce a name to plain lower-case words, so that its spellings compare equal.

    >>> normalised_name("Saint-Pierre & Miquelon")
    'st pierre and miquelon'
    """
    found = re.findall(r"[^\W_]+|\+", fold(name).replace("&", " and ").replace("'", ""))
    return " ".join("st" if word == "saint" else word for word in found)


def lookup_key(name: str) -> str:
    """Reduce a name as `normalised_name` does, and drop the spaces too."""
    return normalised_name(name).replace(" ", "")


@lru_cache(16)
def names_in(locale: str) -> Names:
    """Index the names of zones in English and in that language."""
    sources = [_from_tzdata(), *map(_from_babel, dict.fromkeys(("en", locale)))]
    spelt: defaultdict[str, list[str]] = defaultdict(list)
    for name, zones in (entry for source in sources for entry in source):
        for spelling in {
            normalised_name(name),
            normalised_name(name.lower().translate(_UMLAUTS)),
        } - {""}:
            spelt[spelling] += zones
    merged: defaultdict[str, list[str]] = defaultdict(list)
    for spelling, zones in spelt.items():
        merged[spelling.replace(" ", "")] += zones
    meant = {name: distinct_zones(zones) for name, zones in merged.items() if zones}
    # tzdata's CST is also China's and Cuba's, but these are what people mean by the bare word.
    for zone in _USUAL.split():
        english = Locale("en").meta_zones[get_global("meta_zones")[zone]]
        short = english.get("short", {}).values()
        for name in (*short, *(name.removesuffix(" Time") for name in english["long"].values())):
            meant[lookup_key(name)] = [zone]
    searchable = [(name, distinct_zones(zones)) for name, zones in spelt.items() if zones]
    return Names(meant, dict(sorted(searchable, key=lambda entry: popularity_key(entry[1][0]))))


def _from_tzdata() -> Named:
    for name in tzdata_names().values():
        if zone_label(name) == name:
            parts = name.split("/")
            yield from (("/".join(parts[start:]), [name]) for start in range(len(parts)))
    for code, name in table("iso3166.tab"):
        yield name, zones_in(code)
    for place, names in _EXTRA_NAMES.items():
        yield from ((name, zones_in(place) or [place]) for name in names.split(", "))
    abbreviated = defaultdict(list)
    for zone in sorted(countries(), key=popularity_key):
        for name in abbreviations(zone):
            abbreviated[name].append(zone)
    yield from ((name, _usual(zones)) for name, zones in abbreviated.items())


def _from_babel(locale: str) -> Named:
    data = Locale.parse(locale)
    for code, name in data.territories.items():
        yield name, zones_in(code)
    for zone, names in data.time_zones.items():
        if zone == "Etc/UTC":
            yield from (
                (name, ["UTC"])
                for width in ("long", "short")
                for name in names.get(width, {}).values()
            )
        elif "city" in names and current_name(zone) in countries():
            yield names["city"], [current_name(zone)]
    # Babel groups the zones that share a name, such as Central European Time, into a metazone.
    members = defaultdict(list)
    for zone, metazone in get_global("meta_zones").items():
        if current_name(zone) in countries():
            members[metazone].append(current_name(zone))
    greenwich = data.meta_zones["GMT"].get("long", {}).get("standard")
    for metazone, widths in data.meta_zones.items():
        zones = _usual(sorted(members[metazone], key=popularity_key))
        for season, name in (pair for names in widths.values() for pair in names.items()):
            if name in (greenwich, "GMT"):
                yield name, ["GMT"]
            elif season == "daylight":
                yield name, [zone for zone in zones if has_summer_time(zone)] or zones
            else:
                yield name, zones


def _usual(zones: list[str]) -> list[str]:
    """Narrow zones that share a name to those that people usually mean by it, if any."""
    return [zone for zone in zones if zone in _USUAL.split()] or zones
