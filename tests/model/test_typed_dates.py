from datetime import date

import pytest

from seabattle.times.typed_dates import BadDate, parse_month

TODAY = date(2027, 1, 9)


@pytest.mark.parametrize(
    "text",
    [
        *("last", "Last month", "previous month", "letzter Monat", "Vormonat", "el mes pasado"),
        *("le mois dernier", "mois précédent", "mês passado", "прошлый месяц"),
        *("Dezember", "diciembre de 2026", "déc.", "декабрь 2026 г."),
    ],
)
def test_last_month_in_every_language(text):
    assert parse_month(text, TODAY) == date(2026, 12, 1)


@pytest.mark.parametrize("text", ["last week", "next month", "mes", "2026-13"])
def test_what_is_no_month_is_refused(text):
    with pytest.raises(BadDate):
        parse_month(text, TODAY)
