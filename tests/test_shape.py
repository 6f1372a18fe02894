"""Rules about the source that import-linter cannot state."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from bot.features.game.presenter import PRESENTERS
from seabattle.compat.tables import MOVED
from seabattle.engine import OffBoard, parse_square
from seabattle.language import Language, speaking
from seabattle.model import Mode
from seabattle.modes import MODES
from tests.languages import Bracketing

PROJECT = Path(__file__).parents[1]
SOURCE = {
    path.relative_to(PROJECT).as_posix(): path.read_text(encoding="utf-8")
    for package in ("bot", "renderers", "seabattle")
    for path in (PROJECT / package).rglob("*.py")
    if "compat" not in path.parts
}
MESSAGES_IN = {"_": [0], "phrase": [0], "marked": [0], "pgettext": [1]}
MESSAGES_IN |= {"ngettext": [0, 1], "plural_phrase": [0, 1]}


def test_every_mode_has_its_object_and_its_presenter():
    assert set(MODES) == set(PRESENTERS) == set(Mode)


def test_only_storage_asks_which_mode_a_game_is():
    asks = re.compile(
        r"(\bis|\bis not|==|!=|\bin|case) \(?Mode\.|isinstance\([^)]*(Presenter|_mode)"
    )
    assert asks.search("if match.mode is Mode.DAILY")
    assert [
        name for name, text in SOURCE.items() if asks.search(text) and "storage" not in name
    ] == []


def test_the_core_names_no_command():
    assert [
        name for name, text in SOURCE.items() if "`/seabattle" in text and name[:3] != "bot"
    ] == []


def test_no_source_uses_a_path_that_has_gone():
    gone = [name for name in MOVED if f"{name.replace('.', '/')}.py" not in SOURCE and "." in name]
    assert [name for name in gone if any(f"from {name} " in text for text in SOURCE.values())] == []


def test_marked_text_is_literal_and_its_placeholders_are_named_and_filled():
    calls = [
        (name, node)
        for name, text in SOURCE.items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in MESSAGES_IN
        if name not in ("seabattle/language.py", "renderers/heat.py")
    ]
    assert len(calls) > 300
    for name, call in calls:
        given = {keyword.arg for keyword in call.keywords} | {"count"}
        for index in MESSAGES_IN[call.func.id]:
            assert isinstance(call.args[index], ast.Constant), (name, call.lineno)
            fields = {field for _, field, *_ in Formatter().parse(call.args[index].value)} - {None}
            assert all(map(str.isidentifier, fields)), (name, call.lineno)
            assert None in given or fields <= given, (name, call.lineno)


def test_a_refusal_is_translated_when_shown_and_stays_english_as_a_string():
    with pytest.raises(OffBoard) as caught:
        parse_square("K1", 10)
    with speaking(Language("en", Bracketing())):
        assert caught.value.translated() == f"⟦{caught.value}⟧"
    assert str(caught.value).startswith("There is no column K")
