"""Reading `.env`, and refusing a line that would otherwise pass for a missing setting."""

from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

# Undocumented, but the only way to learn of a line that python-dotenv skips.
from dotenv.parser import parse_stream

ENV_FILE = Path(".env")


class BadSetting(Exception):
    """One line for the host, naming the setting and what it takes."""


def read_env_file() -> dict[str, str | None]:
    try:
        text = ENV_FILE.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise BadSetting(f"{ENV_FILE} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadSetting(
            f"{ENV_FILE} is not UTF-8 text. Save it again with the encoding UTF-8."
        ) from None
    for entry in parse_stream(StringIO(text)):
        if entry.error or (entry.key and (entry.value is None or not entry.key.isprintable())):
            skipped = len(entry.original.string) - len(entry.original.string.lstrip("\n"))
            raise BadSetting(
                f"{ENV_FILE}, line {entry.original.line + skipped}, cannot be read. "
                "Write each setting as NAME=value, close any quotes, and save it as UTF-8."
            )
    return dotenv_values(stream=StringIO(text))
