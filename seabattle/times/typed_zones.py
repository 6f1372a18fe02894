"""Reading time zones as people type them, and suggesting zones while they type."""

import re
from datetime import datetime, timedelta

from babel import Locale
from babel.dates import format_time
from babel.lists import format_list

from seabattle.engine import Refusal
from seabattle.engine.typed import fold
from seabattle.language import current_locale, phrase
from seabattle.times.local_time import offset_at, offset_label, tzinfo_of, zone_label
from seabattle.times.zone_facts import WELL_KNOWN, countries, distinct_zones, tzdata_names
from seabattle.times.zone_names import lookup_key, names_in, normalised_name

MAX_ZONE_TEXT = 100
"""The longest text that is read, which is also the longest suggestion that Discord shows."""

_OFFSET = re.compile(
    r"(?P<base>utc|gmt|ut|msk|мск)? ?(?P<sign>[+±-])? ?"
    r"(?P<hours>[0-9]{1,2})(?:(?P<point>[.,])(?P<fraction>[0-9]{1,2})|[:h ]?(?P<minutes>[0-9]{2}))?"
    r" ?(?:h|hrs?|hours?)? ?(?:utc|gmt)?"
)
# After a point, people write either a fraction of an hour or minutes: 5.75 and 5.45 are the same.
_AFTER_A_POINT = {"00": 0, "15": 15, "25": 15, "30": 30, "50": 30, "45": 45, "75": 45}
_MOSCOW = 3 * 60  # Russians count their zones from Moscow, as in MSK+2.
_OFFSETS = range(-12 * 60, 14 * 60 + 1, 15)
_SUGGESTED_OFFSETS = sorted({*_OFFSETS[::4], -570, -210, 210, 270, 330, 345, 390, 570}, key=abs)
# Words that may stand round a name, as in "Berlin time" and "hora de Madrid".
_PADDING = re.compile(
    r"^(?:the|(?:hora|horario|heure) d[eoau]|время|по) "
    r"| (?:(?:standard )?time(?: ?zone)?|zeit|время)$"
)
_SEPARATOR = " · "


class UnknownZone(Refusal):
    """The text names no time zone, or could mean several."""


def parse_zone(text: str) -> str:
    """Read a zone's name, offset, abbreviation, country or city, and return the zone to store.

    Names are read in English and in the current language. Show the result with `zone_label`.

    >>> [parse_zone(text) for text in ("europe/berlin", "EST", "India", "UTC+2", "+05:30")]
    ['Europe/Berlin', 'America/New_York', 'Asia/Kolkata', 'Etc/GMT-2', 'UTC+5:30']
    """
    if len(text) > MAX_ZONE_TEXT:
        raise UnknownZone(phrase("That is too long for a time zone. Type a country or a city."))
    zones = _possible_zones(text)
    if len(zones) == 1:
        return zones[0]
    if zones:
        raise UnknownZone(
            phrase("That could be {zones}. Type or pick the one you mean.", zones=_choices(zones))
        )
    if _OFFSET.fullmatch(_plain(text)):
        raise UnknownZone(
            phrase(
                "No time zone has that offset. Offsets run from UTC-12 to UTC+14 in quarter "
                "hours, as in UTC+2 or UTC+5:30."
            )
        )
    raise UnknownZone(
        phrase(
            "I don't know that time zone. Type your country, such as Spain or India. "
            "An offset such as UTC+2 also works, but has no summer time."
        )
    )


def suggest_zones(text: str) -> list[str]:
    """Suggest zones by their labels: first exact matches, then names that begin with the text."""
    if not _plain(text):
        return WELL_KNOWN.split()
    labels = [zone_label(zone) for zone in _possible_zones(text)]
    if offset := re.fullmatch(r"(?:utc|gmt)?([+-][0-9:]*)", _plain(text).replace(" ", "")):
        offsets = (offset_label(timedelta(minutes=minutes)) for minutes in _SUGGESTED_OFFSETS)
        start = re.sub(r"(?<=[+-])0", "", f"UTC{offset[1]}")
        labels += [label for label in offsets if label.startswith(start)]
    elif wanted := normalised_name(_plain(text)):
        names = names_in(current_locale()).searchable
        found = [name for name in names if f" {wanted}" in f" {name}"]
        # The whole name first, then the start of a name, then the start of a later word.
        found.sort(key=lambda name: (name != wanted, not name.startswith(wanted)))
        labels += [zone for name in found for zone in names[name]]
    return list(dict.fromkeys(labels))


