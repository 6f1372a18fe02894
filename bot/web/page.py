"""One open page: its socket, whose commands are answered in order, and the scene that it shows."""

import asyncio
import logging
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from enum import IntEnum
from typing import TYPE_CHECKING

import orjson
from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError

from seabattle.engine import Refusal
from seabattle.language import _
from seabattle.members import passes
from seabattle.model import HeldUp, StorageUnavailable, Subject
from seabattle.model.refusals import MatchOver, NoGame, NotYours, Outdated
from seabattle.runtime.rates import Bucket

from . import features  # noqa: F401 - it declares the commands and subjects
from .commands import Command, parse_message
from .scenes import MENU, Json, Scene, Visit, open_subject
from .vocabulary import without_markup

if TYPE_CHECKING:
    from .pages import Pages

log = logging.getLogger(__name__)

MESSAGES_A_SECOND, BURST = 30, 120


class CloseCode(IntEnum):
    """Why the server closes a socket. After any other code, the page reconnects by itself."""

    SIGNED_OUT = 4401
    REPLACED = 4409
    """The member has opened too many pages, and this was their oldest."""
    TOO_FAST = 4429


class Page:
    def __init__(
        self,
        pages: "Pages",
        socket: web.WebSocketResponse,
        visit: Visit,
        digest: str,
        language: str,
    ) -> None:
        self._pages, self._socket, self._visit = pages, socket, visit
        self._digest, self._language = digest, language
        self.user_id = visit.member.id
        self._subject = MENU
        self._lock = asyncio.Lock()
        self._catching_up: asyncio.Task[None] | None = None
        self.versions: Mapping[Subject, int] = {}
        """The games and events on the page, and the version of each that it shows."""

    async def listen(self) -> None:
        """Answer the page's commands until it goes."""
        rate = Bucket(MESSAGES_A_SECOND, BURST)
        async for message in self._socket:
            if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
                break
            if rate.wait_for(1, now := time.monotonic()):
                with without_markup(self._language):
                    await self.close(CloseCode.TOO_FAST, _("That was too much at once. Slow down."))
                break
            rate.spend(1, now)
            async with self._lock:
                await self._pages.run(self._answer(message.data))
            self.follow()

    def follow(self) -> None:
        """Resend the scene if a game on it has changed, once any command under way is done."""
        if not (self._lock.locked() or self._catching_up) and self._is_behind():
            self._catching_up = asyncio.create_task(self._catch_up())

    async def close(self, why: int, text: str = "") -> None:
        if text:
            await self._send({"type": "goodbye", "text": text})
        await self._socket.close(code=why)

    def _is_behind(self) -> bool:
        latest = self._visit.context.feed.latest
        return not self._socket.closed and any(
            latest(subject) > version for subject, version in self.versions.items()
        )

    async def _catch_up(self) -> None:
        try:
            async with self._lock:
                if self._is_behind():
                    await self._pages.run(self._answer(None))
        finally:
            self._catching_up = None
        self.follow()

    async def _answer(self, text: str | bytes | None) -> None:
        """Carry out a command and answer it, or with None, send the scene as it now stands."""
        started = time.perf_counter()
        with without_markup(self._language):
            try:
                answer = await self._attempt(text)
            except passes.SignedOut as refusal:
                self._pages.sign_out(self, refusal.translated())
                return
            except Exception as failure:
                if text is None:  # The page will ask again once it has reconnected.
                    self._pages.close_soon(self, WSCloseCode.TRY_AGAIN_LATER)
                answer = {"type": "refusal", "text": self._explain(failure)}
        if isinstance(answer, Scene):
            self._subject = answer.subject
            self._pages.watch(self, {} if self._socket.closed else answer.versions)
            answer = answer.data | {"subject": answer.subject}
        await self._send(answer | {"is_answer": text is not None})
        self._pages.metrics.answered("page", time.perf_counter() - started)

    async def _attempt(self, text: str | bytes | None) -> Scene | Json:
        visit = self._visit
        command = None if text is None else parse_message(text)
        visit.held = await passes.session(visit.context, self._digest)
        if command is None:
            return await self._current_scene()
        if not isinstance(command, Command):
            return {"type": "pong"}
        with visit.context.acting(visit.member.id):
            try:
                return await command.run(visit)
            except (Outdated, MatchOver):  # Showing how things stand is the whole answer.
                return await self._current_scene()

    async def _current_scene(self) -> Scene:
        try:
            return await open_subject(self._visit, self._subject)
        except (NoGame, NotYours):
            return await open_subject(self._visit, MENU)

    def _explain(self, failure: Exception) -> str:
        trouble = self._pages.metrics.trouble
        if isinstance(failure, Refusal | ValidationError):
            trouble("refusal")
            if isinstance(failure, Refusal):
                return failure.translated()
            return _("I can't read that message. Reload the page.")
        if isinstance(failure, StorageUnavailable | HeldUp):
            is_storage = isinstance(failure, StorageUnavailable)
            trouble("storage" if is_storage else "undelivered")
            log.error("a page: %s", failure)
            if is_storage:
                self._visit.context.uptime.interrupt()
            return _("That didn't go through, and nothing is lost. Try again in a moment.")
        trouble("fault")
        reference = secrets.token_hex(3)
        log.error("a page: fault %s", reference, exc_info=failure)
        return _(
            "Something went wrong on my side. If it happens again, give the bot's host this "
            "reference: {reference}.",
            reference=reference,
        )

    async def _send(self, message: Json) -> None:
        with suppress(ConnectionError):
            await self._socket.send_str(orjson.dumps(message).decode())
