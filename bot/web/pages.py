"""The pages that are open in this process: telling each of changes, and limiting their number."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

from aiohttp import WSCloseCode

from seabattle.model import Subject

from .page import CloseCode, Page

MOST_PAGES_A_MEMBER = 10
"""Pages that a member can have open in one process. One more closes their oldest."""

Run = Callable[[Coroutine[Any, Any, Any]], Awaitable[Any]]


class Metrics(Protocol):
    def answered(self, name: str, seconds: float) -> None: ...
    def trouble(self, kind: Any) -> None: ...


class Pages:
    def __init__(self, metrics: Metrics, run: Run) -> None:
        self.metrics = metrics
        self.run = run
        """Runs work that touches the game. A simulation uses it to put that work on its clock."""
        self._by_member: dict[int, list[Page]] = {}
        self._by_subject: dict[Subject, set[Page]] = {}
        self._closing: set[asyncio.Task[None]] = set()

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

    def close_soon(self, page: Page, why: int, text: str = "") -> None:
        """Close a page without waiting for its browser to agree."""
        self.watch(page, {})
        self._closing.add(task := asyncio.create_task(page.close(why, text)))
        task.add_done_callback(self._closing.discard)

    def sign_out(self, page: Page, text: str) -> None:
        """Close a page whose session has ended, and have the member's others check theirs."""
        self.close_soon(page, CloseCode.SIGNED_OUT, text)
        for other in self._by_member.get(page.user_id, ()):
            if other is not page:
                self.close_soon(other, WSCloseCode.TRY_AGAIN_LATER)

    # Listening to the feed

    def watched(self) -> Iterable[Subject]:
        return list(self._by_subject)

    def changed(self, subject: Subject, version: int) -> None:
        for page in self._by_subject.get(subject, ()):
            page.follow()
