"""The words for days, months and units of time in all of the bot's languages.

Each is folded: it has no capitals and no accents.
"""

import re
from datetime import timedelta
from functools import cache
from itertools import product

from babel import Locale
from babel.dates import format_timedelta

from seabattle.engine.typed import fold

_LANGUAGES = ("en", "de", "es", "fr", "pt", "ru")
_WIDTHS = ("wide", "abbreviated")

# Babel has these only from version 2.19, and Red requires an older one.
_NEAR_DAYS = {
    -2: "day before yesterday, vorgestern, anteayer, avant hier, anteontem, позавчера",
    -1: "yesterday, gestern, ayer, hier, ontem, вчера",
    0: "today, heute, hoy, aujourd hui, hoje, сегодня",
    1: "tomorrow, morgen, manana, demain, amanha, завтра",
    2: "day after tomorrow, ubermorgen, pasado manana, apres demain, depois de amanha, послезавтра",
}
DAYS_FROM_TODAY = {name: days for days, names in _NEAR_DAYS.items() for name in names.split(", ")}
"""Names such as "tomorrow", with a space in place of any hyphen or apostrophe."""


@cache
def month_numbers() -> dict[str, int]:
    """Each month's number, by its full and short names."""
    return {
        fold(name).rstrip("."): number
        for language, use, width in product(_LANGUAGES, ("format", "stand-alone"), _WIDTHS)
        for number, name in Locale(language).months[use][width].items()
    }


@cache
def weekday_numbers() -> dict[str, int]:
    """Each weekday's number, from 0 for Monday, by its full and short names."""
    numbers = {
        fold(name).rstrip(".").removesuffix("-feira"): number
        for language, width in product(_LANGUAGES, _WIDTHS)
        for number, name in Locale(language).days["format"][width].items()
    }
    # Russian changes the ending after "on": пятница, в пятницу.
    return numbers | {re.sub("а$", "у", name): number for name, number in numbers.items()}


@cache
def unit_words(unit: str) -> frozenset[str]:
    """The words that can follow a number of "weeks", "days", "hours" or "minutes".

    >>> {"d", "tage", "tagen", "jours", "дня"} <= unit_words("days")
    True
    """
    texts = (
        format_timedelta(
            timedelta(**{unit: count}),
            granularity=unit.removesuffix("s"),  # type: ignore[arg-type]
            threshold=float("inf"),
            add_direction=with_in,
            format=width,
            locale=language,
        )
        for language, with_in in product(_LANGUAGES, (False, True))
        for width in ("long", "short", "narrow")
        for count in (1, 2, 5)  # Russian has a different form for each.
    )
    return frozenset(re.findall(r"[^\W0-9]+", fold(text))[-1] for text in texts)
