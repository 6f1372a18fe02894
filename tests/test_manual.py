"""The manual's links lead somewhere, and it names every command and option."""

import re
from pathlib import Path

import pytest

from bot.cli import main
from bot.features.commands import FOR_ADMINS, FOR_PLAYERS

PROJECT = Path(__file__).parents[1]
PAGES = sorted(
    [*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md"), PROJECT / "benchmarks/README.md"]
)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_every_link_and_picture_exists(page):
    broken = []
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert broken == []


def test_every_command_and_option_is_named():
    text = " ".join(page.read_text(encoding="utf-8") for page in PROJECT.glob("docs/*.md"))
    in_code = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", text))))
    names = set(main.commands)
    for command in (*FOR_PLAYERS, *FOR_ADMINS):
        names |= {command.name, *(option.display_name for option in command.parameters)}
    for option in (one for command in main.commands.values() for one in command.params):
        names |= {flag for flag in option.secondary_opts or option.opts if flag.startswith("--")}
    assert names - in_code == set()
