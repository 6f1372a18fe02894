"""Rules about the source that import-linter cannot state."""

import ast
import re
from inspect import isclass, isfunction, ismodule
from pathlib import Path
from pkgutil import resolve_name
from string import Formatter

import pytest

from bot.features.play.presenter import PRESENTERS
from seabattle.engine import OffBoard, parse_square
from seabattle.language import Language, speaking
from seabattle.play.mode import MODES
from tests.support.languages import Bracketing

PROJECT = Path(__file__).parents[1]
SOURCE = {
    path.relative_to(PROJECT).as_posix(): path.read_text(encoding="utf-8")
    for package in ("bot", "renderers", "seabattle")
    for path in (PROJECT / package).rglob("*.py")
}
MESSAGES_IN = {"_": [0], "phrase": [0], "marked": [0], "pgettext": [1]}
MESSAGES_IN |= {"ngettext": [0, 1], "plural_phrase": [0, 1]}


def test_every_mode_has_its_object_and_its_presenter():
    assert set(MODES) == set(PRESENTERS)


def test_no_code_asks_which_mode_a_game_is():
    names = "|".join(["COMPUTER_MODE", *(name.upper().replace("-", "_") for name in MODES)])
    asks = re.compile(rf"(?<!rows)(?<!row)(?<!\.c)\.mode (==|!=|in|not in) \(?({names})\b")
    assert asks.search("if match.mode == DAILY")
    assert not asks.search("games.c.mode == DAILY")
    assert [name for name, text in SOURCE.items() if asks.search(text)] == []


def test_the_core_names_no_command():
    assert [
        name for name, text in SOURCE.items() if "`/seabattle" in text and name[:3] != "bot"
    ] == []


def test_marked_text_is_literal_and_its_placeholders_are_named_and_filled():
    calls = [
        (name, node)
        for name, text in SOURCE.items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in MESSAGES_IN
        if name != "seabattle/language.py"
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


def test_the_bot_imports_itself_only_relatively():
    """As an extension it is loaded under another name, and `bot` may be the host's own file."""
    absolute = re.compile(r"^\s*(from|import) bot\b", re.MULTILINE)
    assert [name for name, text in SOURCE.items() if absolute.search(text)] == []


def used_from_the_core(source):
    """Each function or class that a module names, of the parts of the core that hold games."""
    nodes = list(ast.walk(ast.parse(source)))
    imported = {
        one.asname or one.name: resolve_name(f"{node.module}.{one.name}")
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        and re.match(r"seabattle(?!\.(engine|ai))", node.module or "")
        for one in node.names
    }
    yield from imported.values()
    for node in (one for one in nodes if isinstance(one, ast.Attribute)):
        if ismodule(module := imported.get(getattr(node.value, "id", None))):
            yield getattr(module, node.attr)


def hands_out_a_secret(thing):
    if isclass(thing):
        members = (getattr(thing, name) for name in dir(thing) if not name.startswith("_"))
        return any(
            hands_out_a_secret(getattr(one, "fget", one)) for one in members if not isclass(one)
        )
    returned = getattr(thing, "__annotations__", {}).get("return") if isfunction(thing) else None
    return bool(re.search(r"\b(Match|Game|Ship)\b", str(returned)))


def test_nothing_that_a_front_end_calls_returns_a_match_or_a_fleet():
    assert all(
        map(
            hands_out_a_secret,
            used_from_the_core("from seabattle.features.daily.puzzles import fleet_for"),
        )
    )
    for name, text in SOURCE.items():
        if name.startswith("bot"):
            assert not list(filter(hands_out_a_secret, used_from_the_core(text))), name
            assert not re.search(r"\b(_match|_?view_of|board_view|context\.database)\b", text), name
