"""Settings, from the environment or a `.env` file in the working folder."""

import re
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from seabattle.sessions.hosting import Installation

ENV_FILE = Path(".env")
PREFIX = "SEABATTLE_"


class BadSetting(Exception):
    """One line for the host, naming the setting and what it takes."""


class Settings(BaseSettings):
    """`.env.example` describes each of these."""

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
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @model_validator(mode="before")
    @classmethod
    def _without_stray_spaces(cls, values: dict[str, Any]) -> dict[str, Any]:
        # Docker's --env-file and Windows' `set` pass quotes and spaces through as they are.
        tidy = {
            k: v.strip().strip("\"'").strip() if isinstance(v, str) else v
            for k, v in values.items()
        }
        return {key: value for key, value in tidy.items() if value != ""}

    @field_validator("token")
    @classmethod
    def _fit_for_a_header(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().removeprefix("Bot ") if token else None
        if text and not re.fullmatch(r"[!-~]+", text):
            raise ValueError("it has spaces or odd characters in it; copy the token again")
        return SecretStr(text) if text else None

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: str) -> str:
        return level.lower()

    @field_validator("data_dir")
    @classmethod
    def _from_home(cls, folder: Path) -> Path:
        if not str(folder).isprintable():
            # In double quotes, the \n of C:\new is a line break.
            raise ValueError("write a path with backslashes without double quotes")
        return folder.expanduser()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, ids: object) -> object:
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
    def _shards_exist(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError(f"{PREFIX}SHARD_IDS needs a {PREFIX}SHARD_COUNT above every id in it")
        return self

    def installation(self) -> Installation:
        url = self.database_url.get_secret_value() if self.database_url else None
        return Installation(self.data_dir, url)

    def require_token(self) -> str:
        if self.token is None:
            raise BadSetting(
                "DISCORD_TOKEN is not set. Put your bot's token in .env (see .env.example), "
                "or try `seabattle demo`, which needs none."
            )
        return self.token.get_secret_value()


def load_settings() -> Settings:
    try:
        _check_env_file()
        return Settings()
    except ValidationError as errors:
        error = errors.errors(include_input=False)[0]
        problem = error["msg"].removeprefix("Value error, ")
        if not error["loc"]:
            raise BadSetting(f"{problem}.") from None
        name = str(error["loc"][0]).upper()
        name = name if name == "DISCORD_TOKEN" else PREFIX + name
        raise BadSetting(f"{name}: {problem}. See .env.example.") from None


def _check_env_file() -> None:
    """The library skips what it cannot parse, which would pass for a missing setting."""
    try:
        text = ENV_FILE.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return
    except OSError as error:
        raise BadSetting(f"{ENV_FILE} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise BadSetting(f"{ENV_FILE} is not UTF-8 text. Save it again with the encoding UTF-8.")
    for entry in parse_stream(StringIO(text)):
        if entry.error or (entry.key and entry.value is None):
            skipped = len(entry.original.string) - len(entry.original.string.lstrip("\n"))
            raise BadSetting(
                f"{ENV_FILE}, line {entry.original.line + skipped}, cannot be read. "
                "Write each setting as NAME=value, and close any quotes."
            )
