"""A page's WebSocket, with a deadline and a bound on receiving, sending and closing."""

import asyncio
import time
from contextlib import suppress
from enum import IntEnum

import orjson
from aiohttp import WSCloseCode, WSMsgType, web

from seabattle.runtime.rates import Bucket

from .connections import MOST_UNREAD, connection_of
from .scenes import Json

MAX_MESSAGE = 4096
"""The most bytes in a message or a sign-in: room for a typed fleet in any alphabet."""
MESSAGES_A_SECOND, BURST = 30, 120
ANSWER_SECONDS, CLOSE_SECONDS = 60, 2

_FRAME_HEADER = 8
_FRAMES_BEFORE_HELLO = 5


class CloseCode(IntEnum):
    """Why the server closes a socket. After any other code, the page reconnects by itself."""

    SIGNED_OUT = 4401
    REPLACED = 4409
    """The member has opened too many pages, and this was their oldest."""
    TOO_FAST = 4429


class TooFast(Exception):
    """The page has sent more frames than its rate allows."""


class Socket:
    def __init__(self, request: web.Request) -> None:
        self.connection = connection_of(request)
        # Compression would keep some 300 kB for each socket. Pings are counted in `receive`.
        self.response = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE, compress=False, autoping=False, timeout=1
        )
        # Until its first message, anyone could be sending, and there is little to send.
        self._rate = Bucket(1, _FRAMES_BEFORE_HELLO)
        self.connection.limit_unread(MAX_MESSAGE + _FRAME_HEADER)
        self._is_closing = False
        self._close_sent = asyncio.Event()

    @property
    def is_closed(self) -> bool:
        return self._is_closing or self.response.closed

    def raise_limits(self) -> None:
        """Allow the traffic of a page that is signed in."""
        self._rate = Bucket(MESSAGES_A_SECOND, BURST)
        self.connection.limit_unread(MOST_UNREAD)

    async def receive(self, seconds: float) -> str | bytes | None:
        """Return the next message, or None if the socket closes or the time runs out first.

        Control frames count towards the rate, and do not extend the time. Raises `TooFast`.
        """
        self._allow(seconds)
        while not self.is_closed:
            frame = await self.response.receive()
            kind, data = frame.type, frame.data
            if kind not in (WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG):
                break
            size = len(data.encode() if isinstance(data, str) else data)
            self.connection.note_read(size + _FRAME_HEADER)
            if self._rate.wait_for(1, now := time.monotonic()):
                raise TooFast
            self._rate.spend(1, now)
            if kind is WSMsgType.PING:
                await self.response.pong(data)
            elif kind is not WSMsgType.PONG and not self.is_closed:
                self._allow(ANSWER_SECONDS)
                return data if isinstance(data, str) else bytes(data)
        return None

    async def send(self, message: Json) -> None:
        """Send a message, unless the page has gone. One that has stopped reading is dropped."""
        if self.connection.is_backed_up:
            self.connection.abort()
        elif not self.response.closed:
            with suppress(ConnectionError):
                await self.response.send_str(orjson.dumps(message).decode())

    async def close(self, code: int = WSCloseCode.OK, goodbye: str = "") -> None:
        """Close the socket, and abort it if the page does not agree in time.

        A second call waits for the first. If the handler returned sooner, aiohttp would send its
        own code in place of this one.
        """
        if self._is_closing:
            await self._close_sent.wait()
            return
        self._allow(CLOSE_SECONDS)
        self._is_closing = True
        self.connection.count_as_anonymous()
        try:
            if goodbye:
                await self.send({"type": "goodbye", "text": goodbye})
            await self.response.close(code=code)
        finally:
            self._close_sent.set()

    def _allow(self, seconds: float) -> None:
        if not self._is_closing:
            self.connection.allow(seconds)
