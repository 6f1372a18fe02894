"""`seabattle setup`, against the loopback Discord."""

import asyncio
import os
import socket
from pathlib import Path

import pytest
from click.testing import CliRunner
from click.testing import _NamedTextIOWrapper as Keyboard
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli import main
from bot.runtime.settings import load_settings
from bot.runtime.tunnels import TUNNELS
from tests.support.fixtures import discord  # noqa: F401
from tests.support.tunnels import StandIns

ENV = Path(".env")


@pytest.fixture
def setup(discord, tmp_path, monkeypatch):  # noqa: F811
    """Runs it with these answers. Input that ends early stops it as Ctrl+C does."""
    stand_ins = StandIns(tmp_path / "programs")
    variables = discord.env | stand_ins.env
    del variables["DISCORD_TOKEN"]
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setattr(os, "environ", variables | {"SEABATTLE_DATA_DIR": str(tmp_path)})
    monkeypatch.setattr(Keyboard, "isatty", lambda _: True, raising=False)
    for kind in TUNNELS.values():
        monkeypatch.setattr(kind, "usual_folders", ())
    # These put back the addresses that it changes.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)

    async def setup(*answers):
        typed = "".join(f"{one}\n" for one in answers)
        run = CliRunner().invoke
        result = await asyncio.to_thread(run, main, ["setup"], typed, catch_exceptions=False)
        return " ".join(result.output.split())

    setup.discord, setup.stand_ins = discord, stand_ins
    return setup


def test_without_a_terminal_it_says_what_to_set(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["setup"])
    assert result.exit_code == 1
    assert all(name in result.stderr for name in ("DISCORD_TOKEN=", "SEABATTLE_WEB_TUNNEL="))


async def test_each_slip_gets_a_line_and_another_try(setup):
    portal, token = setup.discord.portal, setup.discord.token
    portal["bot_require_code_grant"] = True
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with socket.create_server(("127.0.0.1", 0)) as spare:
            free = spare.getsockname()[1]
        said = await setup(
            *("1" * 18, "two words", token * 2, "wrong", f' "Bot {token}" ', "y", "n"),
            *("1", "2", "3", "a b", f"http://127.0.0.1:{free}", port, "", "", "n"),
        )
    for words in (
        "looks like the Application ID",
        "has spaces or odd characters",
        "pasted twice",
        "Discord rejects that token",
        f"applications/{setup.discord.bot.id}/bot",
        "cloudflared is not installed",
        "tailscale is not installed",
        "Write only the address",
        "Without HTTPS",
        f"Port {port} is in use",
        "Your settings are saved",
    ):
        assert words in said
    assert token not in said
    settings = load_settings()
    assert (settings.require_token(), settings.where_to_listen()) == (token, ("127.0.0.1", free))


async def test_a_second_run_keeps_the_rest_and_stopping_changes_nothing(setup):
    before = (
        b"# mine\r\nOTHER='a\r\nSEABATTLE_WEB_PORT=b'\r\n\r\nexport discord_token=old # old\r\n"
        b"SEABATTLE_WEB_URL=not an address\r\nDISCORD_TOKEN=\r\nSEABATTLE_BACKUP_DAYS=7 # a week"
    )
    ENV.write_bytes(b"\xef\xbb\xbf" + before)
    answers = (setup.discord.token, "3", "localhost", "", "y")
    for count in range(len(answers)):
        assert "Nothing was changed" in await setup(*answers[:count])
        assert [path.read_bytes()[3:] for path in Path().iterdir()] == [before]
    assert "Keep it?" not in await setup(setup.discord.token, "")
    kept = (
        b"# mine\r\nOTHER='a\r\nSEABATTLE_WEB_PORT=b'\r\n\r\nDISCORD_TOKEN=loopback-token\r\n"
        b"SEABATTLE_BACKUP_DAYS=7 # a week"
    )
    assert ENV.read_bytes() == kept
    assert "Keep it?" in await setup("", "")
    assert ENV.read_bytes() == kept


async def test_with_no_network_it_keeps_the_token_for_another_try(setup):
    setup.discord.fail("GET", "/users/@me", status=403)
    assert "Try again?" in await setup(setup.discord.token, "y", "")
    assert load_settings().require_token() == setup.discord.token
    with socket.create_server(("127.0.0.1", 0)) as closed:
        os.environ["SEABATTLE_API_BASE"] = f"http://127.0.0.1:{closed.getsockname()[1]}"
    assert "Check the network" in await setup("n")


async def test_a_variable_in_the_environment_is_respected(setup):
    os.environ |= {"DISCORD_TOKEN": setup.discord.token, "SEABATTLE_WEB_TUNNEL": "tailscale"}
    assert "SEABATTLE_WEB_TUNNEL is also set in the environment" in await setup("", "4")
    assert "TOKEN" not in ENV.read_text()


async def test_a_folder_that_takes_no_file_is_named_before_any_question(setup):
    ENV.symlink_to("gone/.env")
    said = await setup()
    assert ".env cannot be written in" in said
    assert "Token" not in said


async def test_the_same_answers_under_sudo_keep_a_tunnels_port_and_the_files_owner(
    setup, monkeypatch
):
    setup.stand_ins.install("cloudflared")
    ENV.write_text(
        before := f"DISCORD_TOKEN={setup.discord.token}\n"
        "SEABATTLE_WEB_TUNNEL=cloudflare\nSEABATTLE_WEB_PORT=8123\n"
    )
    old, owners = ENV.stat(), []
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "chown", lambda _, *owner: owners.append(owner))
    assert "Saved .env" in await setup("", "", "n")
    assert (ENV.read_text(), owners) == (before, [(old.st_uid, old.st_gid)])
