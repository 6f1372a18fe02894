"""Changing some settings in `.env`, all at once, and keeping whatever else is there."""

import getpass
import io
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from dotenv.parser import parse_stream

from ...runtime.settings import ENV_FILE, BadSetting

_HEADER = "# Sea Battle's settings. Keep this file private. .env.example describes the others.\n"


def require_writable() -> None:
    with _draft():
        pass


def save(changes: Mapping[str, str]) -> None:
    """Set each variable, or remove it if its value is empty. Only the owner can read the result."""
    with _draft() as draft:
        text = ENV_FILE.read_bytes().decode("utf-8-sig") if ENV_FILE.exists() else _HEADER
        with draft.open("wb") as file:
            file.write(_with_changes(text, changes).encode())
            file.flush()
            os.fsync(file.fileno())
        _keep_owner(draft)
        draft.replace(ENV_FILE.resolve())


def _keep_owner(draft: Path) -> None:
    """Under sudo, leave `.env` to whoever had it or its folder, so that their bot can read it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        old = (ENV_FILE if ENV_FILE.exists() else draft.parent).stat()
        os.chown(draft, old.st_uid, old.st_gid)


def _with_changes(text: str, changes: Mapping[str, str]) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    to_add = {name: value for name, value in changes.items() if value}
    result = ""
    for entry in parse_stream(io.StringIO(text, newline="")):
        name, line = (entry.key or "").upper(), entry.original.string
        if name in changes:
            # Only its first line stays, since a later one would win. Blank lines above it do too.
            blank, value = line[: len(line) - len(line.lstrip())], to_add.pop(name, None)
            if value is None:
                line = blank.rstrip(" \t")
            elif value != entry.value:
                line = f"{blank}{name}={value}{newline}"
        result += line
    if to_add and result and not result.endswith(("\n", "\r")):
        result += newline
    return result + "".join(f"{name}={value}{newline}" for name, value in to_add.items())


@contextmanager
def _draft() -> Iterator[Path]:
    """A new, private file beside `.env`, which is deleted unless the block moves it."""
    folder = ENV_FILE.resolve().parent
    draft = folder / f"{ENV_FILE}.{os.getpid()}.draft"
    try:
        draft.touch(0o600, exist_ok=False)
        try:
            if sys.platform == "win32":  # It ignores the mode, and copies the folder's access.
                owner = f"{getpass.getuser()}:F"
                command = ["icacls", str(draft), "/inheritance:r", "/grant:r", owner]
                if subprocess.run(command, capture_output=True).returncode:
                    raise OSError(0, "this disk cannot keep a file private")
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadSetting(
            f"{ENV_FILE} cannot be written in {folder}: {error.strerror}. "
            "Move the project to a folder of your own, and run setup there."
        ) from None
