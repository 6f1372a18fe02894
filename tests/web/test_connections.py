"""Every step on a connection has a deadline and a bound."""

import asyncio
import socket

import aiohttp
import pytest
from aiohttp import web
from yarl import URL

from bot.runtime.ports import listening
from bot.runtime.settings import BadSetting
from bot.web import connections, page, pages, server, sockets

PING, EMPTY_FRAGMENT = b"\x89\x80\0\0\0\0", b"\x00\x80\0\0\0\0"
UPGRADE = (
    "GET /socket HTTP/1.1\r\nHost: a\r\nOrigin: {origin}\r\nConnection: Upgrade\r\n"
    "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nCookie: {cookie}\r\n\r\n"
)


def frame(text):
    return bytes([0x81, 0x80 | len(text)]) + b"\0\0\0\0" + text.encode()


class Port:
    """The page's port, with a clock of its own, and peers that send raw bytes and never read."""

    def __init__(self):
        self.now, self.peers, self.open = 0, [], None

    async def until(self, condition):
        async with asyncio.timeout(10):
            while not condition():
                await asyncio.sleep(0.005)

    async def pass_time(self, seconds):
        await asyncio.sleep(0.05)
        self.now += seconds
        await asyncio.sleep(0.05)

    async def peer(self, first=b""):
        """Returns a peer's socket, and the server's side of its connection."""
        self.peers.append(raw := socket.socket())
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        before = self.all
        raw.connect((self.url.host, self.url.port))
        await self.until(lambda: self.all - before)
        (connection,) = self.all - before
        raw.sendall(first)
        return raw, connection

    async def upgraded(self, cookie=""):
        raw, connection = await self.peer(
            UPGRADE.format(origin=self.url.origin(), cookie=cookie).encode()
        )
        await self.pass_time(0)
        return raw, connection

    async def signed_in(self, tab):
        (cookie,) = tab.http.cookie_jar
        raw, connection = await self.upgraded(f"{cookie.key}={cookie.value}")
        raw.sendall(frame("{}"))
        await self.until(lambda: connection in self.open.signed_in)
        return raw, connection

    @property
    def all(self):
        return {*self.open.signed_in, *self.open.anonymous}


@pytest.fixture
def port(monkeypatch):
    port = Port()
    monkeypatch.setattr(connections, "monotonic", lambda: port.now)
    monkeypatch.setattr(connections, "CHECK_SECONDS", 0.005)

    def keep():
        port.open = connections.Connections()
        return port.open

    monkeypatch.setattr("bot.runtime.ports.Connections", keep)
    yield port
    for raw in port.peers:
        raw.close()


@pytest.fixture
async def tab(port, world):
    port.url = URL(world.context.touch_board.url)
    return await world.ann.open_board(await world.ann.start())


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET / HTTP/1.1\r\nHost",
        b"POST /sign-in HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n",
    ],
    ids=["nothing", "headers", "body"],
)
async def test_a_request_that_trickles_in_is_dropped(port, tab, sent):
    raw, connection = await port.peer(sent)
    await port.pass_time(connections.REQUEST_SECONDS - 1)
    raw.sendall(b"G")
    assert connection in port.all
    await port.pass_time(1)
    assert connection not in port.all


async def test_a_connection_that_is_in_use_serves_any_number_of_requests(port, tab):
    await tab.http.head(port.url)
    before = port.all
    for _ in range(20):
        port.now += 2
        async with tab.http.get(port.url, headers={"Padding": "x" * 4000}) as answer:
            await answer.read()
    assert port.all == before


@pytest.mark.parametrize("is_signed_in", [False, True])
async def test_ping_frames_put_off_no_deadline(port, tab, is_signed_in):
    raw, connection = await (port.signed_in(tab) if is_signed_in else port.upgraded())
    await port.pass_time((page.SILENT_SECONDS if is_signed_in else server.HELLO_SECONDS) - 1)
    raw.sendall(PING)
    assert connection in port.all
    await port.pass_time(1)
    assert connection not in port.all


async def test_a_message_does_put_off_the_deadline(port, tab):
    for _ in range(3):
        await port.pass_time(page.SILENT_SECONDS - 1)
        assert await tab.now()


@pytest.mark.parametrize(
    "flood",
    [PING * 2 * sockets.BURST, b"\x01\x80\0\0\0\0" + EMPTY_FRAGMENT * 6000],
    ids=["pings", "fragments"],
)
async def test_a_flood_of_frames_that_are_not_messages_ends_the_socket(port, tab, flood):
    raw, connection = await port.signed_in(tab)
    raw.sendall(flood)
    await port.until(lambda: connection not in port.open.signed_in)
    await port.pass_time(sockets.CLOSE_SECONDS)
    assert connection not in port.all


@pytest.mark.parametrize(
    "flood", [PING * 6, b"\x01\x80\0\0\0\0" + EMPTY_FRAGMENT * 700], ids=["pings", "fragments"]
)
async def test_a_stranger_may_send_far_less_than_a_member(port, tab, flood):
    raw, connection = await port.upgraded()
    raw.sendall(flood)
    await port.until(lambda: connection not in port.all)


async def test_a_page_that_stops_reading_is_dropped(port, tab):
    raw, connection = await port.signed_in(tab)
    raw.sendall(frame('{"do":"open","subject":""}') * 60)
    await port.until(lambda: connection.deadline == connections.SEND_SECONDS)
    await port.pass_time(connections.SEND_SECONDS)
    assert connection not in port.all


async def test_little_is_kept_for_a_page_that_stops_reading(port, tab, monkeypatch):
    monkeypatch.setattr(connections, "MOST_UNSENT", 1000)
    raw, connection = await port.signed_in(tab)
    raw.sendall(frame('{"do":"open","subject":""}') * 60)
    await port.until(lambda: connection not in port.all)


async def test_pages_that_never_agree_to_close_keep_no_room(port, tab):
    for _ in range(pages.MOST_PAGES_A_MEMBER + 3):
        await port.signed_in(tab)
    await port.until(lambda: len(port.open.signed_in) == pages.MOST_PAGES_A_MEMBER)


async def test_strangers_take_only_each_others_room(port, tab):
    port.open.room = connections.Room(signed_in=2, anonymous=3)
    strangers = [(await port.upgraded())[1] for _ in range(5)]
    assert list(port.open.anonymous) == strangers[-3:]
    assert await tab.now()
    first = tab.socket
    assert (await tab.connect())["is_signed_in"]
    second = tab.socket
    assert await tab.connect() == aiohttp.WSCloseCode.TRY_AGAIN_LATER
    for tab.socket in (first, second):
        assert await tab.now()


@pytest.mark.parametrize(("files", "room"), [(512, (234, 78)), (10_240, (5000, 1000))])
def test_the_room_fits_the_limit_on_open_files(monkeypatch, files, room):
    monkeypatch.setattr(connections, "_most_open_files", lambda: files)
    assert connections.available_room() == room


async def test_windows_selector_loop_gets_the_lower_limit(monkeypatch):
    loop = asyncio.SelectorEventLoop()
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        patch.setattr(asyncio, "get_running_loop", lambda: loop)
        room = connections.available_room()
    loop.close()
    assert sum(room) < 512


async def test_a_port_that_cannot_be_opened_names_the_setting_at_fault(port, tab):
    for host, setting in {"127.0.0.1": "PORT", "192.0.2.1": "HOST", "a..b": "HOST"}.items():
        with pytest.raises(BadSetting, match=f"^SEABATTLE_WEB_{setting}: "):
            async with listening(web.Application(), host, port.url.port, "SEABATTLE_WEB_PORT"):
                pass
