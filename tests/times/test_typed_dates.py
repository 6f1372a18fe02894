from datetime import date

import pytest
from babel.dates import format_date

from seabattle.locales import available, in_language
from seabattle.times.typed_dates import BadDate, parse_day, parse_month

TODAY = date(2027, 1, 9)


@pytest.mark.parametrize(
    "text",
    [
        *("last", "Last month", "previous month", "letzter Monat", "Vormonat", "el mes pasado"),
        *("le mois dernier", "mois précédent", "mês passado", "прошлый месяц"),
        *("Dezember", "diciembre de 2026", "déc.", "декабрь 2026 г."),
        *("12/26", "12.26", "Dec 26"),
    ],
)
def test_last_month_in_every_language(text):
    assert parse_month(text, TODAY) == date(2026, 12, 1)


@pytest.mark.parametrize("text", ["last week", "next month", "mes", "2026-13"])
def test_what_is_no_month_is_refused(text):
    with pytest.raises(BadDate):
        parse_month(text, TODAY)


@pytest.mark.parametrize("language", available())
@pytest.mark.parametrize(
    "text", ["31.12.26", "31.12.", "31. 12. 2026", "31/12/26", "31-12-26", "31 Dec 26", "#365"]
)
def test_a_date_with_one_reading_is_read_in_every_language(language, text):
    with in_language(language):
        assert parse_day(text, TODAY) == date(2026, 12, 31)


@pytest.mark.parametrize("language", available())
@pytest.mark.parametrize("width", ["short", "medium", "long", "full"])
def test_a_date_is_read_as_each_language_writes_it(language, width):
    with in_language(language):
        for day in (date(2026, month, 12 + month) for month in range(1, 13)):
            assert parse_day(format_date(day, width, language), TODAY) == day


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt_BR", "ru"])
@pytest.mark.parametrize("text", ["5/3/26", "05/03", "5-3-2026", "5.3.26", "2026/03/05"])
def test_the_day_comes_before_the_month_unless_the_year_leads(language, text):
    with in_language(language):
        assert parse_day(text, TODAY) == date(2026, 3, 5)


def test_english_is_asked_which_order_only_if_both_days_have_had_a_daily():
    with pytest.raises(BadDate, match="`2026-05-03` or `2026-03-05`"):
        parse_day("5/3/26", TODAY)
    assert parse_day("5/3/26", date(2026, 4, 1)) == parse_day("5.3.26", TODAY) == date(2026, 3, 5)
    assert parse_day("3/3", TODAY) == date(2026, 3, 3)


@pytest.mark.parametrize(
    "text",
    ["on Thursday", "Do.", "anteayer", "avant-hier", "quinta-feira", "в четверг", "позавчера"],
)
def test_a_recent_day_can_be_named(text):
    assert parse_day(text, TODAY) == date(2027, 1, 7)


@pytest.mark.parametrize("text", ["", "31", "31.2.26", "1.2.3.4", "20:10", "Monday 31.12.26"])
def test_what_is_no_day_is_refused(text):
    with pytest.raises(BadDate, match="can't read that date"):
        parse_day(text, TODAY)
