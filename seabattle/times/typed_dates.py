"""Past days and months as people type them, in any of the bot's languages."""

import re
from contextlib import suppress
from datetime import date
from functools import cache

from babel import Locale

from seabattle.engine import Refusal
from seabattle.engine.typed import fold
from seabattle.language import phrase
from seabattle.times.days import FIRST_DAY, ONE_DAY

MAX_DATE_TEXT = 40

_LANGUAGES = ("en", "de", "es", "fr", "pt", "ru")
_TODAY = ("today", "heute", "hoy", "aujourd'hui", "hoje", "сегодня")
_YESTERDAY = ("yesterday", "gestern", "ayer", "hier", "ontem", "вчера")
_LAST_MONTH = re.compile(
    r"(last|previous)( month)?|(letzte|vorige)[nr] monat|vormonat|(el )?mes (pasado|anterior)"
    r"|(le )?mois (dernier|precedent)|(o )?mes passado|(прошлыи|предыдущии) месяц"
)
"""For folded text, which has no accents."""
_FILLERS = ("st", "nd", "rd", "th", "of", "de", "er", "г")


class BadDate(Refusal):
    """The text is not a day or a month."""


def parse_day(text: str, today: date) -> date:
    """Without a year, the latest such day. `#5` is the daily with that number.

    >>> today = date(2026, 3, 2)
    >>> {str(parse_day(text, today)) for text in ("2026-01-05", "#5", "Jan 5th", "5.1.2026")}
    {'2026-01-05'}
    """
    text = fold(text[:MAX_DATE_TEXT]).strip()
    if text in _TODAY + _YESTERDAY:
        return today - (text in _YESTERDAY) * ONE_DAY
    if numbered := re.fullmatch(r"# ?([0-9]{1,5})", text):
        return FIRST_DAY + (int(numbered[1]) - 1) * ONE_DAY
    with suppress(ValueError):
        year, month, numbers = _parts(text)
        if month:
            (day,) = numbers
        elif re.match("[0-9]{4}", text):
            month, day = numbers
        elif "." in text:
            day, month = numbers
        else:
            raise ValueError  # 5/1 is January to some and May to others.
        return date(year or today.year - ((month, day) > (today.month, today.day)), month, day)
    raise BadDate(
        phrase(
            "I can't read that date. Type one such as `{example}`, or a daily's number, such as "
            "`#12`.",
            example=today,
        )
    )


def parse_month(text: str, today: date) -> date:
    """The month's first day. Without a year, the latest such month.

    >>> today = date(2027, 1, 9)
    >>> {str(parse_month(text, today)) for text in ("2026-12", "Dec", "12/2026", "last month")}
    {'2026-12-01'}
    """
    text = fold(text[:MAX_DATE_TEXT]).strip()
    if _LAST_MONTH.fullmatch(text):
        return (today.replace(day=1) - ONE_DAY).replace(day=1)
    with suppress(ValueError):
        year, month, numbers = _parts(text)
        (month,) = [month, *numbers] if month else numbers
        return date(year or today.year - (month > today.month), month, 1)
    raise BadDate(
        phrase(
            "I can't read that month. Pick one from the list, or type one such as `{example}`.",
            example=f"{today:%Y-%m}",
        )
    )


def _parts(text: str) -> tuple[int | None, int | None, list[int]]:
    """The year, the month if it is named, and the other numbers."""
    years, months, numbers = [], [], []
    for word in re.findall(r"[0-9]+|[^\W0-9]+", text):
        if re.fullmatch("2[0-9]{3}", word):
            years.append(int(word))
        elif re.fullmatch("[0-9]{1,2}", word):
            numbers.append(int(word))
        elif word in _month_names():
            months.append(_month_names()[word])
        elif word not in _FILLERS:
            raise ValueError(word)
    if len(years) > 1 or len(months) > 1:
        raise ValueError(text)
    return next(iter(years), None), next(iter(months), None), numbers


@cache
def _month_names() -> dict[str, int]:
    return {
        fold(name).rstrip("."): number
        for language in _LANGUAGES
        for use in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in Locale(language).months[use][width].items()
    }
