"""`doctor` against the loopback Discord."""

import asyncio
import os
import ssl

import pytest
from aiohttp import ClientSession, web
from aiohttp.test_utils import unused_port
from discord import Permissions
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.delivery.permissions import REQUIRED
from bot.runtime.doctor.checks import examine
from bot.runtime.ports import listening
from bot.runtime.settings import load_settings
from tests.support.loopback.messages import Message
from tests.support.postgres import self_signed
from tests.support.process.playing import command
from tests.support.releases import VERSION

STEPS = ["Post", "Edit", "Read back", "Picture", "Alt text", "Buttons", "Delete"]
BOTH = ["bot", "applications.commands"]
WANTED = Permissions(**{need.flag: True for need in REQUIRED}).value


@pytest.fixture
def doctor(discord, tmp_path, monkeypatch):
    """Runs in this process, which is quicker. Gives the findings by subject."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", discord.env | {"SEABATTLE_DATA_DIR": str(tmp_path)})
    # These put back the addresses that it changes.
    monkeypatch.setattr(Route, "BASE", Route.BASE)
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)

    async def doctor(channel_id=None):
        return {one.subject: one for one in await examine(load_settings(), channel_id)}

    return doctor


def failed(findings):
    return [step for step in STEPS if step in findings and not findings[step].is_ok]


def install(scopes, permissions=WANTED):
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


async def test_a_board_is_posted_edited_checked_and_deleted(discord, bot):
    channel, deleting = discord.add_guild().add_channel(), discord.hold("DELETE", "/channels/*")
    running = asyncio.create_task(command(bot, "doctor", "--channel", channel.id, DATABASE_URL="x"))
    await discord.until(lambda: deleting.hits or running.done(), 60)
    (board,) = channel.messages
    (picture,) = board.files
    assert picture.bytes.startswith(b"\x89PNG")
    assert picture.alt
    assert board.edits == 1
    assert "A1" in board.content
    assert not board.pings
    assert {button.custom_id.split(":")[2] for button in board.buttons} == {"0"}
    deleting.release()
    lines = (await running)[1].splitlines()
    assert [line.partition(":")[0] for line in lines[-7:]] == [f"ok   {step}" for step in STEPS]
    assert lines[0] == f"ok   Version: {VERSION}"
    assert lines[1].startswith("warn Settings: DATABASE_URL is ignored")
    assert channel.messages == []
    assert not (bot.data_dir / "seabattle.sqlite3").exists()


@pytest.mark.parametrize(
    ("denied", "step", "words"),
    [
        ("view_channel", "Post", "View Channel"),
        ("send_messages", "Post", "Send Messages"),
        ("attach_files", "Post", "Attach Files"),
        ("read_message_history", "Read back", "Read Message History"),
    ],
)
async def test_a_missing_permission_is_named(discord, doctor, denied, step, words):
    (channel := discord.add_guild().add_channel()).deny(denied)
    findings = await doctor(channel.id)
    assert failed(findings) == [step]
    assert words in findings[step].text
    assert channel.messages == []


async def test_a_wrong_id_and_a_refused_edit_or_deletion_are_reported(discord, doctor):
    channel = discord.add_guild().add_channel()
    assert "Copy Channel ID" in (await doctor(channel.guild.id))["Post"].text
    discord.fail("PATCH", "/channels/*", code=50013)
    assert failed(await doctor(channel.id)) == ["Edit"]
    assert channel.messages == []
    discord.fail("DELETE", "/channels/*", code=50013)
    assert failed(await doctor(channel.id)) == ["Delete"]


@pytest.mark.parametrize(
    ("spoil", "steps"),
    [
        (lambda body, _: body.pop("content"), ["Read back"]),
        (lambda body, _: body.pop("components"), ["Buttons"]),
        (lambda body, _: body["attachments"][0].pop("description"), ["Alt text"]),
        (lambda body, uploads: (body.pop("attachments"), uploads.clear()), ["Picture", "Alt text"]),
        (lambda body, _: body.pop("attachments"), ["Picture", "Alt text"]),
    ],
)
async def test_an_edit_that_discord_mangles_is_noticed(discord, doctor, monkeypatch, spoil, steps):
    def edit(message, body, uploads, real=Message.edit):
        spoil(body, uploads)
        return real(message, body, uploads)

    monkeypatch.setattr(Message, "edit", edit)
    assert failed(await doctor(discord.add_guild().add_channel().id)) == steps


@pytest.mark.parametrize(
    ("installs", "is_ok", "words"),
    [
        ({"0": install(BOTH)}, True, "on, with the scopes"),
        ({"0": install(BOTH, 0)}, True, "does not ask for View Channel"),
        ({"0": {}}, True, "use the invite link"),
        ({}, True, "use the invite link"),
        ({"0": install(["applications.commands"], 0)}, False, "leaves out bot,"),
        ({"0": install(["bot"])}, False, "leaves out applications.commands"),
        ({"1": {}}, False, "tick Guild Install"),
    ],
)
async def test_the_installation_page_is_checked(discord, doctor, installs, is_ok, words):
    discord.portal["integration_types_config"] = installs
    findings = await doctor()
    assert findings["Guild Install"].is_ok == is_ok
    assert words in findings["Guild Install"].text
    user_install = findings["User Install"]
    assert user_install.is_ok
    assert ("tick User Install" in user_install.text) != ("1" in installs)


async def test_portal_switches_that_break_the_bot_fail(discord, doctor):
    discord.portal |= {"bot_require_code_grant": True, "interactions_endpoint_url": "https://x"}
    findings = await doctor()
    assert not findings["Requires OAuth2 Code Grant"].is_ok
    assert not findings["Interactions Endpoint URL"].is_ok


async def test_a_certificate_that_cannot_be_verified_names_cause_and_remedy(doctor, tmp_path):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*self_signed(tmp_path))
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", ssl=tls) as server:
        os.environ["SEABATTLE_API_BASE"] = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        text = (await doctor())["Discord"].text
    assert "127.0.0.1 cannot be verified: self" in text
    assert "Install Certificates" in text


async def test_it_checks_that_the_touch_boards_address_reaches_this_bot(discord, doctor, bot):
    port, proxy_port = unused_port(), unused_port()
    web_settings = {
        "SEABATTLE_WEB_PORT": str(port),
        "SEABATTLE_WEB_URL": f"http://127.0.0.1:{port}",
    }
    assert "Touch board" not in await doctor()
    os.environ.update(web_settings)
    assert "can't be reached" in (await doctor())["Touch board"].text
    bot.env |= web_settings
    await bot.start()
    assert "WebSocket included" in (await doctor())["Touch board"].text

    async def without_upgrades(request):
        if request.path == "/other/":
            return web.Response(text="Welcome to nginx!")
        # Under /only/, every request gets the page, as from a proxy that passes on nothing else.
        path = "/" if request.path.startswith("/only/") else request.path
        async with ClientSession() as http, http.get(f"http://127.0.0.1:{port}{path}") as answer:
            body = await answer.read()
        if request.path.startswith("/only/"):
            body = body.replace(b'"/static/', b'"/only/static/')
        return web.Response(body=body, content_type=answer.content_type)

    proxy = web.Application()
    proxy.router.add_get("/{path:.*}", without_upgrades)
    async with listening(proxy, "127.0.0.1", proxy_port, "the proxy"):
        for address, problem in {
            f"127.0.0.1:{proxy_port}": "WebSocket doesn't get through",
            f"127.0.0.1:{proxy_port}/other": "not with this bot's page",
            f"127.0.0.1:{proxy_port}/only": "but not its scripts",
            f"localhost:{port}": "has another SEABATTLE_WEB_URL",
        }.items():
            os.environ["SEABATTLE_WEB_URL"] = f"http://{address}"
            finding = (await doctor())["Touch board"]
            assert not finding.is_ok
            assert problem in finding.text
