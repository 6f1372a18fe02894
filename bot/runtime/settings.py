"""Settings, from the environment or a `.env` file in the working folder."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from platformdirs import user_data_path
from pydantic import (
    Field,
    HttpUrl,
    SecretStr,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from yarl import URL

from seabattle.engine.typed import fold
from seabattle.features.daily.puzzles import USUAL_SONAR_DAYS
from seabattle.hosting.installation import FILE_NAME, Installation
from seabattle.times.calendar_words import weekday_numbers

ENV_FILE = Path(".env")
PREFIX = "SEABATTLE_"
DEFAULT_WEB_PORT = 8080

_LONGEST_URL = 400
_HOST = re.compile(r"[\w-]+(\.[\w-]+)*\.?|\[[0-9a-f:]+]")
COMMENT = re.compile(r"(^|\s)#")
_NOT_A_PLAIN_PATH = {
    r"\$[{(A-Za-z_]|%\w+%": "a variable in it that nothing has filled in. Write the path out",
    r"^~": "a ~ that names nobody's home folder. Write ~/ or the whole path",
    r"^[“”„‘’«`]|[,;]$|\s;": "quotes or punctuation round it. Write only the path",
}


class BadSetting(Exception):
    """A setting that cannot be used. The text is one line that names it and what it takes."""


class Settings(BaseSettings):
    """The bot's settings. `.env.example` describes each of them."""

    model_config = SettingsConfigDict(
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_prefix=PREFIX,
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    data_dir: Path = Field(default_factory=lambda: user_data_path("seabattle", appauthor=False))
    database_url: SecretStr | None = None
    dev_guild_id: int | None = Field(default=None, gt=0, lt=2**63)
    clicks_per_minute: int = Field(default=240, ge=0)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    api_base: str | None = Field(default=None, pattern=r"^https?://\S+$")
    gateway_url: str | None = Field(default=None, pattern=r"^wss?://\S+$")
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    web_port: int | None = Field(default=None, ge=1, le=65535)
    web_host: str = "127.0.0.1"
    web_url: str | None = None
    web_tunnel: Literal["cloudflare", "tailscale"] | None = None
    client_secret: SecretStr | None = Field(default=None, validation_alias="DISCORD_CLIENT_SECRET")
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    sonar_days: Annotated[frozenset[int], NoDecode] = USUAL_SONAR_DAYS
    backup_days: int = Field(default=0, ge=0)
    support_url: Annotated[HttpUrl, Field(max_length=_LONGEST_URL)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _check_and_strip(cls, values: dict[str, Any]) -> dict[str, Any]:
        for name, key in KEYS.items():
            if isinstance(value := values.get(key), str):
                _refuse_if_misread(name, value)
        tidy = {k: _unquoted(v) if isinstance(v, str) else v for k, v in values.items()}
        return {key: value for key, value in tidy.items() if value != ""}

    @field_validator("token")
    @classmethod
    def _check_token(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().removeprefix("Bot ") if token else None
        if text and not re.fullmatch(r"[!-~]+", text):
            raise ValueError("it has spaces or odd characters in it; copy the token again")
        return SecretStr(text) if text else None

    @field_validator("web_url")
    @classmethod
    def _normalise_url(cls, text: str | None) -> str | None:
        if text is None:
            return None
        advice = ValueError("write only the address that members open, as https://sea.example.org")
        try:
            url = TypeAdapter(HttpUrl).validate_python(text)
        except ValidationError:
            raise advice from None
        # Browsers allow punctuation in a host's name, but no such name can be looked up.
        if not _HOST.fullmatch(url.host or "") or re.search(r"[\s?#@;]|,$", text):
            raise advice
        address = str(URL(str(url))).rstrip("/") + "/"
        if len(address) > _LONGEST_URL:
            raise ValueError(f"it must fit in a link button: keep it to {_LONGEST_URL} characters")
        return address

    @field_validator("web_host", "metrics_host")
    @classmethod
    def _drop_brackets(cls, host: str) -> str:
        """Read `[::1]`, which is how an IPv6 address is written in a URL."""
        return host[1:-1] if host.startswith("[") and host.endswith("]") else host

    @field_validator("log_level", "web_tunnel", mode="before")
    @classmethod
    def _lower_case(cls, word: str | None) -> str | None:
        return word and word.lower()

    @field_validator("data_dir")
    @classmethod
    def _expand_home(cls, folder: Path) -> Path:
        if not str(folder).isprintable():
            # In double quotes, the \n of C:\new is a line break.
            raise ValueError("write a path with backslashes without double quotes")
        try:
            os.fsencode(folder)
        except UnicodeEncodeError:
            raise ValueError("this system's locale lacks its letters; set PYTHONUTF8=1") from None
        return folder.expanduser()

    @field_validator("sonar_days", mode="before")
    @classmethod
    def _parse_days(cls, days: object) -> object:
        if not isinstance(days, str):
            return days
        names = fold(days).replace(",", " ").split()
        if names == ["none"]:
            return frozenset()
        if not names or not weekday_numbers().keys() >= set(names):
            raise ValueError("write days of the week, as mon,wed,sat, or none")
        return frozenset(weekday_numbers()[name] for name in names)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _parse_shard_ids(cls, ids: object) -> object:
        if not isinstance(ids, str):
            return ids
        spans = [
            re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)
            for part in re.split(r"[\s,]+", ids.strip("[] ,"))
        ]
        if not all(span and int(span[1]) <= int(span[2] or span[1]) for span in spans):
            raise ValueError("write shard numbers as 0,1,2 or 0-2")
        return sorted(
            {n for span in spans if span for n in range(int(span[1]), int(span[2] or span[1]) + 1)}
        )

    @model_validator(mode="after")
    def _check_shard_ids(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError(f"{PREFIX}SHARD_IDS needs a {PREFIX}SHARD_COUNT above every id in it")
        return self

    def installation(self) -> Installation:
        url = self.database_url.get_secret_value() if self.database_url else None
        return Installation(self.data_dir, url)

    def where_to_listen(self) -> tuple[str, int]:
        """The host and port that the touch board listens on, when `web_url` leads to it."""
        if self.web_port:
            return self.web_host, self.web_port
        if (port := os.environ.get("PORT", "")).isdecimal() and 0 < int(port) < 2**16:
            # A platform that names the port connects to it from outside the container.
            return self.web_host if "web_host" in self.model_fields_set else "0.0.0.0", int(port)
        url = URL(self.web_url or "")
        # The bot speaks no HTTPS, so only a plain address can lead straight to it.
        return self.web_host, (url.scheme == "http" and url.explicit_port) or DEFAULT_WEB_PORT

    def require_token(self) -> str:
        if self.token is None:
            raise BadSetting(
                f"DISCORD_TOKEN is not set. {why_no_token()} Run {command_line('setup')}, "
                f"or try {command_line('demo')}, which needs no token."
            )
        return self.token.get_secret_value()


KEYS = dict(
    (str(field.validation_alias),) * 2 if field.validation_alias else (PREFIX + name.upper(), name)
    for name, field in Settings.model_fields.items()
)
"""For each setting's variable, its key in the values that pydantic validates."""


def load_settings(**in_place: str) -> Settings:
    """Read the environment and `.env`. Raises `BadSetting` for the first unusable value.

    A variable given `in_place` wins over both, and an empty one counts as not set.
    """
    given: dict[str, Any] = {KEYS[name]: value for name, value in in_place.items()}
    try:
        return Settings(**given)
    except UnicodeDecodeError:
        raise BadSetting(
            f"{ENV_FILE} is not UTF-8 text. Save it again with the encoding UTF-8."
        ) from None
    except OSError as failure:
        raise BadSetting(f"{ENV_FILE} cannot be read: {failure.strerror}.") from None
    except ValidationError as errors:
        error = errors.errors(include_input=False)[0]
        problem = error["msg"].removeprefix("Value error, ")
        if not error["loc"]:
            raise BadSetting(f"{problem}.") from None
        name = str(error["loc"][0]).upper()
        name = name if name in KEYS else PREFIX + name
        raise BadSetting(f"{name}: {problem}. See .env.example.") from None


def why_no_token() -> str:
    if ENV_FILE.is_file():
        return f"{ENV_FILE} gives it no value. If it has two such lines, the last one counts."
    return f"This folder has no file named {ENV_FILE}, which Windows may save as {ENV_FILE}.txt."


def command_line(command: str) -> str:
    """How this host runs one of the `seabattle` commands, in backticks."""
    python = "py" if sys.platform == "win32" else "python3"
    return f"`{python} run.py {command}`" if Path("run.py").is_file() else f"`seabattle {command}`"


def _refuse_if_misread(name: str, value: str) -> None:
    """Refuse a value with a stray comment, or a data folder that looks like a slip.

    Almost any text makes a folder's name, so a slip would start a new, empty database.
    """
    # pathlib would raise for an unknown user or a closed folder, which are reported elsewhere.
    path = os.path.expanduser(_unquoted(value)) if KEYS[name] == "data_dir" else ""  # noqa: PTH111
    if path and os.path.isfile(Path(path, FILE_NAME)):  # noqa: PTH113
        return  # However odd its name, that is where the games are.
    # In .env a comment has been taken off by now, unless it is all that follows the `=`.
    if COMMENT.search(value) and (value in os.environ.values() or value.startswith("#")):
        raise BadSetting(
            f"{name} has a # comment in its value, as systemd and Docker pass one on. "
            "Move the comment to a line of its own."
        )
    for sign, problem in _NOT_A_PLAIN_PATH.items():
        if re.search(sign, path):
            raise BadSetting(f"{name} has {problem}.")


def _unquoted(value: str) -> str:
    # Docker's --env-file and Windows' `set` pass quotes and spaces through as they are.
    return value.strip().strip("\"'").strip()
