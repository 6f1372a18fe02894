"""Reading days and months as people type them, in any of the bot's languages."""

import re
from contextlib import suppress
from datetime import date

from seabattle.engine import Refusal
from seabattle.engine.typed import fold
from seabattle.language import current_locale, phrase
from seabattle.times.calendar_words import DAYS_FROM_TODAY, month_numbers, weekday_numbers
from seabattle.times.days import FIRST_DAY, ONE_DAY

MAX_DATE_TEXT = 40

# These are for folded text, which has no capitals and no accents.
_LAST_MONTH = re.compile(
    r"(last|previous)( month)?|(letzte|vorige)[nr] monat|vormonat|(el )?mes (pasado|anterior)"
    r"|(le )?mois (dernier|precedent)|(o )?mes passado|(прошлыи|предыдущии) месяц"
)
_ON = re.compile(r"^((on|the|this|am|diesen|el|est[ae]|le|ce|n[ao]|nest[ae]|dia|во?(?! [0-9])) )+")
_FILLERS = ("st", "nd", "rd", "th", "er", "o", "the", "of", "den", "de", "feira", "г", "года")
_WORD = re.compile(r"[0-9]+|[^\W0-9]+|:")  # A colon counts, so that 20:10 is not a date.


class BadDate(Refusal):
    """The text does not name one day, or one month."""


def parse_day(text: str, today: date) -> date:
    """Read a past day. With no year it is the latest such day, and `#5` is the fifth daily's.

    >>> today = date(2026, 3, 2)
    >>> {str(parse_day(text, today)) for text in ("2026-01-05", "#5", "Jan 5th", "5.1.26")}
    {'2026-01-05'}
    """
    text = fold(text[:MAX_DATE_TEXT])
    if numbered := re.fullmatch(r"# ?([0-9]{1,5})", text):
        return FIRST_DAY + (int(numbered[1]) - 1) * ONE_DAY
    days = possible_days(text, today, ahead=False)
    match [day for day in days if FIRST_DAY <= day <= today] or days:
        case [day]:
            return day
        case [one, other]:
            raise BadDate(
                phrase(
                    "That could be `{one}` or `{other}`. Type the one you mean.",
                    one=one,
                    other=other,
                )
            )
    raise BadDate(
        phrase(
            "I can't read that date. Type one such as `{example}`, or a daily's number, such as "
            "`#12`.",
            example=today,
        )
    )


def parse_month(text: str, today: date) -> date:
    """Read a past month, and return its first day. With no year it is the latest such month.

    >>> today = date(2027, 1, 9)
    >>> {str(parse_month(text, today)) for text in ("2026-12", "Dec", "12/26", "last month")}
    {'2026-12-01'}
    """
    text = fold(text[:MAX_DATE_TEXT])
    if _LAST_MONTH.fullmatch(text):
        return (today.replace(day=1) - ONE_DAY).replace(day=1)
    with suppress(ValueError):
        year, month, numbers = _date_parts(_WORD.findall(text), numbers_before_year=1)
        (month,) = [month, *numbers] if month else numbers
        return date(year or today.year - (month > today.month), month, 1)
    raise BadDate(
        phrase(
            "I can't read that month. Pick one from the list, or type one such as `{example}`.",
            example=f"{today:%Y-%m}",
        )
    )


def possible_days(text: str, today: date, *, ahead: bool) -> list[date]:
    """List the days that folded text could name: none, one, or two if it is unclear.

    A weekday, or a date with no year, is the first such day from today: forwards if `ahead`,
    and otherwise backwards. Looking ahead, today's weekday could also be next week's.
    """
    words = _WORD.findall(_ON.sub("", text))
    if (near := DAYS_FROM_TODAY.get(" ".join(words))) is not None:
        return [today + near * ONE_DAY]
    words = [word for word in words if word not in _FILLERS]
    weekday = weekday_numbers().get(words[0]) if words else None
    if weekday is not None and len(words) == 1:
        week = (today + days * ONE_DAY for days in (range(8) if ahead else range(-6, 1)))
        return [day for day in week if day.weekday() == weekday]
    # "Mar" is both March and a Spanish or French Tuesday, so try it as a month first.
    days = _dates(text, words, today, ahead)
    if not days and weekday is not None:
        days = [day for day in _dates(text, words[1:], today, ahead) if day.weekday() == weekday]
    return days


def _dates(text: str, words: list[str], today: date, ahead: bool) -> list[date]:
    """List the dates that the words could spell. `text` has the punctuation between them."""
    try:
        year, named_month, numbers = _date_parts(words, numbers_before_year=2)
        first, second = [*numbers, named_month] if named_month else numbers
    except ValueError:
        return []
    day_first, month_first = (second, first), (first, second)
    if named_month:
        orders = [day_first]
    elif len(words[0]) == 4:
        orders = [month_first]  # After a year, as in 2026-01-05.
    elif "." not in text and current_locale() == "en":
        orders = [month_first, day_first]  # 5/1 is in May to Americans, and January to Britons.
    else:
        orders = [day_first]
    dates = []
    for month, day in dict.fromkeys(orders):
        typed, now = (month, day), (today.month, today.day)
        nearest_year = today.year + (typed < now) if ahead else today.year - (typed > now)
        with suppress(ValueError):
            dates.append(date(year or nearest_year, month, day))
    return dates


def _date_parts(
    words: list[str], numbers_before_year: int
) -> tuple[int | None, int | None, list[int]]:
    """Sort words into the year, the month if it is named, and other numbers, or raise ValueError.

    A year may have two digits if it comes last, after that many numbers or names.
    """
    words = [word for word in words if word not in _FILLERS]
    if len(words) == numbers_before_year + 1 and not any(map(_is_year, words)):
        words[-1] = f"20{words[-1]}"
    years, months, numbers = [], [], []
    for word in words:
        if _is_year(word):
            years.append(int(word))
        elif re.fullmatch("[0-9]{1,2}", word):
            numbers.append(int(word))
        elif word in month_numbers():
            months.append(month_numbers()[word])
        else:
            raise ValueError(word)
    if len(years) > 1 or len(months) > 1:
        raise ValueError(words)
    return next(iter(years), None), next(iter(months), None), numbers


def _is_year(word: str) -> bool:
    return bool(re.fullmatch("2[0-9]{3}", word))
