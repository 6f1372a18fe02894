"""Marking what members read for gettext, and putting it into the reader's language.

Mark whole sentences, and name every placeholder, so that a translator can reorder them:

>>> _("{name} wins!", name="Ann")
'Ann wins!'
>>> ngettext("{count} shot", "{count} shots", 1200)
'1,200 shots'

Those translate at once, into the language set by `speaking`. Text that is written before its
reader is known, such as a refusal or a constant, is a `phrase` instead.

The dispatcher sets the member's language, and a public screen is drawn inside `in_language`. Show a
square with `translated()`, since column letters differ by language, and store it with `str()`. The
core never names a command: a refusal carries a `NextStep`, which a front end puts into words.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache, wraps
from gettext import NullTranslations
from typing import Any, Literal, NamedTuple, ParamSpec, TypeVar

from babel.dates import format_date, get_day_names
from babel.lists import format_list
from babel.numbers import format_decimal

P = ParamSpec("P")
T = TypeVar("T")


LATIN, CYRILLIC = "ABCDEFGHIJ", "АБВГДЕЖЗИК"
"""The two ways of lettering a board's columns."""
IN_CYRILLIC = "-Cyrl"
"""Ends the code of a language whose boards are lettered in Cyrillic, as in `ru-Cyrl`."""

_EXAMPLE_SQUARE = re.compile(r"\b[A-J](?=[0-9])")


class Language(NamedTuple):
    locale: str
    """The language's code as Babel writes it, for formatting dates and numbers."""
    catalogue: NullTranslations
    letters: str = LATIN
    """The columns' letters, wherever a square is shown or typed. What is stored is always Latin."""

    @property
    def code(self) -> str:
        """The code by which it is stored and found again, lettering included."""
        return self.locale if self.letters == LATIN else self.locale + IN_CYRILLIC


ENGLISH = Language("en", NullTranslations())

_current = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Set the language for this task, and for the work that it hands to other threads."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def lettered(letters: str) -> AbstractContextManager[None]:
    """Keep the language, but letter the columns as another screen does."""
    return speaking(_current.get()._replace(letters=letters))


def _(message: str, /, **values: object) -> str:
    return _fill(_current.get().catalogue.gettext(message), values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate a message in the plural form that suits `count`, which also fills `{count}`."""
    text = _current.get().catalogue.ngettext(singular, plural, count)
    return _fill(text, {"count": count if count < 1000 else number(count), **values})


def pgettext(meaning: str, message: str, /, **values: object) -> str:
    """Translate a word with several senses. `meaning` tells translators which is meant."""
    return _fill(_current.get().catalogue.pgettext(meaning, message), values)


@dataclass(frozen=True)
class Phrase:
    """Text that is translated when it is shown. `str()` gives the English."""

    message: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: tuple[str, int] | None = None

    def __str__(self) -> str:
        with speaking(ENGLISH):
            return self.translated()

    def translated(self) -> str:
        if self.plural:
            return ngettext(self.message, *self.plural, **self.values)
        return _(self.message, **self.values)


def phrase(message: str, /, **values: object) -> Phrase:
    """Mark text to be translated when shown. A value that is a phrase is translated with it."""
    return Phrase(message, values)


def plural_phrase(singular: str, plural: str, count: int, /, **values: object) -> Phrase:
    return Phrase(singular, values, (plural, count))


def marked(message: str) -> str:
    """Put a string in the catalogues and leave it as it is, for other code to translate."""
    return message


def number(value: float, places: int = 0) -> str:
    """Format a number with the language's own decimal and thousands marks."""
    return format_decimal(value, f"#,##0.{'0' * places}".rstrip("."), _current.get().locale)


def either(choices: Sequence[str]) -> str:
    """
    >>> either(["A", "B", "C"])
    'A, B, or C'
    """
    return format_list(choices, "or", _current.get().locale)


def day_name(day: date, *, with_year: bool = False) -> str:
    """
    >>> day_name(date(2026, 1, 5))
    'Monday 5 January'
    """
    # Translators: a date pattern in Unicode's notation, here "Monday 5 January".
    short = pgettext("date pattern", "EEEE d MMMM")
    # Translators: a date pattern in Unicode's notation, here "Monday 5 January 2026".
    long = pgettext("date pattern", "EEEE d MMMM y")
    return format_date(day, long if with_year else short, _current.get().locale)


def weekday_name(weekday: int, *, short: bool = False) -> str:
    """The name of a day of the week, where Monday is 0."""
    width: Literal["abbreviated", "wide"] = "abbreviated" if short else "wide"
    return str(get_day_names(width, "stand-alone", _current.get().locale)[weekday])


def date_name(day: date) -> str:
    """
    >>> date_name(date(2026, 1, 5))
    '5 January 2026'
    """
    # Translators: a date pattern in Unicode's notation, here "5 January 2026".
    return format_date(day, pgettext("date pattern", "d MMMM y"), _current.get().locale)


def month_name(day: date) -> str:
    """
    >>> month_name(date(2026, 1, 5))
    'January 2026'
    """
    # Translators: a date pattern in Unicode's notation, here "January 2026". It stands alone.
    return format_date(day, pgettext("date pattern", "LLLL y"), _current.get().locale)


def cached_by_language(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`, for a function whose result holds translated text."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        def compute(language: Language, /, *args: Any, **kwargs: Any) -> T:
            return function(*args, **kwargs)

        cached: Callable[..., T] = lru_cache(size)(compute)

        @wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> T:
            return cached(_current.get(), *args, **kwargs)

        return call

    return decorate


def _fill(text: str, values: Mapping[str, object]) -> str:
    """Fill in a text's placeholders. Phrases and squares are put in the reader's own terms."""
    if (letters := _current.get().letters) != LATIN:
        text = _EXAMPLE_SQUARE.sub(lambda found: letters[LATIN.index(found[0])], text)
    if not values:
        return text
    return text.format_map(
        {
            name: one.translated() if hasattr(one, "translated") else one
            for name, one in values.items()
        }
    )


def current_locale() -> str:
    """The code of the language set by `speaking`, as Babel writes it."""
    return _current.get().locale


def current_language() -> Language:
    return _current.get()
