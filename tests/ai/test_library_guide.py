"""The examples and names in docs/library.md are true."""

import doctest
import re
import shlex
import sys
from importlib import import_module
from inspect import Parameter, signature
from operator import attrgetter
from pathlib import Path

from click.testing import CliRunner

from bot.cli import main
from seabattle.engine import CLASSIC, Chart

PAGE = Path(__file__).parents[2] / "docs" / "library.md"
TEXT = PAGE.read_text(encoding="utf-8")


def block(language):
    (code,) = re.findall(f"```{language}\n(.*?)```", TEXT, re.DOTALL)
    return code


def test_the_session_gives_the_answers_shown():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted > 10
    assert not result.failed


def test_the_player_runs_by_the_command_shown(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(block("python"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    result = CliRunner().invoke(main, shlex.split(block("sh"))[1:])
    assert result.exit_code == 0
    assert "yours less Expert's: +" in result.stdout


def test_every_name_listed_exists_and_takes_the_arguments_shown():
    tables = re.findall(r"^\| From `([\w.]+)`(.*?)\n\n", TEXT, re.MULTILINE | re.DOTALL)
    listed = [
        (attrgetter(name)(import_module(module)), arguments)
        for module, rows in tables
        for name, arguments in re.findall(r"`([\w.]+)(\(.*?\))?`", rows)
    ]
    assert len(listed) > 40
    for thing, arguments in (one for one in listed if one[1]):
        shown = re.findall(r"[\w=]+", arguments)
        taken = [
            one.name if one.default is Parameter.empty else f"{one.name}={one.default}"
            for one in signature(thing).parameters.values()
            if one.name != "self"
        ]
        assert shown == taken[: len(shown)]
        assert all("=" in one for one in taken[len(shown) :])


def test_a_chart_has_every_member_listed():
    cells = re.findall(r"^\| (.*?) \|", TEXT.split("| On a chart |")[1], re.MULTILINE)
    names = re.findall(r"`(\w+)`", " ".join(cells))
    assert len(names) > 10
    assert all(hasattr(Chart(CLASSIC), name) for name in names)
