from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.times.local_time import date_in, to_utc
from seabattle.times.typed_times import BadTime, parse_time
from seabattle.times.typed_zones import UnknownZone, parse_zone, suggest_zones


@pytest.mark.parametrize(
    ("texts", "meaning"),
    [
        (["9:00", "09.00", "9am", " 9 A.M. ", "9", "0900", "9h"], (9, 0)),
        (["9:30 PM", "21:30", "21h30", "930pm"], (21, 30)),
        (["12am", "midnight", "0:00"], (0, 0)),
        (["12pm", "Noon"], (12, 0)),
    ],
)
def test_times_are_read_as_people_type_them(texts, meaning):
    assert {divmod(parse_time(text), 60) for text in texts} == {meaning}


@pytest.mark.parametrize("text", ["25:00", "9:60", "13pm", "0am", "9.5", "", "soon", "٩:٠٠"])
def test_wrong_times_are_refused(text):
    with pytest.raises(BadTime):
        parse_time(text)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("europe/berlin", "Europe/Berlin"),
        (" new  york ", "America/New_York"),
        ("utc", "UTC"),
        ("GMT-5", "Etc/GMT+5"),
        ("buenos aires", "America/Argentina/Buenos_Aires"),
    ],
)
def test_zones_are_read_in_any_case_or_by_city(text, zone):
    assert parse_zone(text) == zone


@pytest.mark.parametrize("text", ["Mars/Base", "", "../../etc/passwd", "UTC+25", "west"])
def test_unknown_and_ambiguous_zones_are_refused(text):
    with pytest.raises(UnknownZone):
        parse_zone(text)


@given(st.text() | st.text("0129:.hapm ", max_size=7))
def test_any_text_is_a_time_of_day_or_a_refusal(text):
    try:
        assert 0 <= parse_time(text) < 24 * 60
    except BadTime as refusal:
        assert not set(str(refusal)) & set("*@<_")


@given(
    st.sampled_from(
        [*suggest_zones(""), "America/Nuuk", "America/Santiago", "Australia/Lord_Howe"]
    ),
    st.dates(date(2026, 1, 1), date(2028, 1, 1)) | st.just(date(2027, 3, 27)),
    st.integers(0, 1439) | st.just(1410),
)
def test_a_posting_time_always_falls_on_its_own_date(zone, day, minute):
    assert date_in(zone, to_utc(day, minute, zone)) == day
