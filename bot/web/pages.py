"""The pages that are open in this process: telling each of changes, and limiting their number."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

from aiohttp import WSCloseCode
from cachetools import LRUCache

from seabattle.model import StorageUnavailable, Subject
from seabattle.play import overview
from seabattle.runtime.context import Context
from seabattle.runtime.touch_board import TouchBoard

from .page import Page
from .sockets import CloseCode

MOST_PAGES_A_MEMBER = 10
"""Pages that a member can have open in one process. One more closes their oldest."""
CROWD = 4
"""More pages than this that show one game or event are brought up to date in turn."""

Run = Callable[[Coroutine[Any, Any, Any]], Awaitable[Any]]


class Metrics(Protocol):
    def answered(self, name: str, seconds: float) -> None: ...
    def trouble(self, kind: Any) -> None: ...


class Pages:
    def __init__(self, context: Context, board: TouchBoard, metrics: Metrics, run: Run) -> None:
        self._context = context
        self.board = board
        self.metrics = metrics
        self.run = run
        """Runs work that touches the game. A simulation uses it to put that work on its clock."""
        self._by_member: dict[int, list[Page]] = {}
        self._by_subject: dict[Subject, set[Page]] = {}
        self._crowds_turn = asyncio.Lock()
        self._closing: set[asyncio.Task[None]] = set()
        self._players: LRUCache[int, frozenset[int]] = LRUCache(20_000)
        self._unread_games: set[int] = set()
        """Games that have changed, and whose players have yet to be looked up."""
        self._reading: asyncio.Task[None] | None = None

    @contextmanager
    def registered(self, page: Page) -> Iterator[None]:
        """Count a page as open during the block. A member with too many loses their oldest."""
        own = self._by_member.setdefault(page.user_id, [])
        own.append(page)
        for oldest in own[:-MOST_PAGES_A_MEMBER]:
            self.close_soon(oldest, CloseCode.REPLACED)
        try:
            yield
        finally:
            self.watch(page, {})
            own.remove(page)
            if not own:
                del self._by_member[page.user_id]

    def watch(self, page: Page, versions: Mapping[Subject, int]) -> None:
        """Note which games and events a page now shows."""
        for subject in page.versions.keys() - versions.keys():
            self._by_subject[subject].remove(page)
            if not self._by_subject[subject]:
                del self._by_subject[subject]
        for subject in versions:
            self._by_subject.setdefault(subject, set()).add(page)
        page.versions = versions

    async def wait_if_in_crowd(self, page: Page) -> None:
        """Have the pages that show the same thing catch up in turn, with others' work in between.

        If all began at once, every step of anyone's shot would wait for a step of each of them.
        """
        if any(len(self._by_subject[subject]) > CROWD for subject in page.versions):
            async with self._crowds_turn:
                await asyncio.sleep(0)

    def close_soon(self, page: Page, why: int, text: str = "") -> None:
        """Close a page without waiting for its browser to agree."""
        self.watch(page, {})
        self._closing.add(task := asyncio.create_task(page.socket.close(why, text)))
        task.add_done_callback(self._closing.discard)

    def sign_out(self, page: Page, text: str) -> None:
        """Close a page whose session has ended, and have the member's others check theirs."""
        self.close_soon(page, CloseCode.SIGNED_OUT, text)
        for other in self._by_member.get(page.user_id, ()):
            if other is not page:
                self.close_soon(other, WSCloseCode.TRY_AGAIN_LATER)

    # Listening to the feed

    def watched(self) -> Iterable[Subject]:
        pages = (page for own in self._by_member.values() for page in own)
        waiting = (Subject.parse(game["subject"]) for page in pages for game in page.waiting)
        return [*self._by_subject, *map(Subject.member, self._by_member), *waiting]

    def changed(self, subject: Subject, version: int) -> None:
        for page in self._by_subject.get(subject, ()):
            page.follow()
        if subject.is_member:
            for page in self._by_member.get(subject.id, ()):
                page.note_launch()
        elif subject.is_game and subject.id in self._players:
            self._tell_players(subject.id, self._players[subject.id])
        elif subject.is_game and self._by_member:
            self._unread_games.add(subject.id)
            self._reading = self._reading or asyncio.create_task(self._look_up_players())

    async def _look_up_players(self) -> None:
        try:
            while ids := self._unread_games:
                self._unread_games = set()
                found = await self.run(overview.players_of(self._context, ids))
                for game_id, players in found.items():
                    if players.is_settled:
                        self._players[game_id] = players.ids
                    self._tell_players(game_id, players.ids)
        except StorageUnavailable:
            self._unread_games |= ids  # They are looked up at the next change.
        finally:
            self._reading = None

    def _tell_players(self, game_id: int, user_ids: Iterable[int]) -> None:
        for user_id in user_ids:
            for page in self._by_member.get(user_id, ()):
                page.note_change_of(Subject.game(game_id))
