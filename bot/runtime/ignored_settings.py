"""Warnings about settings that have no effect. None quotes a value, which may be a secret."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches

from pydantic_settings import DotEnvSettingsSource

from .settings import COMMENT, KEYS, PREFIX, Settings

_ADDRESS = (f"{PREFIX}WEB_URL", f"{PREFIX}WEB_TUNNEL")
_NEEDS = {
    f"{PREFIX}METRICS_HOST": (f"{PREFIX}METRICS_PORT",),
    **dict.fromkeys((f"{PREFIX}WEB_PORT", f"{PREFIX}WEB_HOST", "DISCORD_CLIENT_SECRET"), _ADDRESS),
}
"""For a setting, the others of which it needs one."""
_BY_SHORT_NAME = {re.sub(f"^({PREFIX}|DISCORD_)", "", name): name for name in KEYS}
_LIKE_OURS = re.compile(rf"{PREFIX}(?!TEST_)([A-Z_]*)")


def ignored_settings() -> list[str]:
    """Return the warnings. Call `load_settings` first, which reports an unreadable `.env`."""
    in_file = DotEnvSettingsSource(Settings).env_vars
    given = {name.upper() for name in in_file}
    given |= {name.upper() for name, value in os.environ.items() if value}
    warnings = list(_unknown_names(given))
    for name, needs in _NEEDS.items():
        if name in given and given.isdisjoint(needs):
            warnings.append(f"{name} is ignored until {' or '.join(needs)} is set.")
    if f"{PREFIX}WEB_TUNNEL" in given:
        for name in sorted(given & {f"{PREFIX}WEB_URL", f"{PREFIX}WEB_HOST"}):
            warnings.append(f"{name} is ignored while {PREFIX}WEB_TUNNEL is set.")
    if COMMENT.search(os.environ.get(f"{PREFIX}DATA_DIR", "")):  # Refused unless games are there.
        warnings.append(
            f"{PREFIX}DATA_DIR has a # comment in its value, and the games are in a folder of "
            "that whole name. If that is a slip, stop the bot, move them and remove the comment."
        )
    return warnings


def _unknown_names(given: set[str]) -> Iterator[str]:
    """Warn of each name that is misspelt, has other text round it, or lacks only the prefix."""
    for name in sorted(given - KEYS.keys()):
        if found := _LIKE_OURS.search(name):
            close = get_close_matches(found[1], _BY_SHORT_NAME, n=1, cutoff=0.7)
            advice = (
                f"Write it as {_BY_SHORT_NAME[close[0]]}=value" if close else "See .env.example"
            )
            yield f"{found[0]} is ignored: there is no setting written that way. {advice}."
        elif PREFIX + name in KEYS.keys() - given:
            yield f"{name} is ignored. If it is meant for this bot, name it {PREFIX}{name}."
