"""The touch board's web server: the page and its files, signing in, and the socket."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Annotated

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler
from pydantic import Field, ValidationError
from yarl import URL

from seabattle import locales
from seabattle.engine import Refusal
from seabattle.language import current_language
from seabattle.members import passes, preferences
from seabattle.model import StorageUnavailable
from seabattle.model.passes import Pass, TouchBoard
from seabattle.runtime.context import Context

from .activity import Activity, Application
from .assets import load_assets
from .commands import Message
from .page import CloseCode, Page
from .pages import Metrics, Pages, Run
from .scenes import Json, Visit
from .vocabulary import vocabulary, without_markup

MAX_MESSAGE = 4096
"""The most bytes in a message or a sign-in: room for a typed fleet in any alphabet."""
MOST_SOCKETS, MOST_UNAUTHENTICATED = 5000, 500
"""The sockets that one process holds, in all and before they have said who they are."""
HELLO_SECONDS, SILENT_SECONDS = 5, 90
COOKIE = "seabattle"

# The SDK's own test parent is at localhost:3333.
_DISCORD = (
    "https://discord.com https://*.discord.com https://*.discordsays.com http://localhost:3333"
)

Text = Annotated[str, Field(max_length=100)]


class _SignIn(Message):
    code: Text
    language: Text = ""
    instance: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")] | None = None
    """Given by an Activity, whose code is Discord's and not a link's."""


class _Hello(Message):
    language: Text = ""
    """The browser's, for someone who is not signed in."""
    chosen_language: Text | None = None
    token: Text | None = None
    """An Activity's session. A link's is in a cookie, out of the reach of scripts."""


