"""Every mode is played in made-up languages, to check all that members are shown."""

import re

import pytest

from seabattle import locales
from seabattle.hosting.installation import Installation
from tests.support.bot.tour import Seen, take_cyrillic_tour, take_tour
from tests.support.bot.world import running_world
from tests.support.languages import CYRILLIC, GREEK, Longest, Respelling, offer_only

_NAMES = r"ANN|BOB|CAT|ann|bob|cat|admin|UTC|(Asia|Europe)/\w+|English|Ελληνικά|Русский"
_NOT_WORDS = re.compile(rf"`[^`]*`|<[^>]*>|https?://\S+|\b({_NAMES})\b|🌐.*")


@pytest.fixture
async def tour(tmp_path, monkeypatch):
    async def take(**catalogues):
        offer_only(monkeypatch, **catalogues)
        seen = Seen(monkeypatch)
        async with running_world(Installation(tmp_path)) as world:
            await take_tour(world, seen, *catalogues)
        assert len(seen.texts) > 500
        assert len(seen.lettering) > 100
        return seen

    yield take
    locales.find_language.cache_clear()


async def test_all_text_is_marked_and_in_the_language_of_its_readers(tour):
    seen = await tour(ru=Respelling(CYRILLIC), el=Respelling(GREEK))
    texts = {one.text for one in (*seen.texts, *seen.lettering)}
    assert {word for text in texts for word in latin_words(text)} == set()
    for one in seen.texts:
        wrong = CYRILLIC if one.is_public else GREEK
        assert not set(_NOT_WORDS.sub("", one.text)) & set(wrong), one


async def test_the_longest_translations_fit_discords_limits_and_the_pictures(tour):
    seen = await tour(ru=Longest(), de=Longest())
    assert [one for one in seen.texts if len(one.text) > one.limit] == []
    assert [one.text for one in seen.lettering if one.overflows] == []


async def test_with_cyrillic_columns_no_screen_names_a_square_in_latin(
    tmp_path, monkeypatch, errors
):
    seen = Seen(monkeypatch)
    async with running_world(Installation(tmp_path)) as world:
        await take_cyrillic_tour(world, seen)
    texts = {_NOT_WORDS.sub("", one.text) for one in (*seen.texts, *seen.lettering)}
    assert [text for text in texts if re.search(r"\b[A-J]\d|^[B-J]$", text)] == []
    assert [one for one in seen.texts if len(one.text) > one.limit] == []
    assert [one.text for one in seen.lettering if one.overflows] == []


def latin_words(text):
    return [(word, text[:80]) for word in re.findall("[A-Za-z]{2,}", _NOT_WORDS.sub("", text))]
