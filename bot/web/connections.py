"""Deadlines and bounds for every connection to a port, whether it carries HTTP or a WebSocket.

A connection always has a deadline, and is aborted when that passes. Work that it asked for is never
cancelled. Anonymous connections have room of their own, so they cannot crowd out signed-in pages.
"""

import asyncio
import math
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import NamedTuple, cast

from aiohttp import web
from aiohttp.typedefs import Handler

MOST_SIGNED_IN, MOST_ANONYMOUS = 5000, 1000
REQUEST_SECONDS = 30
"""For a request's headers to arrive, and again for its body, its answer and the next request."""
SEND_SECONDS = 10
"""How long the peer may leave us unable to write."""
CHECK_SECONDS = 1
MOST_UNREAD, MOST_UNSENT = 32 * 1024, 128 * 1024

_WRITE_BUFFER = 32 * 1024
_OTHER_FILES = 200
"""Files and sockets that are left for the database, Discord and the fonts."""
_WINDOWS_SELECT_LIMIT = 512


class Room(NamedTuple):
    """How many connections of each kind a process holds."""

    signed_in: int
    anonymous: int


def available_room() -> Room:
    """The usual limits, or lower ones if this process cannot hold that many sockets."""
    free = max(_most_open_files() - _OTHER_FILES, 40)
    anonymous = min(MOST_ANONYMOUS, free // 4)
    return Room(min(MOST_SIGNED_IN, free - anonymous), anonymous)


def _most_open_files() -> int:
    if sys.platform == "win32":
        uses_select = isinstance(asyncio.get_running_loop(), asyncio.SelectorEventLoop)
        return _WINDOWS_SELECT_LIMIT if uses_select else sys.maxsize
    import resource

    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit


class Connections:
    """The open connections of one port."""

    def __init__(self) -> None:
        self.room = available_room()
        self.signed_in: set[Connection] = set()
        self.anonymous: dict[Connection, None] = {}
        """Ordered by when each began its current step, oldest first."""

    def add_anonymous(self, connection: "Connection") -> None:
        """Count a connection as the newest anonymous one. If there is no room, abort the oldest."""
        self.discard(connection)
        self.anonymous[connection] = None
        if len(self.anonymous) > self.room.anonymous:
            next(iter(self.anonymous)).abort()

    def discard(self, connection: "Connection") -> None:
        self.signed_in.discard(connection)
        self.anonymous.pop(connection, None)

    async def enforce_deadlines(self) -> None:
        """Abort overdue connections until cancelled, and then abort the rest."""
        try:
            while True:
                await asyncio.sleep(CHECK_SECONDS)
                self._abort_due_by(monotonic())
        finally:
            self._abort_due_by(math.inf)

    def _abort_due_by(self, moment: float) -> None:
        for connection in (*self.signed_in, *self.anonymous):
            if connection.deadline <= moment:
                connection.abort()


class Connection(asyncio.Protocol):
    """Sits between a transport and aiohttp's protocol, and enforces one connection's limits."""

    _transport: asyncio.Transport

    def __init__(self, connections: Connections, inner: Callable[[], asyncio.Protocol]) -> None:
        self._connections, self._inner = connections, inner()
        self._step_deadline = self._send_deadline = math.inf
        self._most_unread = MOST_UNREAD
        self._unread = 0
        self._is_open = True

    @property
    def deadline(self) -> float:
        return min(self._step_deadline, self._send_deadline)

    @property
    def is_backed_up(self) -> bool:
        """Whether the peer has fallen too far behind to be sent any more."""
        return self._is_open and self._transport.get_write_buffer_size() > MOST_UNSENT

    def allow(self, seconds: float) -> None:
        """Start a step that must be over within this time."""
        self._step_deadline = monotonic() + seconds
        if self in self._connections.anonymous:
            self._connections.add_anonymous(self)

    def note_read(self, size: int) -> None:
        """Record that this many of the bytes received have been dealt with."""
        self._unread = max(self._unread - size, 0)

    def limit_unread(self, size: int) -> None:
        """Set how many bytes may be waiting to be read, and abort if more already are."""
        self._most_unread = size
        if self._unread > size:
            self.abort()

    def count_as_signed_in(self) -> bool:
        """Move to the room for signed-in pages. Returns False if that is full."""
        connections = self._connections
        if not self._is_open or len(connections.signed_in) >= connections.room.signed_in:
            return False
        connections.discard(self)
        connections.signed_in.add(self)
        return True

    def count_as_anonymous(self) -> None:
        if self._is_open:
            self._connections.add_anonymous(self)

    def abort(self) -> None:
        """Drop the connection now, with whatever has yet to be sent."""
        self._is_open = False
        self._connections.discard(self)
        self._transport.abort()

    # asyncio's protocol

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(_WRITE_BUFFER)
        # Left alone, the kernel would hold megabytes for a peer that does not read.
        with suppress(OSError):
            raw = transport.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _WRITE_BUFFER)
        self._inner.connection_made(transport)
        self.allow(REQUEST_SECONDS)
        self.count_as_anonymous()

    def data_received(self, data: bytes) -> None:
        self._unread += len(data)
        if self._unread > self._most_unread:
            self.abort()
        else:
            self._inner.data_received(data)

    def pause_writing(self) -> None:
        self._send_deadline = monotonic() + SEND_SECONDS
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._send_deadline = math.inf
        self._inner.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_open = False
        self._connections.discard(self)
        self._inner.connection_lost(exc)


def connection_of(request: web.Request) -> Connection:
    """The connection that a request came on. Raises `ConnectionError` if it has gone."""
    if request.transport is None or request.transport.is_closing():
        raise ConnectionResetError
    return cast(Connection, request.transport.get_protocol())


@web.middleware
async def limit_request(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Start a request's deadline, and keep a peer that leaves from being logged as a fault."""
    try:
        connection = connection_of(request)
        connection.allow(REQUEST_SECONDS)
        head = len(f"{request.method} {request.raw_path} HTTP/1.1\r\n\r\n")
        head += sum(len(name) + len(value) + len(": \r\n") for name, value in request.raw_headers)
        connection.note_read(head + len(await request.read()))
        return await handler(request)
    except ConnectionError:
        if request.transport and not request.transport.is_closing():
            raise
        raise web.HTTPBadRequest from None
