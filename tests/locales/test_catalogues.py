"""The real catalogues: complete, current, and safe to fill in and show."""

import re
from functools import cache
from random import Random

import pytest

from renderers import describe_chart, describe_fleet
from renderers.drawing.lettering import can_draw
from scripts import catalogues
from seabattle import locales
from seabattle.engine import CLASSIC, GRID, Chart, parse_fleet, random_fleet
from seabattle.engine.charts import answer

CODES = ["de", "es", "fr", "pt_BR", "ru"]
RUN = "Run `python -m scripts.catalogues`"


@cache
def in_source():
    return {(one.context, one.id) for one in catalogues.extract() if one.id}


@cache
def entries(code):
    return [one for one in catalogues.read(locales.FOLDER / f"{code}.po") if one.id]


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def pairs(code):
    """Each translated form, with the English that it stands for."""
    first_is_only_for_few = locales.find_language(code).catalogue.plural(21) != 0
    for entry in entries(code):
        english = forms(entry.id)
        for index, text in enumerate(forms(entry.string)):
            yield english[0 if index == 0 and first_is_only_for_few else -1], text


def kept_as_it_is(text):
    """Placeholders, commands, link targets and headings, and whether bold is left open."""
    parts = re.findall(r"\]\(\{\w+\}\)|`[^`]*`|\{[^}]*\}|[{}]|^#+ |^- ", text)
    return set(parts), text.count("**") % 2


def test_the_languages_on_offer_include_the_five():
    assert set(locales.available()) >= {"en", *CODES}


def test_the_template_is_what_the_source_marks():
    listed = {(one.context, one.id) for one in catalogues.read(catalogues.TEMPLATE) if one.id}
    assert listed == in_source(), RUN


@pytest.mark.parametrize("code", locales.available()[1:])
class TestEachCatalogue:
    def test_no_entry_is_missing_stale_or_unfinished(self, code):
        assert {(one.context, one.id) for one in entries(code)} == in_source(), RUN
        assert [one.id for one in entries(code) if one.fuzzy or not all(forms(one.string))] == []

    def test_placeholders_and_markup_are_those_of_the_english(self, code):
        assert [
            pair for pair in pairs(code) if kept_as_it_is(pair[0]) != kept_as_it_is(pair[1])
        ] == []

    def test_a_button_that_a_sentence_names_is_named_as_it_is_labelled(self, code):
        labels = {}
        for entry in entries(code):
            labels.setdefault(entry.id, []).append(entry.string)
        misnamed = [
            (name, text)
            for english, text in pairs(code)
            for name in re.findall(r"\*\*([^*{]+)\*\*", english)
            if name in labels and not any(f"**{label}**" in text for label in labels[name])
        ]
        assert misnamed == []

    def test_whatever_is_short_enough_for_a_button_or_a_form_stays_so(self, code):
        for english, text in pairs(code):
            assert len(english) > 25 or "{" in english or len(text) <= 45, text

    def test_the_font_has_every_letter(self, code):
        letters = {char for _, text in pairs(code) for char in text if char.isalpha()}
        assert [char for char in letters if not can_draw(char + char.upper())] == []

    @pytest.mark.parametrize("rules", [CLASSIC, GRID], ids=["classic", "grid"])
    def test_a_fleet_that_is_read_out_can_be_typed_back(self, code, rules):
        rng = Random(5)
        for _ in range(10):
            chart = Chart(rules, fleet=(fleet := random_fleet(rules, rng)))
            for square in rng.sample(rules.squares, rng.randrange(len(rules.squares))):
                if chart.afloat:
                    chart = chart.after(answer(rules, fleet, chart.tried, square))
            with locales.in_language(code):
                for text in (describe_fleet(fleet), describe_chart(chart, "Ann")):
                    assert set(parse_fleet(text, rules)) == set(fleet), text

    def test_the_forms_example_of_directions_can_be_typed(self, code):
        (example,) = (text for english, text in pairs(code) if "longest first, A1 down" in english)
        down = example.rpartition("A1 ")[2]
        with locales.in_language(code):
            fleet = parse_fleet(f"A1 {down}, C1-F1, C3-C5, E7-G7, J9-J10", CLASSIC)
        assert [str(ship) for ship in fleet[:2]] == ["A1-A5", "C1-F1"]


@pytest.mark.parametrize(
    ("asked", "found"),
    [("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt_BR"), ("en-GB", "en"), ("ja", "en")],
)
def test_discords_locales_fall_back_to_the_nearest_language(asked, found):
    assert locales.find_language(asked).locale == found
