"""The languages on offer: English, and one for each gettext catalogue in this folder."""

from contextlib import AbstractContextManager
from functools import cache, lru_cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from seabattle.language import CYRILLIC, ENGLISH, IN_CYRILLIC, Language, speaking

FOLDER = Path(__file__).parent


def available() -> list[str]:
    return [ENGLISH.locale, *sorted(file.stem for file in FOLDER.glob("*.po"))]


def on_offer() -> list[str]:
    """The codes to choose from: each language, and Russian again with its own column letters."""
    return [*available(), *(code + IN_CYRILLIC for code in available() if code == "ru")]


@lru_cache(maxsize=64)
def find_language(code: str | None) -> Language:
    """The language with this code, or else another region's form of it, or else English."""
    if code and code.endswith(IN_CYRILLIC):
        return find_language(code.removesuffix(IN_CYRILLIC))._replace(letters=CYRILLIC)
    wanted = (code or "").replace("-", "_")
    related = [one for one in available() if one.split("_")[0] == wanted.split("_")[0]]
    found = wanted if wanted in related else next(iter(related), ENGLISH.locale)
    return ENGLISH if found == ENGLISH.locale else _load(found)


def in_language(code: str | None) -> AbstractContextManager[None]:
    return speaking(find_language(code))


def own_name(code: str) -> str:
    """A language's name in that language.

    >>> own_name("pt_BR")
    'Português (Brasil)'
    """
    if code.endswith(IN_CYRILLIC):
        return f"{own_name(code.removesuffix(IN_CYRILLIC))} ({CYRILLIC[0]}–{CYRILLIC[-1]})"
    name = Locale.parse(code).display_name or code
    return name[0].upper() + name[1:]


@cache
def _load(code: str) -> Language:
    """Load a catalogue. It is compiled in memory, so no way of installing needs a build step."""
    with (FOLDER / f"{code}.po").open("rb") as file:
        compiled = BytesIO()
        write_mo(compiled, read_po(file, code))
    return Language(code, GNUTranslations(BytesIO(compiled.getvalue())))
