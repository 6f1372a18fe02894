"""One open page: its socket, whose commands are answered in order, and the scene that it shows."""

import asyncio
import logging
import secrets
import time
from collections.abc import Mapping
from datetime import datetime
from typing import TYPE_CHECKING

import orjson
from aiohttp import WSCloseCode
from pydantic import ValidationError

from seabattle.engine import Refusal
from seabattle.language import _
from seabattle.members import passes, tickets
from seabattle.model import HeldUp, StorageUnavailable, Subject
from seabattle.model.refusals import MatchOver, NoGame, NotYours, Outdated
from seabattle.play import current_games, overview

from ..words.home import open_game_entry
from . import features  # noqa: F401 - it declares the commands and subjects
from .commands import Command, parse_message
from .scenes import MENU, Json, Scene, Visit, open_subject
from .sockets import CloseCode, Socket, TooFast
from .vocabulary import without_markup

if TYPE_CHECKING:
    from .pages import Pages

log = logging.getLogger(__name__)

SILENT_SECONDS = 90


class Page:
    def __init__(
        self,
        pages: "Pages",
        socket: Socket,
        visit: Visit,
        digest: str,
        language: str,
        instance: str | None,
    ) -> None:
        self._pages, self.socket, self._visit = pages, socket, visit
        self._digest, self._language, self._instance = digest, language, instance
        self.user_id = visit.member.id
        self._subject: str | None = None
        self._shown = 0
        """A hash of the latest scene that was sent, without the seconds on its clock."""
        self._lock = asyncio.Lock()
        self._catching_up: asyncio.Task[None] | None = None
        self.versions: Mapping[Subject, int] = {}
        """The games and events on the page, and the version of each that it shows."""
        self.waiting: list[Json] = []
        """The member's other games that the page was last told are waiting for them."""
        self._other_games_changed = self._lists_own_games = False
        self._has_seen_waiting = False
        """Whether the page has just listed all the member's games, so that none is news."""
        self._stale_at: datetime | None = None
        self._is_stale = False
        self._may_have_launch = instance is not None

    async def listen(self) -> None:
        """Answer the page's commands until it goes."""
        try:
            while (text := await self.socket.receive(SILENT_SECONDS)) is not None:
                await self._pages.run(self._answer_in_order(text))
                self.follow()
        except TooFast:
            with without_markup(self._language):
                goodbye = _("That was too much at once. Slow down.")
            await self.socket.close(CloseCode.TOO_FAST, goodbye)

    def follow(self) -> None:
        """Send whatever has changed, once any command under way is done."""
        if not (self._lock.locked() or self._catching_up) and self._is_behind():
            self._catching_up = asyncio.create_task(self._catch_up())

    def note_change_of(self, game: Subject) -> None:
        """Hear that one of the member's own games has changed, whether or not it is on the page."""
        if game not in self.versions:
            self._other_games_changed = True
            self.follow()

    def note_launch(self) -> None:
        """Hear that the member has tapped Open board, perhaps for the Activity that this is."""
        self._may_have_launch = self._instance is not None
        self.follow()

    def _is_behind(self) -> bool:
        if self.socket.is_closed or self._subject is None:
            return False
        return self._other_games_changed or self._may_have_launch or self._is_scene_behind()

    def _is_scene_behind(self) -> bool:
        latest = self._visit.context.feed.latest
        return (
            self._is_stale
            or (self._other_games_changed and self._lists_own_games)
            or any(latest(one) > version for one, version in self.versions.items())
        )

    async def _answer_in_order(self, text: str | bytes) -> None:
        self._pages.board.note_present(self.user_id)
        with self._visit.context.waiting(self.user_id):
            async with self._lock:
                await self._answer(text)

    async def _catch_up(self) -> None:
        try:
            await self._pages.wait_if_in_crowd(self)
            async with self._lock:
                if self._is_behind():
                    await self._pages.run(self._answer(None))
        finally:
            self._catching_up = None
        self.follow()

    async def _answer(self, text: str | bytes | None) -> None:
        """Carry out a command and answer it, or with None, send the next thing that has changed."""
        started = time.perf_counter()
        with without_markup(self._language):
            try:
                answer = await self._attempt(text)
            except passes.SignedOut as refusal:
                self._pages.sign_out(self, refusal.translated())
                return
            except Exception as failure:
                answer = {"type": "refusal", "text": self._explain(failure)}
                if text is None:  # The page will ask again once it has reconnected.
                    self._pages.close_soon(self, WSCloseCode.TRY_AGAIN_LATER)
        if answer is None:
            return
        if isinstance(answer, Scene):
            self._stale_at, self._is_stale = answer.stale_at, False
            if answer.subject != self._subject:
                self._has_seen_waiting = self._lists_own_games
                self._subject, self._lists_own_games = answer.subject, answer.lists_own_games
                self._other_games_changed |= not answer.lists_own_games
            if answer.lists_own_games:
                self.waiting = []
            self._pages.watch(self, {} if self.socket.is_closed else answer.versions)
            # Sending the same again would tell of a change that this member may not see.
            shown = hash(orjson.dumps(answer.data | {"clock": answer.deadline}))
            before, self._shown = self._shown, shown
            if text is None and self._shown == before:
                return
            answer = answer.data | {"subject": answer.subject}
        await self.socket.send(answer | {"is_answer": text is not None})
        self._pages.metrics.answered("page", time.perf_counter() - started)

    async def _attempt(self, text: str | bytes | None) -> Scene | Json | None:
        visit = self._visit
        command = None if text is None else parse_message(text)
        await passes.require_signed_in(visit.context, self._digest, visit.held.place)
        if command is None:
            return await self._next_change()
        if not isinstance(command, Command):
            self._is_stale = self._stale_at is not None and visit.context.now() >= self._stale_at
            return {"type": "pong"}
        with visit.context.acting(self.user_id):
            if not command.allows_guests:
                visit.require_member()
            await visit.act_on(command.target)
            try:
                answer = await command.run(visit)
            except (Outdated, MatchOver):  # Showing how things stand is the whole answer.
                scene = await self._current_scene()
                return scene._replace(data=scene.data | {"was_ignored": True})
            if isinstance(answer, Scene) and answer.playable is not None and not command.is_action:
                await current_games.note_glance(visit.context, self.user_id, answer.playable)
            return answer

    async def _next_change(self) -> Scene | Json | None:
        if self._is_scene_behind():
            self._other_games_changed &= not self._lists_own_games
            return await self._current_scene()
        if self._may_have_launch:
            self._may_have_launch = False
            return await self._new_launch()
        self._other_games_changed = False
        return await self._waiting_games()

    async def _new_launch(self) -> Json | None:
        context, held = self._visit.context, self._visit.held
        launch = await passes.launch_of(context, self._instance or "", self.user_id)
        if launch is None or launch.issued_at <= held.issued_at:
            return None
        self._visit.held = launch
        return {"type": "launch", "opens": launch.opens, "ticket": tickets.issue(context, launch)}

    async def _waiting_games(self) -> Json | None:
        """List the other games that are waiting for the member, unless the page has that list."""
        games = await overview.awaiting(self._visit.context, self.user_id)
        entries = (
            open_game_entry(one) for one in games if Subject.game(one.view.id) not in self.versions
        )
        waiting = [
            {**one.offer.arguments, "title": one.offer.label, "state": one.state} for one in entries
        ]
        before, self.waiting = self.waiting, waiting
        is_news, self._has_seen_waiting = not self._has_seen_waiting, False
        if waiting == before:
            return None
        return {"type": "waiting", "games": waiting, "is_news": is_news}

    async def _current_scene(self) -> Scene:
        try:
            return await open_subject(self._visit, self._subject or MENU)
        except (NoGame, NotYours):
            return await open_subject(self._visit, MENU)

    def _explain(self, failure: Exception) -> str:
        trouble = self._pages.metrics.trouble
        if isinstance(failure, Refusal | ValidationError):
            trouble("refusal")
            if isinstance(failure, Refusal):
                return self._visit.with_channels_named(failure.translated())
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
