import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.runtime.ignored_settings import ignored_settings
from bot.runtime.settings import KEYS, BadSetting, Settings, load_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path)})

    def load(content):
        Path(".env").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings()

    return load


def test_the_example_documents_every_setting_and_loads(load):
    text = EXAMPLE.read_text(encoding="utf-8")
    assert len(KEYS) == len(Settings.model_fields)
    assert set(re.findall(r"^#? ?([A-Z_]+)=", text, re.MULTILINE)) == set(KEYS)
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
        ("DISCORD_TOKEN=“secret”", "DISCORD_TOKEN: it has spaces or odd"),
        ("SEABATTLE_SHARD_IDS=1", "needs a SEABATTLE_SHARD_COUNT"),
        ("SEABATTLE_SHARD_IDS=one", "SEABATTLE_SHARD_IDS: write"),
        ('SEABATTLE_DATA_DIR="C:\\new"', "backslashes"),
        ("SEABATTLE_API_BASE=localhost", "SEABATTLE_API_BASE"),
        ("SEABATTLE_DATA_DIR=#secret", "# comment"),
        ("SEABATTLE_DATA_DIR=$HOME/secret", "a variable in it"),
        ("SEABATTLE_DATA_DIR=%APPDATA%/secret", "a variable in it"),
        ("SEABATTLE_DATA_DIR=~no-such-user/secret", "nobody's home"),
        ("SEABATTLE_DATA_DIR=“/secret”", "quotes or punctuation"),
        ("SEABATTLE_DATA_DIR=/secret;", "quotes or punctuation"),
        ("SEABATTLE_WEB_TUNNEL=secret", "SEABATTLE_WEB_TUNNEL: .*'cloudflare' or 'tailscale'"),
        ("SEABATTLE_BACKUP_DAYS=-1", "SEABATTLE_BACKUP_DAYS"),
    ],
)
def test_what_cannot_be_read_says_why_without_quoting_it(load, content, words):
    with pytest.raises(BadSetting, match=words) as problem:
        load(content)
    assert "secret" not in str(problem.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SEABATTLE_DATA_DIR", "/x/data # note"),
        ("SEABATTLE_DATA_DIR", '"/x/data"\t#note'),
        ("SEABATTLE_DATABASE_URL", "sqlite:///x/games # note"),
        ("SEABATTLE_BACKUP_DAYS", "7 # a week"),
    ],
)
def test_a_comment_that_systemd_passes_on_is_refused(load, name, value):
    os.environ[name] = value
    with pytest.raises(BadSetting, match=f"{name} has a # comment.*line of its own"):
        load("")


def test_an_oddly_named_folder_works_if_it_is_quoted_or_holds_the_games(load):
    assert load('SEABATTLE_DATA_DIR="Disk #2" # mine').data_dir == Path("Disk #2")
    Path("data # note").mkdir()
    Path("data # note/seabattle.sqlite3").touch()
    os.environ["SEABATTLE_DATA_DIR"] = "data # note"
    assert load("").data_dir == Path("data # note")
    assert "has a # comment" in ignored_settings()[0]


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ('A=1\nB=2\nDISCORD_TOKEN="secret', 3),
        ("set SEABATTLE_DATA_DIR=secret", 1),
        ("A=1\nSEABATTLE_DATA_DIR: secret", 2),
    ],
)
def test_a_line_that_is_not_a_setting_is_named_by_its_number(load, caplog, content, line):
    assert load(content).model_fields_set == set()
    assert f"could not parse statement starting at line {line}" in caplog.text
    assert "secret" not in caplog.text


def test_a_token_pasted_above_the_examples_empty_line_is_explained(load):
    settings = load("DISCORD_TOKEN=abc\n" + EXAMPLE.read_text(encoding="utf-8"))
    with pytest.raises(BadSetting, match="two such lines, the last one counts"):
        settings.require_token()


@pytest.mark.parametrize(
    ("environment", "content", "words"),
    [
        ({"DATABASE_URL": "secret"}, "", "DATABASE_URL is ignored.*name it SEABATTLE_DATABASE_URL"),
        ({}, "DATABASE_URL=secret", "name it SEABATTLE_DATABASE_URL"),
        ({"SEABATTLE_DATADIR": "secret"}, "", "SEABATTLE_DATADIR .* as SEABATTLE_DATA_DIR=value"),
        ({}, "SEABATTLE_BACKUP_DAY=3", "as SEABATTLE_BACKUP_DAYS=value"),
        ({}, "SEABATTLE_COLOUR=secret", "SEABATTLE_COLOUR is ignored: there is no setting"),
        ({}, "SEABATTLE_TOKEN=secret", "as DISCORD_TOKEN=value"),
        ({"SEABATTLE_DATA_DIR ": "secret"}, "", "as SEABATTLE_DATA_DIR=value"),
        ({}, '"SEABATTLE_DATA_DIR=secret"', "as SEABATTLE_DATA_DIR=value"),
        ({}, '$env:SEABATTLE_DATA_DIR="secret"', "as SEABATTLE_DATA_DIR=value"),
        ({}, "SEABATTLE_DATA_DIR:secret", "as SEABATTLE_DATA_DIR=value"),
        ({}, "SEABATTLE_WEB_PORT=80", "until SEABATTLE_WEB_URL or SEABATTLE_WEB_TUNNEL is set"),
        ({"SEABATTLE_WEB_URL": "http://secret"}, "SEABATTLE_WEB_TUNNEL=Tailscale", "URL .* while"),
        ({}, "SEABATTLE_METRICS_HOST=secret", "until SEABATTLE_METRICS_PORT is set"),
    ],
)
def test_a_setting_without_effect_is_named_without_its_value(load, environment, content, words):
    os.environ.update(environment)
    load(content)
    (warning,) = ignored_settings()
    assert re.search(words, warning)
    assert "secret" not in warning.lower()


