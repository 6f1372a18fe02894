"""The touch board's web server: its routes, signing in, and greeting a socket."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import Annotated

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler
from pydantic import Field, ValidationError
from yarl import URL

from seabattle.engine import Refusal
from seabattle.features.private_duel.guests import GUEST_SESSION_LIFE
from seabattle.language import current_language
from seabattle.members import passes, preferences, tickets
from seabattle.model import StorageUnavailable
from seabattle.model.passes import Pass
from seabattle.runtime.context import Context
from seabattle.runtime.touch_board import TouchBoard

from . import guests
from .activity import Activity, Application
from .assets import load_assets
from .commands import Message
from .files import Files
from .page import Page
from .pages import Metrics, Pages, Run
from .scenes import Json, Visit
from .sockets import MAX_MESSAGE, CloseCode, Socket, TooFast
from .vocabulary import vocabulary, without_markup

log = logging.getLogger(__name__)

HELLO_SECONDS = 5

_ANY_FOLDER = "/{folder:(?:.*/)?}"
_OLD_COOKIE = "seabattle"
"""The cookie's name up to 1.1.0, whose sessions are still good."""

Text = Annotated[str, Field(max_length=100)]
Instance = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")]


class _SignIn(Message):
    code: str
    language: Text = ""
    instance: Instance | None = None
    """Given by an Activity, which gets a token because its frame would drop a cookie."""
    is_typed: bool = False
    """Whether an Activity's code is a link's, and not Discord's."""


class _Invited(Message):
    code: str
    language: Text = ""
    name: str | None = None
    """Given to take the seat. Without it, the invitation is only read."""


class _Hello(Message):
    language: Text = ""
    """The browser's, for someone who is not signed in."""
    chosen_language: Text | None = None
    instance: Instance | None = None
    token: Text | None = None
    """An Activity's session. A link's is in a cookie, out of the reach of scripts."""
    ticket: str | None = None
    """The tab's own. A tab that has none gets that of the browser's latest link."""


