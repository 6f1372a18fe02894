import re
from datetime import UTC, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from seabattle.locales import available, in_language
from seabattle.times.typed_starts import (
    LONGEST_DELAY,
    UnclearStart,
    describe_start,
    parse_start,
    read_start,
    start_text,
)
from seabattle.times.typed_times import BadTime

ZONE = "Europe/Paris"
NOW = datetime(2026, 12, 30, 18, tzinfo=ZoneInfo(ZONE))  # A Wednesday.
OTHERS = ["de", "es", "fr", "pt_BR", "ru"]


def read(text, language="en", now=NOW):
    with in_language(language):
        return [f"{at.astimezone(ZoneInfo(ZONE)):%a %H:%M}" for at in read_start(text, now, ZONE)]


CLEAR = {
    "Wed 18:15": "a quarter of an hour|in einer Viertelstunde|en un cuarto de hora"
    "|dans un quart d’heure|em 15 minutos|через четверть часа|+15m",
    "Wed 18:30": "30m|in half an hour|in einer halben Stunde|en media hora|dans une demi-heure"
    "|daqui a meia hora|через полчаса",
    "Wed 19:00": "in an hour|in einer Stunde|dentro de una hora|dans une heure|em uma hora"
    "|через час",
    "Wed 19:30": "in 90 minutes|in 1 hour and 30 minutes|in an hour and a half|1,5 Std|1:30 Std"
    "|in anderthalb Stunden|en hora y media|dans 1h30|daqui a uma hora e meia|через полтора часа",
    "Wed 20:00": "20:00|8 PM|2000 hours|20 Uhr|a las 20 h|à 20h|às 20h|в 20 ч|Wednesday 20:00"
    "|tonight at 8|8pm tonight|heute Abend um 8|esta noche a las 8|ce soir à 20h"
    "|aujourd’hui 20h|hoje à noite às 8|сегодня вечером в 8",
    "Wed 20:30": "20h30|20.30|20:30 h",
    "Thu 00:00": "midnight|tonight at midnight|0h",
    "Thu 02:00": "08 hours",
    "Thu 06:00": "12 hours|in 12h|12 Stunden",
    "Thu 08:00": "08:00|08h|8 am tomorrow|morgen 8 Uhr morgens|mañana a las 8 de la mañana"
    "|8 de la mañana|demain 8h|amanhã às 8h|завтра в 8 утра",
    "Thu 20:30": "tomorrow at 8:30 PM|8:30pm, tomorrow|morgen um 20:30|mañana a las 20:30"
    "|demain à 20h30|amanhã às 20h30|завтра в 20:30|31.12.26 20:30|31/12 20:30",
    "Fri 18:00": "2d|in 2 Tagen|dentro de 2 días|dans 2 jours|em 2 dias|через 2 дня",
    "Fri 20:00": "on Friday at 8pm|am Freitag um 20 Uhr|el viernes a las 20:00|ven. 20h"
    "|na sexta-feira às 20h|в пятницу в 20:00|übermorgen 20:00|pasado mañana 20:00"
    "|après-demain 20h|depois de amanhã às 20h|послезавтра в 20:00|Jan 1st at 8pm|01.01. 20:00"
    "|1 de enero 20:00|le 1er janvier à 20h|dia 1/1 às 20h|1 января в 20:00|2027-01-01 20:00",
    "Tue 20:00": "mar 20:00|mar. 5 janv. 20h|во вторник в 20:00",
}


@pytest.mark.parametrize("language", available())
@pytest.mark.parametrize("meaning", CLEAR)
def test_a_clear_start_has_one_reading_whatever_the_readers_language(language, meaning):
    texts = CLEAR[meaning].split("|")
    assert {text: read(text, language) for text in texts} == {text: [meaning] for text in texts}


@pytest.mark.parametrize(
    ("language", "text", "readings"),
    [
        *((one, "20h", ["Wed 20:00", "Thu 14:00"]) for one in available()),
        ("es", "20 horas", ["Wed 20:00", "Thu 14:00"]),
        ("fr", "20 heures", ["Wed 20:00", "Thu 14:00"]),
        ("ru", "20 часов", ["Wed 20:00", "Thu 14:00"]),
        ("ru", "3 дня", ["Thu 15:00", "Sat 18:00"]),
        ("en", "1h30", ["Wed 19:30"]),
        ("en", "1.30h", ["Wed 19:30"]),
        ("en", "2h", ["Wed 20:00"]),
        *((one, "1h30", ["Wed 19:30", "Thu 01:30"]) for one in OTHERS),
        ("en", "8:30", ["Wed 20:30", "Thu 08:30"]),
        ("es", "8:30", ["Wed 20:30", "Thu 08:30"]),
        ("de", "8:30", ["Thu 08:30"]),
        ("de", "morgen um 8", ["Thu 08:00", "Thu 20:00"]),
        ("es", "mañana a las 3", ["Thu 15:00", "Thu 03:00"]),
        ("en", "today at 8", ["Wed 20:00"]),
        ("en", "20", ["Wed 20:00", "Wed 18:20"]),
        ("en", "Friday midnight", ["Sat 00:00", "Fri 00:00"]),
        ("en", "Friday night at 1", ["Sat 01:00", "Fri 01:00"]),
        ("en", "1/2 20:00", ["Sat 20:00"]),
    ],
)
def test_every_plausible_reading_is_listed_likeliest_first(language, text, readings):
    assert read(text, language) == readings


@pytest.mark.parametrize("language", available())
def test_a_number_of_minutes_is_never_a_time_of_day(language):
    with in_language(language):
        for minutes in range(5, 1500, 5):
            for text in (f"{minutes}m", f"{minutes} min", f"{minutes} минут"):
                assert read_start(text, NOW, ZONE) == [NOW + timedelta(minutes=minutes)], text