@pytest.mark.parametrize(
    ("environment", "content"),
    [
        ({"DATABASE_URL": "a"}, "SEABATTLE_DATABASE_URL=b"),
        ({"DATABASE_URL": "a"}, "SEABATTLE_DATABASE_URL=${DATABASE_URL}"),
        ({"DISCORD_TOKEN": "a"}, "discord_token=a"),
        ({"PATH": "/bin", "SERVER_PORT": "1", "SEABATTLE_TEST_POSTGRES_BIN": "/bin"}, ""),
        ({}, "BASE=/srv\nSEABATTLE_DATA_DIR=${BASE}/data"),
    ],
)
def test_sound_settings_get_no_warning(load, environment, content):
    os.environ.update(environment)
    load(content)
    assert ignored_settings() == []


def test_a_file_that_notepad_renamed_is_pointed_out_at_start(load):
    Path(".env.txt").write_text("DISCORD_TOKEN=abc")
    result = CliRunner().invoke(main, ["run"])
    assert result.exit_code == 1
    assert "no file named .env, which Windows may save as .env.txt" in result.stderr


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("https://Sea.Example.org", "https://sea.example.org/"),
        ("https://example.org:443/sea//", "https://example.org/sea/"),
        ("http://127.0.0.1:8080/", "http://127.0.0.1:8080/"),
        ("http://[::1]:8080", "http://[::1]:8080/"),
        ("https://море.рф/бой", "https://xn--e1angi.xn--p1ai/%D0%B1%D0%BE%D0%B9/"),
    ],
)
def test_the_touch_boards_address_is_read_as_a_browser_writes_it(load, given, read):
    assert load(f"SEABATTLE_WEB_URL={given}").web_url == read
    assert ignored_settings() == []


@pytest.mark.parametrize(
    ("platform_port", "content", "where"),
    [
        ("", "https://a.org", ("127.0.0.1", 8080)),
        ("", "https://a.org:8443", ("127.0.0.1", 8080)),
        ("", "http://localhost:9000", ("127.0.0.1", 9000)),
        ("5000", "https://a.org", ("0.0.0.0", 5000)),
        ("tcp://db:1", "https://a.org", ("127.0.0.1", 8080)),
        ("5000", "https://a.org\nSEABATTLE_WEB_HOST=::", ("::", 5000)),
        ("5000", "https://a.org\nSEABATTLE_WEB_PORT=81", ("127.0.0.1", 81)),
    ],
)
def test_an_address_alone_is_enough(load, platform_port, content, where):
    os.environ["PORT"] = platform_port
    assert load(f"SEABATTLE_WEB_URL={content}").where_to_listen() == where


@pytest.mark.parametrize(
    "given",
    [
        *("example.org", "ws://a.org", "https://", "https://a.org/?x", "http://a:b"),
        *(
            "https://a.org;",
            "https://a.org,",
            "https://a.org/;",
            "https://<a.org>",
            "https://a..org",
        ),
        *("https://a.org)", "https://${DOMAIN", "https://a.org:99999", "https://*.a.org"),
    ],
)
def test_an_address_that_no_browser_could_open_is_refused(load, given):
    with pytest.raises(BadSetting, match="SEABATTLE_WEB_URL"):
        load(f"SEABATTLE_WEB_URL={given}")


def test_a_host_to_listen_on_may_be_written_in_brackets(load):
    settings = load("SEABATTLE_WEB_HOST=[::1]\nSEABATTLE_METRICS_HOST=[::]")
    assert (settings.web_host, settings.metrics_host) == ("::1", "::")


def test_a_folder_that_the_locale_cannot_spell_is_refused(load, monkeypatch):
    monkeypatch.setattr(os, "fsencode", lambda path: os.fspath(path).encode("ascii"))
    with pytest.raises(BadSetting, match=r"SEABATTLE_DATA_DIR: .*PYTHONUTF8=1"):
        load("SEABATTLE_DATA_DIR=/données")