def describe_zone(value: str, now: datetime) -> str:
    """Describe a zone for a list of suggestions: its label, country, offset and present time.

    >>> from datetime import UTC
    >>> describe_zone("Europe/Berlin", datetime(2026, 7, 1, 12, tzinfo=UTC)).split(" · ")[:3]
    ['Europe/Berlin', 'Germany', 'UTC+2']
    """
    time = format_time(now, "short", tzinfo_of(value), current_locale())
    parts = [zone_label(value), _country(value), offset_label(offset_at(value, now)), time]
    if len(_SEPARATOR.join(parts)) > MAX_ZONE_TEXT:
        del parts[1]
    return _SEPARATOR.join(dict.fromkeys(filter(None, parts)))


def _plain(text: str) -> str:
    # Discord sends a suggestion's visible name, not its value, once the command has been edited.
    name = text[:MAX_ZONE_TEXT].partition(_SEPARATOR)[0]
    return " ".join(fold(name).replace("_", " ").split())


def _possible_zones(text: str) -> list[str]:
    """List the zones that the text could mean. Zones that always agree count as one."""
    plain = _plain(text)
    # tzdata's own EST and MST have no summer time, which is not what people mean by them.
    if plain in tzdata_names() and plain not in ("est", "mst"):
        return [tzdata_names()[plain]]
    if offset := _OFFSET.fullmatch(plain.strip("()[]. ")):
        return _from_offset(offset)
    # These only explain the name beside them, as in "(UTC-05:00) Eastern Time (US & Canada)".
    plain = re.sub(rf"\((?:{_OFFSET.pattern}|us (?:&|and) canada)\)", "", plain)
    if zones := _zones_named(plain):
        return zones
    # In "Lyon, France" the country is enough. In "Paris, Texas" the city would mislead.
    *places, region = (_zones_named(part) for part in re.split(r"[,(/]| - ", plain))
    known = distinct_zones(zone for place in places for zone in place)
    if not known or not region:
        return region
    # If the place's time is one of the region's, take it. Otherwise offer both to choose from.
    both = [zone for zone in known if len(distinct_zones([zone, *region])) == len(region)]
    return both or [*known, *region]


def _zones_named(name: str) -> list[str]:
    zones = names_in(current_locale()).zones
    return zones.get(lookup_key(name)) or zones.get(
        lookup_key(_PADDING.sub("", normalised_name(name))), []
    )


def _from_offset(offset: re.Match[str]) -> list[str]:
    minutes = (
        _AFTER_A_POINT.get(offset["fraction"].ljust(2, "0"), 60)
        if offset["point"]
        else int(offset["minutes"] or 0)
    )
    if minutes >= 60:
        return []
    minutes += int(offset["hours"]) * 60
    base = _MOSCOW if offset["base"] in ("msk", "мск") else 0
    signs = {"+": [1], "-": [-1]}.get(offset["sign"], [1, -1])  # With no sign, it could be either.
    meant = dict.fromkeys(base + sign * minutes for sign in signs)
    return [_offset_zone_name(ahead) for ahead in meant if ahead in _OFFSETS]


def _offset_zone_name(minutes: int) -> str:
    """Return the name under which an offset from UTC is stored."""
    if minutes and minutes % 60 == 0:
        return f"Etc/GMT{-minutes // 60:+}"  # tzdata reverses the sign.
    return offset_label(timedelta(minutes=minutes))


def _choices(zones: list[str]) -> str:
    """Join zones with "or", adding their countries if those differ."""
    labels = [zone_label(zone) for zone in zones]
    if len(set(map(_country, zones))) > 1:
        labels = [f"{zone} ({_country(zone)})" if _country(zone) else zone for zone in labels]
    return format_list(labels, "or", current_locale())


def _country(zone: str) -> str:
    return str(Locale.parse(current_locale()).territories.get(countries().get(zone), ""))
