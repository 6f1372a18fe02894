"""Settings that a host probably means to have an effect, and that have none.

Any of these may be deliberate or another program's, so they are warnings. None quotes a value.
"""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches

from .env_file import ENV_FILE, Line, read_lines
from .settings import COMMENT, KEYS, PREFIX, Settings, given_settings

_OTHER_PROGRAMS_NAMES = {
    **{name.removeprefix(PREFIX): name for name in KEYS if name.startswith(PREFIX)},
    **dict.fromkeys(("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN", f"{PREFIX}TOKEN"), "DISCORD_TOKEN"),
    **dict.fromkeys(("POSTGRES_URL", "DB_URL"), f"{PREFIX}DATABASE_URL"),
    **dict.fromkeys(("CLIENT_SECRET", f"{PREFIX}CLIENT_SECRET"), "DISCORD_CLIENT_SECRET"),
    "GUILD_ID": f"{PREFIX}DEV_GUILD_ID",
}
_WEB = (f"{PREFIX}WEB_PORT", f"{PREFIX}WEB_URL")
_NEEDS = {
    f"{PREFIX}METRICS_HOST": (f"{PREFIX}METRICS_PORT",),
    **dict.fromkeys((*_WEB, f"{PREFIX}WEB_HOST", "DISCORD_CLIENT_SECRET"), _WEB),
}
_FOR_THE_TESTS = f"{PREFIX}TEST_"
_REFERENCE = re.compile(r"\$\{(\w+)\}")


def ignored_settings(settings: Settings) -> list[str]:
    lines = read_lines()
    warnings = [*_unknown_names(lines), *_overridden(lines), *_empty_references(lines)]
    given = given_settings()
    for name, needs in _NEEDS.items():
        if name in given and (lacking := [one for one in needs if one not in given]):
            warnings.append(f"{name} is ignored until {lacking[0]} is set.")
    if COMMENT.search(os.environ.get(f"{PREFIX}DATA_DIR", "")):  # Refused unless games are there.
        warnings.append(
            f"{PREFIX}DATA_DIR has a # comment in its value, and the games are in a folder of "
            "that whole name. If that is a slip, stop the bot, move them and remove the comment."
        )
    if not ENV_FILE.exists():
        # Windows adds .txt to a new text file's name, and then hides it.
        strays = (name for name in (".env.txt", "env.txt") if ENV_FILE.with_name(name).is_file())
        warnings += [f"{name} is ignored. Rename it to {ENV_FILE}." for name in strays]
    return warnings


def _unknown_names(lines: list[Line]) -> Iterator[str]:
    given, in_file = given_settings(), {line.name: line for line in lines}
    referred_to = {name for line in lines for name in re.findall(r"\$\{(\w+)", line.value)}
    for name in sorted({*in_file, *(name for name, value in os.environ.items() if value)}):
        upper = name.upper()
        if upper in KEYS or upper.startswith(_FOR_THE_TESTS) or name in referred_to:
            continue
        is_ours, meant = upper.startswith(PREFIX), _name_meant(upper)
        if meant and (is_ours or meant not in given):
            shown = name if re.fullmatch(r"\w+", name, re.ASCII) else ascii(name)
            yield f"{shown} is ignored. If it is meant for this bot, name it {meant}."
        elif is_ours:
            yield f"{name} is ignored: there is no such setting. See .env.example."
        elif name in in_file and name not in os.environ:
            # Anything that is not written like a name could be part of a secret.
            shown = name if re.fullmatch(r"[A-Z_]+", name) else "the line"
            yield (
                f"{ENV_FILE}, line {in_file[name].number}: {shown} is ignored. Only the "
                "settings in .env.example are read from there; put others in the environment."
            )


def _name_meant(name: str) -> str | None:
    if name in _OTHER_PROGRAMS_NAMES:
        return _OTHER_PROGRAMS_NAMES[name]
    if name.startswith(PREFIX):  # The shared prefix would make any two names look alike.
        close = get_close_matches(name.removeprefix(PREFIX), _OTHER_PROGRAMS_NAMES, n=1, cutoff=0.7)
        return _OTHER_PROGRAMS_NAMES[close[0]] if close else None
    return next(iter(get_close_matches(name, KEYS, n=1, cutoff=0.85)), None)


def _overridden(lines: list[Line]) -> Iterator[str]:
    last = {line.name.upper(): line for line in lines}
    for line in lines:
        name = line.name.upper()
        if name not in KEYS:
            continue
        ignored = f"{ENV_FILE}, line {line.number}: {name} is ignored"
        if line.value != last[name].value:
            yield f"{ignored}, because line {last[name].number} sets it again. Remove one."
        elif (os.environ.get(name) or line.value) != line.value and "${" not in line.value:
            yield f"{ignored}, because the environment gives it another value. Remove one."


def _empty_references(lines: list[Line]) -> Iterator[str]:
    known = set(os.environ)
    for line in lines:
        for name in _REFERENCE.findall(line.value):
            if name not in known and line.name.upper() in KEYS:
                yield (
                    f"{ENV_FILE}, line {line.number}: {line.name} has a ${{…}} in it that is read "
                    "as nothing. Set that variable on an earlier line, or write the value out."
                )
        known.add(line.name)