class Site:
    def __init__(
        self,
        context: Context,
        board: TouchBoard,
        application: Callable[[], Application],
        metrics: Metrics,
        run: Run,
    ) -> None:
        """`application` is a function, since the bot learns its id only once it has logged in."""
        self._context, self._board, self._application = context, board, application
        self._url = URL(board.url)
        self._pages = Pages(metrics, run)
        self._activity = Activity(context, application)
        self._sockets: set[web.WebSocketResponse] = set()
        self._unauthenticated = 0

    @asynccontextmanager
    async def application(self) -> AsyncIterator[web.Application]:
        """The routes, with the pages following the feed until the block ends."""
        await asyncio.to_thread(load_assets)
        app = web.Application(client_max_size=MAX_MESSAGE, middlewares=[_ignore_disconnects])
        # A proxy may pass on the path of the public address, or take it off.
        for base in {"/", self._url.path}:
            app.router.add_get(base, self._index)
            app.router.add_get(base + "static/{build}/{name:.+}", self._file)
            app.router.add_post(base + "sign-in", self._sign_in)
            app.router.add_get(base + "socket", self._socket)
        app.on_response_prepare.append(self._add_security_headers)
        app.on_shutdown.append(self._close_sockets)
        self._context.touch_board = self._board
        self._context.feed.listeners.append(self._pages)
        try:
            yield app
        finally:
            self._context.feed.listeners.remove(self._pages)

    async def _index(self, request: web.Request) -> web.Response:
        text = load_assets().html.replace("{application}", str(self._application().id))
        return web.Response(text=text, content_type="text/html")

    async def _file(self, request: web.Request) -> web.Response:
        assets = load_assets()
        asset = assets.files.get(request.match_info["name"])
        if asset is None or request.match_info["build"] != assets.build:
            raise web.HTTPNotFound
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable",
            "Vary": "Accept-Encoding",
        }
        body = asset.body
        if asset.gzipped and "gzip" in request.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = asset.gzipped, "gzip"
        return web.Response(body=body, content_type=asset.content_type, headers=headers)

    async def _sign_in(self, request: web.Request) -> web.Response:
        self._require_own_origin(request)
        try:
            asked = _SignIn.model_validate_json(await request.read())
        except ValidationError:
            raise web.HTTPBadRequest(text="That is not a sign-in.") from None
        if asked.instance is None:
            work = passes.spend_link(self._context, asked.code, request.cookies.get(COOKIE))
        elif self._board.is_activity:
            work = self._activity.sign_in(asked.code, asked.instance, asked.language)
        else:
            raise web.HTTPNotFound(
                text="DISCORD_CLIENT_SECRET is not set, so there is no Activity."
            )
        try:
            token, held = await self._pages.run(work)
        except Refusal as refusal:
            with without_markup(asked.language):
                return web.json_response({"problem": refusal.translated()}, status=403)
        except StorageUnavailable:
            raise web.HTTPServiceUnavailable from None
        if asked.instance:
            return web.json_response({"subject": held.opens, "token": token})
        response = web.json_response({"subject": held.opens})
        response.set_cookie(
            COOKIE,
            token,
            max_age=int(passes.SESSION_LIFE.total_seconds()),
            path=self._url.path,
            secure=self._url.scheme == "https",
            httponly=True,
            samesite="Strict",
        )
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._require_own_origin(request)
        if len(self._sockets) >= MOST_SOCKETS or self._unauthenticated >= MOST_UNAUTHENTICATED:
            raise web.HTTPServiceUnavailable(text="Too many pages are open. Try again shortly.")
        # Compression would keep some 300 kB for each socket.
        socket = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE, receive_timeout=SILENT_SECONDS, compress=False, timeout=1
        )
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            with suppress(TimeoutError, ConnectionError, StorageUnavailable):
                if page := await self._greet(request, socket):
                    with self._pages.registered(page):
                        await page.listen()
        finally:
            self._sockets.discard(socket)
        return socket

    async def _greet(self, request: web.Request, socket: web.WebSocketResponse) -> Page | None:
        """Read the page's first message and send its words. Returns None unless it is signed in."""
        self._unauthenticated += 1
        try:
            hello = _Hello.model_validate_json((await socket.receive(HELLO_SECONDS)).data)
        except ValidationError:
            await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=b"Say hello first.")
            return None
        finally:
            self._unauthenticated -= 1
        digest = passes.digest_of(hello.token or request.cookies.get(COOKIE, ""))
        held, language = await self._pages.run(self._authenticate(digest, hello))
        with without_markup(language):
            await socket.send_json(self._welcome(is_signed_in=held is not None))
        if held is None:
            await socket.close(code=CloseCode.SIGNED_OUT)
            return None
        return Page(self._pages, socket, Visit(self._context, held), digest, language)

    async def _authenticate(self, digest: str, hello: _Hello) -> tuple[Pass | None, str]:
        try:
            held = await passes.session(self._context, digest)
        except Refusal:
            return None, hello.chosen_language or hello.language
        in_discord = await preferences.language_of(self._context, held.member.id)
        return held, hello.chosen_language or in_discord or held.language

    def _welcome(self, *, is_signed_in: bool) -> Json:
        return {
            "type": "welcome",
            "application": str(self._application().id),
            "build": load_assets().build,
            "is_signed_in": is_signed_in,
            "language": current_language().code,
            "languages": {code: locales.own_name(code) for code in locales.on_offer()},
            "words": vocabulary(),
        }

    def _require_own_origin(self, request: web.Request) -> None:
        """Refuse another site's page, which a browser would otherwise let use the cookie."""
        allowed = [str(self._url.origin())]
        if self._board.is_activity:
            allowed.append(f"https://{self._application().id}.discordsays.com")
        if request.headers.get("Origin") not in allowed:
            raise web.HTTPForbidden(text=f"This page is served at {self._url}")

    async def _add_security_headers(
        self, request: web.Request, response: web.StreamResponse
    ) -> None:
        socket = self._url.with_scheme("wss" if self._url.scheme == "https" else "ws").origin()
        parents = _DISCORD if self._board.is_activity else "'none'"
        response.headers["Content-Security-Policy"] = (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            f"font-src 'self'; connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; "
            f"frame-ancestors {parents}"
        )
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers.setdefault("Cache-Control", "no-store")

    async def _close_sockets(self, app: web.Application) -> None:
        closing = (socket.close(code=WSCloseCode.GOING_AWAY) for socket in self._sockets)
        await asyncio.gather(*closing, return_exceptions=True)


@web.middleware
async def _ignore_disconnects(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keep a page that leaves in the middle of a request from being logged as a fault."""
    try:
        return await handler(request)
    except ConnectionError:
        if request.transport and not request.transport.is_closing():
            raise
        raise web.HTTPBadRequest from None
