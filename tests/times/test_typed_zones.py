from datetime import UTC, date, datetime, timedelta
from gettext import NullTranslations

import pytest

from seabattle.language import Language, speaking
from seabattle.times.local_time import offset_at, to_utc, zone_label
from seabattle.times.typed_zones import (
    MAX_ZONE_TEXT,
    UnknownZone,
    describe_zone,
    parse_zone,
    suggest_zones,
)
from seabattle.times.zone_facts import countries, tzdata_names

WINTER, SUMMER = (datetime(2026, month, 15, 12, tzinfo=UTC) for month in (1, 7))


def hours_ahead(zone):
    return tuple(offset_at(zone, at) / timedelta(hours=1) for at in (WINTER, SUMMER))


@pytest.mark.parametrize(
    ("texts", "hours"),
    [
        (["GMT+2", "utc + 2", "+02:00", "+0200", "ＵＴＣ＋２", "MSK-1"], (2, 2)),
        (["UTC+0", "GMT", "UTC±0", "-00:00", "Coordinated Universal Time"], (0, 0)),
        (["UTC+05:30", "GMT+5.5", "+530", "India", "India Standard Time", "Calcutta"], (5.5, 5.5)),
        (["UTC+5:45", "Nepal"], (5.75, 5.75)),
        (["UTC−3", "São Paulo", "sao paulo", "Brasília", "BRT"], (-3, -3)),
        (["EST", "EDT", "ET", "Eastern Time", "eastern", "EST (UTC-5)", "US/Eastern"], (-5, -4)),
        (["PST", "Pacific Time", "Los Angeles", "PST/PDT", "Pacific Time - Los Angeles"], (-8, -7)),
        (["CST", "(UTC-06:00) Central Time (US & Canada)"], (-6, -5)),
        (["MST", "Mountain Standard Time"], (-7, -6)),
        (["CEST", "CET", "Germany", "Zürich", "Berlin time", "Lyon, France"], (1, 2)),
        (["(UTC+01:00) Berlin", "Central European Time"], (1, 2)),
        (["UK", "BST", "Scotland", "United Kingdom"], (0, 1)),
    ],
)
def test_zones_are_read_and_suggested_first_by_any_name(texts, hours):
    for text in texts:
        assert hours_ahead(parse_zone(text)) == hours, text
        assert hours_ahead(parse_zone(suggest_zones(text)[0])) == hours, text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("IST", "India.*Israel.*Ireland"),
        ("USA", "New_York.*Los_Angeles"),
        ("Georgia", "Tbilisi.*United States"),
        ("2", r"UTC\+2 or UTC-2"),
        ("UTC+15", "No time zone has that offset"),
        ("UTC+5:20", "quarter hours"),
        ("Barcelona", "Type your country"),
        ("Paris, Texas", "Type your country"),
        ("Berlin".ljust(MAX_ZONE_TEXT + 1), "too long"),
    ],
)
def test_an_unclear_zone_names_its_cause(text, words):
    with pytest.raises(UnknownZone, match=words):
        parse_zone(text)


def test_an_abbreviations_own_zones_come_before_names_that_start_with_it():
    assert set(suggest_zones("IST")[:3]) == {"Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"}
    assert suggest_zones("Spain")[0] == "Europe/Madrid"


def test_names_are_also_read_in_the_readers_language():
    with speaking(Language("de", NullTranslations())):
        for text in ("Österreich", "Oesterreich", "Wien", "Mitteleuropäische Zeit", "Austria"):
            assert hours_ahead(parse_zone(text)) == (1, 2), text


def test_every_zone_keeps_its_clock_through_its_label_and_its_suggestion():
    for zone in tzdata_names().values():
        shown = describe_zone(zone, SUMMER)
        assert "Etc/" not in shown
        assert len(shown) <= MAX_ZONE_TEXT
        for text in (zone_label(zone), shown):
            assert hours_ahead(parse_zone(text)) == hours_ahead(zone), text


def test_every_zones_own_city_is_suggested():
    for zone in countries():
        city = zone.rpartition("/")[2].replace("_", " ")
        assert hours_ahead(zone) in map(hours_ahead, suggest_zones(city)[:3]), city


@pytest.mark.parametrize(("stored", "hour"), [("Etc/GMT+2", 11), ("Etc/GMT-2", 7), ("EST", 14)])
def test_zones_stored_by_earlier_releases_keep_their_meaning(stored, hour):
    assert to_utc(date(2026, 7, 1), 9 * 60, stored) == datetime(2026, 7, 1, hour, tzinfo=UTC)