class Site:
    def __init__(
        self,
        context: Context,
        board: TouchBoard,
        application: Application,
        metrics: Metrics,
        run: Run,
    ) -> None:
        self._context, self._board, self._application = context, board, application
        self._pages = Pages(context, board, metrics, run)
        self._activity = Activity(context, application)
        self._sockets: set[Socket] = set()
        self._has_warned_of_origin = False

    @property
    def _url(self) -> URL:
        return URL(self._board.url)

    @property
    def _cookie(self) -> str:
        """Named for the address, since a browser shares its cookies among all a host's ports."""
        return f"seabattle-{passes.digest_of(self._board.url)[:8]}"

    @property
    def _guest_cookie(self) -> str:
        """Apart from a member's, so that neither signs the other out."""
        return f"{self._cookie}-guest"

    @asynccontextmanager
    async def application(self) -> AsyncIterator[web.Application]:
        """The routes, with the pages following the feed until the block ends."""
        await asyncio.to_thread(load_assets)
        files = Files(self._board, self._application)
        app = web.Application(client_max_size=MAX_MESSAGE, middlewares=[self._require_address])
        app.router.add_get(_ANY_FOLDER + "static/{build:[0-9a-f]{12}}/{name:.+}", files.asset)
        app.router.add_get(_ANY_FOLDER + "manifest.json", files.manifest)
        app.router.add_get(_ANY_FOLDER + "icon-{size:[0-9]{3}}.png", files.icon)
        app.router.add_post(_ANY_FOLDER + "sign-in", self._sign_in)
        app.router.add_post(_ANY_FOLDER + "invitation", self._answer_invitation)
        app.router.add_get(_ANY_FOLDER + "socket", self._socket)
        app.router.add_get("/{path:.*}", files.index)
        app.on_response_prepare.append(files.add_security_headers)
        app.on_shutdown.append(self._close_sockets)
        self._context.feed.listeners.append(self._pages)
        try:
            yield app
        finally:
            self._context.feed.listeners.remove(self._pages)

    @web.middleware
    async def _require_address(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Turn away a request that a tunnel passes on before it has told us its address."""
        if not self._board.url:
            raise web.HTTPServiceUnavailable(text="The touch board is starting. Try again.")
        return await handler(request)

    async def _sign_in(self, request: web.Request) -> web.Response:
        self._require_own_origin(request)
        try:
            asked = _SignIn.model_validate_json(await request.read())
        except ValidationError:
            raise web.HTTPBadRequest(text="That is not a sign-in.") from None
        if asked.instance is None:
            work = passes.spend_link(self._context, asked.code, self._read_cookie(request)[0])
        elif not self._board.is_activity:
            raise web.HTTPNotFound(
                text="DISCORD_CLIENT_SECRET is not set, so there is no Activity."
            )
        elif asked.is_typed:
            work = passes.spend_link(self._context, asked.code, None)
        else:
            work = self._activity.sign_in(asked.code, asked.instance, asked.language)
        try:
            token, held = await self._pages.run(work)
        except Refusal as refusal:
            with without_markup(asked.language):
                return web.json_response({"problem": refusal.translated()}, status=403)
        except StorageUnavailable:
            raise web.HTTPServiceUnavailable from None
        ticket = tickets.issue(self._context, held)
        if asked.instance:
            return web.json_response({"subject": held.opens, "ticket": ticket, "token": token})
        response = web.json_response({"subject": held.opens, "ticket": ticket})
        self._set_cookie(response, self._cookie, f"{token}.{ticket}", passes.SESSION_LIFE)
        return response

    async def _answer_invitation(self, request: web.Request) -> web.Response:
        self._require_own_origin(request)
        try:
            asked = _Invited.model_validate_json(await request.read())
        except ValidationError:
            raise web.HTTPBadRequest(text="That is not an invitation.") from None
        token, ticket = self._read_cookie(request, as_guest=True)
        token = token or secrets.token_urlsafe()
        work = guests.answer(self._context, asked.code, asked.name, asked.language, token)
        try:
            answer = await self._pages.run(work)
        except StorageUnavailable:
            raise web.HTTPServiceUnavailable from None
        response = web.json_response(answer, status=403 if "problem" in answer else 200)
        if "problem" not in answer:
            value = f"{token}.{answer.get('ticket', ticket)}"
            self._set_cookie(response, self._guest_cookie, value, GUEST_SESSION_LIFE)
        return response

    def _set_cookie(self, response: web.Response, name: str, value: str, life: timedelta) -> None:
        response.set_cookie(
            name,
            value,
            max_age=int(life.total_seconds()),
            path=self._url.raw_path,
            secure=self._url.scheme == "https",
            httponly=True,
            samesite="Strict",
        )

    def _read_cookie(self, request: web.Request, *, as_guest: bool = False) -> tuple[str, str]:
        """The browser's session token, and the ticket of its latest link. Either may be empty."""
        names = [self._guest_cookie] if as_guest else [self._cookie, _OLD_COOKIE]
        cookie = next(filter(None, map(request.cookies.get, names)), "")
        token, _dot, ticket = cookie.partition(".")
        return token, ticket

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        self._require_own_origin(request)
        socket = Socket(request)
        await socket.response.prepare(request)
        self._sockets.add(socket)
        try:
            with suppress(ConnectionError, StorageUnavailable):
                if page := await self._greet(request, socket):
                    with self._pages.registered(page):
                        await page.listen()
        finally:
            self._sockets.discard(socket)
        await socket.close()
        return socket.response

    async def _greet(self, request: web.Request, socket: Socket) -> Page | None:
        """Read the page's first message and send its words. Returns None unless it is signed in."""
        try:
            hello = _Hello.model_validate_json(await socket.receive(HELLO_SECONDS) or "")
        except ValidationError:
            await socket.close(WSCloseCode.POLICY_VIOLATION)
            return None
        except TooFast:
            socket.connection.abort()
            return None
        sessions = [(hello.token or "", "")]
        if not (hello.instance or hello.token):
            sessions = [self._read_cookie(request, as_guest=one) for one in (False, True)]
        digest, held, language = await self._pages.run(self._authenticate(sessions, hello))
        if held and not socket.connection.count_as_signed_in():
            await socket.close(WSCloseCode.TRY_AGAIN_LATER)
            return None
        if held:
            socket.raise_limits()
        with without_markup(language):
            await socket.send(self._welcome(held, hello))
        if held is None:
            await socket.close(CloseCode.SIGNED_OUT)
            return None
        visit = Visit(self._context, held)
        return Page(self._pages, socket, visit, digest, language, hello.instance)

    async def _authenticate(
        self, sessions: list[tuple[str, str]], hello: _Hello
    ) -> tuple[str, Pass | None, str]:
        """Return the digest and pass of this tab's own session, or else of the first good one."""
        context, own_ticket, good = self._context, hello.ticket or "", {}
        for token, latest_ticket in sessions:
            with suppress(Refusal):
                if token and (digest := passes.digest_of(token)):
                    good[digest] = await passes.session(context, digest, own_ticket, latest_ticket)
        if not good:
            return "", None, hello.chosen_language or hello.language
        digest = max(good, key=lambda one: bool(tickets.apply(context, own_ticket, good[one])))
        held = good[digest]
        in_discord = await preferences.language_of(context, held.member.id)
        return digest, held, hello.chosen_language or in_discord or held.language

    def _welcome(self, held: Pass | None, hello: _Hello) -> Json:
        was_anothers = (
            held and hello.ticket and not tickets.apply(self._context, hello.ticket, held)
        )
        return {
            "type": "welcome",
            "application": str(self._application.id),
            "build": load_assets().build,
            "is_signed_in": held is not None,
            "is_other_member": bool(was_anothers),
            "ticket": held and tickets.issue(self._context, held),
            "language": current_language().code,
            "words": vocabulary(),
        }

    def _require_own_origin(self, request: web.Request) -> None:
        """Refuse another site's page, which a browser would otherwise let use the cookie."""
        allowed = [str(self._url.origin())]
        if self._board.is_activity:
            allowed.append(f"https://{self._application.id}.discordsays.com")
        if request.headers.get("Origin") in allowed:
            return
        if not self._has_warned_of_origin:  # Only once, since anyone can cause it.
            self._has_warned_of_origin = True
            log.warning(
                "Refused a page that was not opened at %s. If members use another address, "
                "put it in SEABATTLE_WEB_URL.",
                self._url,
            )
        raise web.HTTPForbidden(text=f"This page is served at {self._url}")

    async def _close_sockets(self, app: web.Application) -> None:
        closing = (socket.close(WSCloseCode.GOING_AWAY) for socket in self._sockets)
        await asyncio.gather(*closing, return_exceptions=True)
