import os
import re
from pathlib import Path

import pytest

from bot.runtime.settings import BadSetting, Settings, load_settings

EXAMPLE = Path(__file__).parents[3] / ".env.example"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("DISCORD_", "SEABATTLE_")):
            monkeypatch.delenv(name)

    def load(content):
        Path(".env").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings()

    return load


def test_the_example_documents_every_setting_and_loads(load):
    text = EXAMPLE.read_text(encoding="utf-8")
    names = {f"SEABATTLE_{name.upper()}" for name in Settings.model_fields if name != "token"}
    assert set(re.findall(r"^#? ?([A-Z_]+)=", text, re.MULTILINE)) == {*names, "DISCORD_TOKEN"}
    assert load(text).token is None
    assert load(re.sub(r"(?m)^# (?=[A-Z_]+=)", "", text)).shard_ids == [0, 1]


def test_a_file_saved_on_windows_works(load):
    settings = load(
        "\ufeffDISCORD_TOKEN = \" abc.def \" \r\n\r\n  SEABATTLE_SHARD_COUNT='8'\r\n"
        "SEABATTLE_SHARD_IDS= 0-2, 5 # mine\r\nSEABATTLE_DEV_GUILD_ID=\r\n"
    )
    assert (settings.require_token(), settings.shard_ids) == ("abc.def", [0, 1, 2, 5])
    assert "abc.def" not in repr(settings)


def test_the_environment_wins_over_the_file(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "outer")
    assert load("DISCORD_TOKEN=inner").require_token() == "outer"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("DISCORD_TOKEN=secret".encode("utf-16"), "not UTF-8"),
        ("# café\nDISCORD_TOKEN=secret".encode("cp1252"), "not UTF-8"),
        ('\n\nDISCORD_TOKEN="secret', "line 3"),
        ("secret", "line 1"),
        ("DISCORD_TOKEN=“secret”", "DISCORD_TOKEN: it has spaces or odd"),
        ("SEABATTLE_SHARD_IDS=1", "needs a SEABATTLE_SHARD_COUNT"),
        ("SEABATTLE_SHARD_IDS=one", "SEABATTLE_SHARD_IDS: write"),
        ('SEABATTLE_DATA_DIR="C:\\new"', "backslashes"),
        ("SEABATTLE_API_BASE=localhost", "SEABATTLE_API_BASE"),
    ],
)
def test_what_cannot_be_read_says_why_without_quoting_it(load, content, words):
    with pytest.raises(BadSetting, match=words) as problem:
        load(content)
    assert "secret" not in str(problem.value)
