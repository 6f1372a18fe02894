"""The examples and names in docs/library.md are true."""

import doctest
import re
import shlex
import sys
from importlib import import_module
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
    assert result.attempted > 10 and not result.failed


def test_the_player_runs_by_the_command_shown(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(block("python"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    result = CliRunner().invoke(main, shlex.split(block("sh"))[1:])
    assert result.exit_code == 0 and "yours less Expert's: +" in result.stdout


def test_every_name_listed_exists():
    names, members = TEXT.split("| Module |")[1].split("| On a chart |")
    rows = re.findall(r"^\| `([\w.]+)` \| (.*?) \|", names, re.MULTILINE)
    owners = [(import_module(module), listed) for module, listed in rows]
    owners += [(Chart(CLASSIC), one) for one in re.findall(r"^\| (.*?) \|", members, re.MULTILINE)]
    listed = [(owner, name) for owner, cell in owners for name in re.findall(r"`(\w+)`", cell)]
    assert len(listed) > 40
    assert [name for owner, name in listed if not hasattr(owner, name)] == []