def test_an_unclear_start_is_never_guessed():
    assert parse_start("20:00", NOW, ZONE) == NOW + timedelta(hours=2)
    with in_language("fr"), pytest.raises(UnclearStart) as caught:
        parse_start("20h", NOW, ZONE)
    assert caught.value.readings == [NOW + timedelta(hours=hours) for hours in (2, 20)]
    assert "aujourd'hui 20:00 (dans 2 heures) ou demain 14:00" in str(caught.value)


@pytest.mark.parametrize("text", ["7d", "in a week", "через неделю", "Wednesday 18:00"])
def test_a_start_can_be_a_whole_week_ahead(text):
    assert parse_start(text, NOW, ZONE) == NOW + LONGEST_DELAY


def test_times_follow_the_clocks_and_delays_do_not():
    eve = datetime(2026, 3, 28, 13, tzinfo=ZoneInfo(ZONE))  # The clocks go forward that night.
    assert parse_start("09:00", eve, ZONE) == datetime(2026, 3, 29, 7, tzinfo=UTC)
    assert read("tomorrow 13:00", now=eve) + read("1d", now=eve) == ["Sun 13:00", "Sun 14:00"]


@pytest.mark.parametrize("language", available())
@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["01.01.", "01.01", "1/1", "01-01", "1 Jan", "2 Jan 27", "demain", "Freitag"], "no time"),
        (["today 17:00", "yesterday 20:00", "1.1.26 20:00"], "has passed in Europe/Paris"),
        (["0m", "0.5m", "8d", "99999w", "20 Jan 20:00"], "one minute to 7 days"),
        (["soon", " ", "25:00", "in 2", "20:00 (EST)", "next Friday 8pm"], "can't tell"),
        (["Monday 1 Jan 20:00", "9" * 20 + "d", "1m" * 500], "can't tell"),
    ],
)
def test_a_refusal_names_its_cause(language, texts, words):
    for text in texts:
        with pytest.raises(BadTime, match=f"{words}(?! zone)"):
            read(text, language)


def test_a_start_is_described_in_the_readers_language():
    assert describe_start(NOW + timedelta(minutes=90), NOW, ZONE) == "today 19:30 (in 90 minutes)"
    assert describe_start(NOW + timedelta(days=2), NOW, None) == (
        "Friday 1 January 17:00 (in 2 days)"
    )
    with in_language("ru"):
        assert describe_start(NOW + timedelta(hours=8), NOW, ZONE) == "завтра 02:00 (через 8 часов)"


@pytest.mark.parametrize("language", available())
def test_what_the_bot_writes_of_a_start_is_read_back(language):
    rng = Random(1)
    for _ in range(100):
        now = NOW.astimezone(UTC) + timedelta(hours=rng.randrange(365 * 24))
        at = now + timedelta(minutes=rng.randrange(1, 7 * 24 * 60))
        exact = at + rng.choice([0, rng.random()]) * timedelta(minutes=1)
        with in_language(language):
            described = describe_start(at, now, ZONE)
            assert len(described) <= 100, described
            assert at in read_start(described, now, ZONE), described
            assert re.fullmatch("[A-Za-z0-9.-]{1,25}", start_text(exact))
            assert read_start(start_text(exact), now, "Asia/Tokyo") == [exact]


def test_a_written_start_is_refused_once_it_has_passed():
    with pytest.raises(BadTime, match="has passed"):
        read(start_text(NOW - timedelta(seconds=1)))


def test_any_mix_of_words_is_refused_or_read_within_range():
    rng = Random(2)
    words = [word for texts in CLEAR.values() for word in re.split("[ |]", texts)]
    for _ in range(2000):
        text = rng.choice([" ", ""]).join(rng.sample(words, rng.randint(1, 4)))
        try:
            readings = read_start(text, NOW, ZONE)
        except BadTime as refusal:
            assert not set(str(refusal)) & set("*@<")
        else:
            assert len(set(readings)) == len(readings) > 0
            assert all(NOW < at <= NOW + LONGEST_DELAY for at in readings), text


@pytest.mark.parametrize(
    "text",
    [
        *(f"<t:1798657200{style}>" for style in ("", *(f":{one}" for one in "tTdDfFRsS"))),
        *(" `<t:1798657200:F>` ", "1798657200", "@1798657200", "1798657200000", "1798657200.0"),
        *("2026-12-30T19:00Z", "2026-12-30t19:00:00.000z", "20261230T190000Z"),
        *("2026-12-30T20:00+01:00", "2026-12-30 14:00:00 -0500", "2026-12-31T00:30+05:30"),
        *("2026-12-30 19:00 UTC", "2026-12-30 21:00 GMT+2", "2026-12-30 9:00 −10"),
        *("Wed, 30 Dec 2026 19:00:00 GMT", "30 Dec 2026 20:00 +0100"),
    ],
)
def test_an_exact_moment_is_the_same_in_every_zone(text):
    for zone in (ZONE, "Asia/Tokyo", None):
        assert parse_start(text, NOW, zone) == datetime(2026, 12, 30, 19, tzinfo=UTC)


def test_an_iso_time_with_no_offset_is_in_the_servers_zone():
    assert read("2026-12-30T20:00") == ["Wed 20:00"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<t:0:R>", "has passed"),
        ("<t:1998657200>", "one minute to 7 days"),
        (f"<t:{'9' * 40}>", "can't tell"),
        ("9999-12-31T23:59-12:00", "can't tell"),
        ("2026-12-30T20:00+99:00", "can't tell"),
        ("2026-13-30T20:00Z", "can't tell"),
    ],
)
def test_an_impossible_moment_is_refused(text, words):
    with pytest.raises(BadTime, match=words):
        read(text)
