"""Reading `.env`, and refusing a line that would otherwise pass for a missing setting."""

import re
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values

# Undocumented, but the only way to learn of a line that python-dotenv skips.
from dotenv.parser import parse_stream

ENV_FILE = Path(".env")

_OUR_NAME = re.compile(r"DISCORD_TOKEN|SEABATTLE_[A-Z_]+")


class BadSetting(Exception):
    """A setting that cannot be used. The text is one line that names it and what it takes."""


class Line(NamedTuple):
    number: int
    name: str
    value: str
    """The value as written, with any `${NAME}` still in it."""
    text: str


def read_env_file() -> dict[str, str | None]:
    return dotenv_values(stream=StringIO("\n".join(line.text for line in read_lines())))


def read_lines() -> list[Line]:
    """The lines of `.env` that give a value. An empty value is skipped, so it overrides nothing."""
    lines = []
    for entry in parse_stream(StringIO(_read_text())):
        text, name = entry.original.string, entry.key or ""
        number = entry.original.line + text.removesuffix(text.lstrip()).count("\n")
        is_wrapped = _OUR_NAME.search(name) and not re.fullmatch(r"\w+", name)
        if entry.error or is_wrapped or (name and (entry.value is None or not name.isprintable())):
            raise _unreadable(number, text)
        if entry.value:
            lines.append(Line(number, name, entry.value, text))
    return lines


def _read_text() -> str:
    try:
        return ENV_FILE.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise BadSetting(f"{ENV_FILE} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadSetting(
            f"{ENV_FILE} is not UTF-8 text. Save it again with the encoding UTF-8."
        ) from None


def _unreadable(number: int, text: str) -> BadSetting:
    """The error for a bad line. It quotes only a setting's name, as the line may hold a secret."""
    name = found[0] if (found := _OUR_NAME.search(text)) else "NAME"
    return BadSetting(
        f"{ENV_FILE}, line {number}, cannot be read. Write it as {name}=value, with no quote or "
        "other word before the name. Close any quotes round the value, and save it as UTF-8."
    )
