"""Telling front ends that a game has changed, whoever changed it.

The feed says only that game N is at version V. A listener then reads the view that it is
entitled to, so the feed can carry no secret. Raids, arenas and tournaments are announced in the
same way, and `is_event` tells their ids from games'.
"""

import logging
from collections.abc import Iterable
from datetime import datetime
from typing import Protocol

from cachetools import LRUCache

from seabattle.model import Shards
from seabattle.storage import games
from seabattle.storage.database import Database

log = logging.getLogger(__name__)


class Listener(Protocol):
    def game_changed(self, match_id: int, version: int) -> None:
        """Start showing a change, and return at once. The same version may be announced again."""

    def watched(self) -> Iterable[int]:
        """The ids of the games for which it also wants to hear of other processes' changes."""


class Feed:
    def __init__(self) -> None:
        self.listeners: list[Listener] = []
        self._announced: LRUCache[int, int] = LRUCache(20_000)
        self._page_only: LRUCache[int, int] = LRUCache(20_000)

    def latest(self, match_id: int) -> int:
        """The last version of a game that was announced, or -1 if none was lately."""
        return self._announced.get(match_id, -1)

    def note_page_only(self, match_id: int, version: int) -> None:
        """Record that at this version a game goes on, all on the page, with no public message."""
        self._page_only[match_id] = version

    def is_page_only(self, match_id: int) -> bool:
        """Whether that is known of its latest version, so that Discord need not even read it."""
        return self._page_only.get(match_id) == self.latest(match_id)

    def announce(self, match_id: int, version: int) -> None:
        """Tell every listener of a committed version, unless it or a later one was announced."""
        if version <= self.latest(match_id):
            return
        self._announced[match_id] = version
        for listener in self.listeners:
            try:
                listener.game_changed(match_id, version)
            except Exception:  # The move is stored, so it must not look as if it failed.
                log.exception("game %d: a listener failed", match_id)

    async def poll(self, database: Database, shards: Shards, now: datetime) -> None:
        """Announce other processes' changes. It polls, as LISTEN does not work through a pooler."""
        watched = {one for listener in self.listeners for one in listener.watched()}
        async with database.read() as connection:
            found = await games.versions(connection, sorted(watched), shards, now)
        for match_id, version in found.items():
            self.announce(match_id, version)
