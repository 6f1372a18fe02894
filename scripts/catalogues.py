"""Bring the gettext template and catalogues up to date: `python -m scripts.catalogues [CODE]`.

With a language's code, such as `pl`, it also starts a catalogue for that language. It reads the
source itself because, on Python 3.11, `pybabel extract` misses calls inside f-strings.
"""

import ast
import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from seabattle.locales import FOLDER

PROJECT = Path(__file__).parents[1]
TEMPLATE = FOLDER / "seabattle.pot"
TEXTS_IN = {"_": 1, "phrase": 1, "marked": 1, "pgettext": 2, "ngettext": 2, "plural_phrase": 2}
"""The functions that mark text, and how many of their first arguments are that text."""

_ABOUT = {"project": "Sea Battle", "version": "1", "charset": "utf-8", "fuzzy": False}
_ABOUT |= {"msgid_bugs_address": " ", "last_translator": " ", "language_team": " "}


def source_files() -> list[Path]:
    return sorted(
        path
        for package in ("bot", "renderers", "seabattle")
        for path in (PROJECT / package).rglob("*.py")
    )


def extract() -> Catalog:
    template = Catalog(header_comment="# Sea Battle, under the MIT licence.", **_ABOUT)
    for path in source_files():
        source = path.read_text(encoding="utf-8")
        for line, function, texts in sorted(_marked_in(source)):
            context = texts.pop(0) if function == "pgettext" else None
            template.add(
                texts[0] if len(texts) == 1 else tuple(texts),
                locations=[(path.relative_to(PROJECT).as_posix(), 0)],
                auto_comments=_note_above(source.splitlines(), line),
                context=context,
            ).flags.discard("python-format")  # Babel takes "5% of" for a placeholder.
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def write(path: Path, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags.discard("python-format")
    with path.open("wb") as file:
        # Sorted by text, so that moving code does not reorder the files.
        write_po(file, catalogue, 100, sort_output=True, include_lineno=False, ignore_obsolete=True)


def _marked_in(source: str) -> Iterator[tuple[int, str, list[str]]]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in TEXTS_IN:
            texts = node.args[: TEXTS_IN[name]]
            if all(isinstance(text, ast.Constant) for text in texts):
                yield node.lineno, name, [ast.literal_eval(text) for text in texts]


def _note_above(lines: list[str], number: int) -> list[str]:
    above = (line.strip() for line in reversed(lines[: number - 1]))
    comments = [line.lstrip("# ") for line in takewhile(lambda line: line[:1] == "#", above)]
    note = " ".join(reversed(comments)).partition("Translators: ")[2]
    return [note] if note else []


def main(new_codes: list[str]) -> None:
    template = extract()
    if TEMPLATE.exists():
        template.creation_date = read(TEMPLATE).creation_date
    write(TEMPLATE, template)
    for code in new_codes:
        if not (path := FOLDER / f"{code}.po").exists():
            write(path, Catalog(code, header_comment=template.header_comment, **_ABOUT))
    for path in sorted(FOLDER.glob("*.po")):
        catalogue = read(path)
        catalogue.update(template, update_creation_date=False)
        write(path, catalogue)
        to_do = sum(one.fuzzy or not all(_forms(one.string)) for one in catalogue if one.id)
        print(f"{path.name}: {to_do} of {len(catalogue)} to translate")


def _forms(text: object) -> list[object]:
    return list(text) if isinstance(text, tuple | list) else [text]


if __name__ == "__main__":
    main(sys.argv[1:])
